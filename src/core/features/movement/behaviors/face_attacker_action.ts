import { seconds } from "../../../declaration/params";
import { Action } from "../../../kernel/behavior/action";
import { Channel } from "../../../kernel/behavior/channel";
import { Status } from "../../../kernel/behavior/status";

export class FaceAttackerAction extends Action.with({
  duration: seconds(0.5, "How long it looks that way."),
}) {
  static override help = "Turns to whoever last hurt the mob.";
  override flags: number = Channel.Look;
  override state = { until: 0 };

  override canUse(): boolean {
    return this.mob.health.state.attacker?.alive === true || this.decline("it has no attacker");
  }

  override start(): void {
    const { health, lookControl, now } = this.mob;
    this.state.until = now + this.params.duration;
    if (health.state.attacker !== null) lookControl.watch(health.state.attacker, true);
  }

  override tick(): Status {
    return this.mob.clock.reached(this.state.until) ? Status.Success : Status.Running;
  }
}
