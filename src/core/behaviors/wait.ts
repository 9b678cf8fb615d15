import { Behavior } from "../behavior/behavior";
import { Status } from "../behavior/status";
import { seconds } from "../declaration/params";

/** Does nothing for about `duration`, then succeeds. */
export class Wait extends Behavior.with({
  duration: seconds(1, "The average time that it waits."),
}) {
  override state = { until: 0 };

  override start(): void {
    this.state.until = this.mob.now + this.mob.random.about(this.params.duration);
  }

  override tick(): Status {
    return this.mob.clock.reached(this.state.until) ? Status.Success : Status.Running;
  }
}
