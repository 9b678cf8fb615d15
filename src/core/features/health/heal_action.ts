import { TICK } from "../../base/clock";
import { float } from "../../declaration/params";
import { Action } from "../../kernel/behavior/action";
import { Channel } from "../../kernel/behavior/channel";
import { Status } from "../../kernel/behavior/status";

export class HealAction extends Action.with({
  rate: float(5, { min: 0, unit: "/s", help: "The health that it gains each second." }),
}) {
  static override help = "Stands and mends itself, until it is whole.";
  override flags = Channel.Move | Channel.Hands;

  override canUse(): boolean {
    const { isHealable, state } = this.mob.health;
    return (
      isHealable || this.decline(state.lost > 0 ? "its supplier has no heal()" : "it is unhurt")
    );
  }

  override tick(): Status {
    this.mob.heal(this.params.rate * TICK * this.mob.clock.span);
    return this.mob.health.state.lost > 0 ? Status.Running : Status.Success;
  }
}
