import { Action } from "../behavior/action";
import { Status } from "../behavior/status";
import { angleBetween, DEGREES, yawToward } from "../math/angles";
import { distance } from "../math/vec3";
import type { Entity } from "../runtime/entity";

const AIMED = 15 * DEGREES;

/** An action that needs a target. It ends if the target dies or goes. */
export class TargetedAction extends Action {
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

  /** Turns the whole body to the target. True once the gaze is on it. */
  protected face(target: Entity): boolean {
    const { lookControl, position } = this.mob;
    lookControl.watch(target, true);
    return Math.abs(angleBetween(lookControl.yaw, yawToward(position, target.position))) < AIMED;
  }

  protected hasShot(target: Entity, range: number): boolean {
    return (
      distance(this.mob.position, target.position) <= range && this.mob.sight.hasLineTo(target)
    );
  }

  /** Stands if it has a clear shot within `range`, and otherwise closes in. True when it may fire. */
  protected lineUpShot(target: Entity, range: number): boolean {
    const { mob } = this;
    const clear = this.hasShot(target, range);
    if (clear) mob.moveControl.stop();
    else mob.moveControl.follow(target);
    return this.face(target) && clear;
  }
}
