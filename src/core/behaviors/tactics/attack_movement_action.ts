import { Channel } from "../../behavior/channel";
import { Status } from "../../behavior/status";
import { hasShotFrom } from "../../combat/cover";
import { float, metres, seconds } from "../../declaration/params";
import { distance, vec3, type ReadonlyVec3 } from "../../math/vec3";
import type { Entity } from "../../runtime/entity";
import { speedModifier } from "../common_params";
import { TargetedAction } from "../targeted_action";

const SIDESTEP_PAUSE = 1;
const spot = vec3();

export class AttackMovementAction extends TargetedAction.with({
  duration: seconds(3, "How long it goes on, on average, before it succeeds."),
  rangeShare: float(0.6, {
    min: 0,
    max: 1,
    help: "It closes in until it is within this share of its gun's range.",
  }),
  sidestep: metres(3, "How far it shifts its ground, once in position."),
  speedModifier: speedModifier(0.8),
}) {
  static override help = "Gets to where its weapon can hit the target, and keeps moving there.";
  static readonly passes = "with_target";
  override flags: number = Channel.Move;
  override state = { endAt: 0, closing: false, stepAt: 0 };

  override start(): void {
    this.state.endAt = this.mob.now + this.mob.random.about(this.params.duration);
    this.state.closing = false;
  }

  protected override pursue(target: Entity): Status {
    const { mob, params, state } = this;
    if (mob.clock.reached(state.endAt)) return Status.Success;
    const wasClosing = state.closing;
    state.closing = !this.hasShot(target, this.wantedRange);
    if (state.closing) mob.moveControl.follow(target, 1, 0.3);
    else if (wasClosing) mob.moveControl.stop();
    else if (mob.moveControl.isMoving) state.stepAt = mob.now + SIDESTEP_PAUSE;
    else if (mob.clock.reached(state.stepAt)) {
      state.stepAt = mob.now + SIDESTEP_PAUSE;
      const found =
        params.sidestep > 0 && mob.moveControl.pickSpot(params.sidestep, spot, this.keepsShot);
      if (found) mob.moveControl.setWantedPosition(spot, params.speedModifier);
    }
    return Status.Running;
  }

  private get wantedRange(): number {
    const { gunRange, ammo, reserveAmmo } = this.mob.inventory;
    return ammo + reserveAmmo > 0 ? gunRange * this.params.rangeShare : 0;
  }

  private readonly keepsShot = (place: ReadonlyVec3): boolean => {
    const { mob } = this;
    const { target } = mob;
    return (
      target !== null &&
      distance(place, target.position) <= this.wantedRange &&
      hasShotFrom(mob, place, target)
    );
  };
}
