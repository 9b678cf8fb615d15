// meta-description: Stares at the target for a while
import * as core from "res://addons/mobmind/lib/core.js";
import { Task } from "res://addons/mobmind/lib/mobmind.js";

export class _CLASS_Logic extends core.Task.with({ duration: core.seconds(2, "How long it stares.") }) {
  override state = { until: 0 };
  override start(): void {
    this.state.until = this.mob.now + this.params.duration;
  }
  override tick(): core.Status {
    const { clock, lookControl, target } = this.mob;
    if (target === null) return this.fail("it has no target");
    lookControl.watch(target);
    return clock.reached(this.state.until) ? core.Status.Success : core.Status.Running;
  }
}

export default class _CLASS_ extends Task.of(_CLASS_Logic) {}
