import { bool, choice } from "../../../declaration/params";
import { Action } from "../../../kernel/behavior/action";
import { Status } from "../../../kernel/behavior/status";
import { ABILITIES } from "../abilities";

export class StartStopAbilityAction extends Action.with({
  ability: choice(ABILITIES, {
    help: "Aim faces the target on the move. Cover keeps others from its place.",
  }),
  start: bool(true, { help: "Turn off to stop the ability." }),
}) {
  static override help = "Starts or stops an ability, which then outlives this action.";
  static readonly passes = "always";
  override readonly announces = false;

  override tick(): Status {
    this.mob.abilities.setActive(this.params.ability, this.params.start);
    return Status.Success;
  }
}
