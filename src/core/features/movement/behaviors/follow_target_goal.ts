import { range } from "../../../declaration/params";
import { GoalFlag } from "../../../kernel/behavior/channel";
import { Goal, priority } from "../../../kernel/behavior/goal";
import { speedModifier } from "./common_params";

export class FollowTargetGoal extends Goal.with({
  priority: priority(4),
  speedModifier: speedModifier(1),
  stopDistance: range(1, "The gap that it leaves between its body and the target's."),
}) {
  static override help = "Goes after the current target. Choosing one is another goal's job.";

  override flags: number = GoalFlag.Move;

  override canUse(): boolean {
    return this.mob.target !== null || this.decline("it has no target");
  }

  override tick(): void {
    const { speedModifier, stopDistance } = this.params;
    this.mob.moveControl.follow(this.mob.target, speedModifier, stopDistance);
  }
}
