import { OccasionalGoal } from "../../../deciders/occasional_goal";
import { seconds } from "../../../declaration/params";
import { GoalFlag } from "../../../kernel/behavior/channel";
import { priority } from "../../../kernel/behavior/goal";

/** A look that comes up now and then and is held for a while. */
export class GlanceGoal extends OccasionalGoal.with({
  priority: priority(7),
  interval: seconds(3, "The average time between looks."),
  minDuration: seconds(2, "The shortest that a look is held."),
  maxDuration: seconds(4, "The longest that a look is held."),
}) {
  override flags: number = GoalFlag.Look;
  override state = { dueAt: null as number | null, until: 0 };

  override canUse(): boolean {
    return this.isDue(this.params.interval);
  }

  override canContinueToUse(): boolean {
    return !this.mob.clock.reached(this.state.until) || this.decline("it has looked long enough");
  }

  override start(): void {
    const { minDuration, maxDuration } = this.params;
    this.state.until = this.mob.now + this.mob.random.range(minDuration, maxDuration);
  }
}
