import type { DeclaredType } from "../declaration/definition";
import { Condition } from "../kernel/behavior/consideration";

export class TargetAliveCondition extends Condition {
  static override help = "Whether the mob has a target that is alive.";

  /** @internal */
  static override certainty({ invert }: Condition["params"]): DeclaredType["passes"] {
    return invert ? undefined : "with_target";
  }

  override test(): boolean {
    const { target } = this.mob;
    if (target === null) return this.lacks("it has no living target");
    this.note("its target is {0}", target.name);
    return true;
  }
}
