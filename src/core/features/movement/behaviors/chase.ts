import { Channel } from "../../../kernel/behavior/channel";
import { FollowTargetGoal } from "./follow_target_goal";

/** Follows the target with its eyes on it, so that going round something does not lose it. */
export class Chase extends FollowTargetGoal {
  override flags = Channel.Move | Channel.Look;

  override tick(): void {
    super.tick();
    if (this.mob.target !== null) this.mob.lookControl.watch(this.mob.target);
  }
}
