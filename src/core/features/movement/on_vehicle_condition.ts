import { Condition } from "../../kernel/behavior/consideration";

export class IsOnVehicleCondition extends Condition {
  static override help = "Whether the mob is riding something, after mount().";

  override test(): boolean {
    const { isMounted: mounted } = this.mob.body;
    this.note(mounted ? "it is riding" : "it is on foot");
    return mounted;
  }
}
