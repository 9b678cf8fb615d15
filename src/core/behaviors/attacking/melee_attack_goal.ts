import { GoalFlag } from "../../behavior/channel";
import { Goal, priority } from "../../behavior/goal";
import { landBlow, meleeSpecs } from "../../combat/melee";
import { seconds } from "../../declaration/params";
import { speedModifier } from "../common_params";

export class MeleeAttackGoal extends Goal.with({
  priority: priority(2),
  speedModifier: speedModifier(1),
  damage: meleeSpecs.damage,
  reach: meleeSpecs.reach,
  windUp: meleeSpecs.windUp,
  cooldown: seconds(1, "The time from the start of one swing to the start of the next."),
}) {
  static override help = "Closes on the target and strikes it, never through a wall or a floor.";

  override flags = GoalFlag.Move | GoalFlag.Look;
  private readonly timing = {
    windUp: this.params.windUp,
    recovery: Math.max(0, this.params.cooldown - this.params.windUp),
  };

  override canUse(): boolean {
    return this.mob.target !== null || this.decline("it has no target");
  }

  override requiresUpdateEveryTick(): boolean {
    return true;
  }

  override tick(): void {
    const { mob, params } = this;
    const { target, swing } = mob;
    if (swing.update()) landBlow(mob, params);
    if (target === null) return;
    mob.moveControl.follow(target, params.speedModifier, params.reach / 2);
    mob.lookControl.watch(target, true);
    if (swing.ready && mob.canReach(target, params.reach)) swing.begin(this.timing);
  }
}
