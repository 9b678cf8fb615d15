import { isTimeOrNull, type StateChecks } from "../base/schema/state_checks";
import { Goal } from "../kernel/behavior/goal";

/** A goal that comes up now and then. A subclass with a `state` of its own keeps `dueAt` in it. */
export class OccasionalGoal extends Goal {
  /** @internal */
  static override readonly stateChecks: StateChecks = { dueAt: isTimeOrNull };

  override state = { dueAt: null as number | null };

  /** Whether about `interval` seconds have gone by since the goal last stopped. */
  protected isDue(interval: number): boolean {
    const { clock, random } = this.mob;
    this.state.dueAt ??= clock.now + random.about(interval);
    return (
      clock.reached(this.state.dueAt) ||
      this.decline("it is not due for {0} s", this.state.dueAt - clock.now)
    );
  }

  /** Declines, and holds off trying again so that a hopeless search is not made on every pass. */
  protected tryLater(why: string): false {
    this.state.dueAt = this.mob.now + 0.5;
    return this.decline(why);
  }

  override stop(): void {
    this.state.dueAt = null;
  }
}
