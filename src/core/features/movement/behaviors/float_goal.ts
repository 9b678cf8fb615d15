import { metres } from "../../../declaration/params";
import { GoalFlag } from "../../../kernel/behavior/channel";
import { Goal, priority } from "../../../kernel/behavior/goal";

export class FloatGoal extends Goal.with({
  priority: priority(0),
  minDepth: metres(0.4, "How deep the water must be before it swims."),
}) {
  static override help = "Keeps the mob's head above water.";

  override flags: number = GoalFlag.Jump;

  override canUse(): boolean {
    const { minDepth } = this.params;
    return (
      this.mob.body.waterDepth > minDepth ||
      this.decline("it is not in water over {0} m deep", minDepth)
    );
  }

  override requiresUpdateEveryTick(): boolean {
    return true;
  }

  override tick(): void {
    if (this.mob.body.waterDepth > 0) this.mob.jumpControl.jump();
  }
}
