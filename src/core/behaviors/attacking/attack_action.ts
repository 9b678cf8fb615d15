import { Channel } from "../../behavior/channel";
import { Status } from "../../behavior/status";
import { fightInMelee } from "../../combat/melee";
import { shoot } from "../../combat/shoot";
import type { WeaponStats } from "../../combat/weapon";
import { float, inGroup, metres, seconds } from "../../declaration/params";
import { DEGREES } from "../../math/angles";
import { vec3 } from "../../math/vec3";
import { TICK } from "../../runtime/clock";
import type { Entity } from "../../runtime/entity";
import { TargetedAction } from "../targeted_action";

const FISTS = { damage: 2, range: 1.5, interval: 0.8, windUp: 0.25 };
/** The share of its recoil that is left after a second. */
const RECOIL_LEFT = 0.25;
/** A target that backs just out of range while it aims is still shot at. */
const RANGE_SLACK = 1;

const aim = vec3();

export class AttackAction extends TargetedAction.with({
  ...inGroup("Ranged", {
    accuracyBias: float(2, {
      min: 0,
      max: 90,
      unit: "°",
      help: "The most that its aim is off, before recoil.",
    }),
    armStrength: float(1, { min: 0.01, help: "Divides the weapon's recoil." }),
  }),
  ...inGroup("Melee", {
    attackInterval: seconds(0, "The time from one swing to the next. At 0, the weapon's own."),
    attackDistance: metres(
      0,
      "How near it gets to swing, middle to middle. At 0, the weapon's range.",
    ),
  }),
}) {
  static override help =
    "Attacks with whatever it holds: shoots a gun, or swings a blade or its fists.";

  override flags = Channel.Move | Channel.Look | Channel.Hands;
  override state = { recoil: 0 };
  private readonly blow = { damage: 0, reach: 0, windUp: 0, recovery: 0 };

  override canUse(): boolean {
    const { inventory } = this.mob;
    return (
      super.canUse() &&
      (!inventory.holdsRanged || inventory.ammo > 0 || this.decline("its weapon is empty"))
    );
  }

  override start(): void {
    this.state.recoil = 0;
  }

  protected override pursue(target: Entity): Status {
    const { mob, params, blow } = this;
    const weapon = mob.inventory.held?.stats;
    const { damage, range, interval, windUp } = weapon ?? FISTS;
    const ranged = weapon?.type === "ranged";
    const period = (!ranged && params.attackInterval) || interval;
    blow.windUp = Math.min(windUp, period);
    blow.recovery = period - blow.windUp;
    if (ranged) return this.fireAt(target, weapon);
    blow.damage = damage;
    blow.reach = Math.max((params.attackDistance || range) - mob.radius - target.radius, 0.2);
    fightInMelee(mob, target, blow);
    return Status.Running;
  }

  private fireAt(target: Entity, { damage, range, recoil, volume }: WeaponStats): Status {
    const { mob, params, state } = this;
    if (mob.inventory.ammo <= 0) return Status.Success;
    state.recoil *= RECOIL_LEFT ** TICK;
    const linedUp = this.lineUpShot(target, range + RANGE_SLACK);
    if (mob.swing.update()) {
      shoot(mob, target.centre(aim), {
        damage,
        range,
        volume,
        error: (params.accuracyBias + state.recoil) * DEGREES,
      });
      mob.inventory.spendRound();
      state.recoil += recoil / params.armStrength;
    } else if (linedUp) {
      mob.swing.begin(this.blow);
    }
    return Status.Running;
  }
}
