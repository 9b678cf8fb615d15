import type { Entity } from "../base/entity";
import { Action } from "../kernel/behavior/action";
import { Status } from "../kernel/behavior/status";

/** An action that needs a target. It ends if the target dies or goes. */
export class TargetedAction extends Action {
  /** @internal */
  static override readonly needsTarget = true;

  override canUse(): boolean {
    return this.mob.target !== null || this.decline("it has no target");
  }

  override tick(): Status {
    const { target } = this.mob;
    return target === null ? Status.Success : this.pursue(target);
  }

  protected pursue(_target: Entity): Status {
    return Status.Running;
  }
}
