import type { Entity } from "../../../base/entity";
import { distance } from "../../../base/math/vec3";
import { TargetedAction } from "../../../deciders/targeted_action";
import { bool, metres } from "../../../declaration/params";
import { Channel } from "../../../kernel/behavior/channel";
import { Status } from "../../../kernel/behavior/status";
import { speedModifier } from "./common_params";
import { runFrom } from "./flee";

const LONGEST_LEG = 12;
const TRIES_BEFORE_CORNERED = 4;

export class EscapeAction extends TargetedAction.with({
  safeDistance: metres(20, "How far from the target it has to get.", { min: 0.5 }),
  speedModifier: speedModifier(1.2),
  recycleOnEscape: bool(false, {
    help: "Takes the mob out of the scene once it is that far away.",
  }),
}) {
  static override help =
    "Runs from the target. It fails when cornered, so that a later action can fight.";

  override flags: number = Channel.Move;
  override state = { failedTries: 0 };

  override canUse(): boolean {
    if (!super.canUse()) return false;
    const done =
      !this.params.recycleOnEscape && this.mob.target !== null && this.isSafeFrom(this.mob.target);
    return !done || this.decline("it is at a safe distance");
  }

  override canContinueToUse(): boolean {
    return super.canUse();
  }

  override start(): void {
    this.state.failedTries = 0;
  }

  protected override pursue(target: Entity): Status {
    const { mob, params, state } = this;
    if (this.isSafeFrom(target)) {
      mob.emit("escaped");
      if (params.recycleOnEscape) mob.sim.callGame(() => mob.sim.world.remove(mob));
      return Status.Success;
    }
    if (mob.moveControl.isMoving) return Status.Running;
    if (mob.moveControl.outcome === "arrived") {
      state.failedTries = 0;
      mob.moveControl.stop();
    }
    if (++state.failedTries > TRIES_BEFORE_CORNERED) {
      return mob.moveControl.isBlocked
        ? this.fail("it is cornered; its move ended: {0}", mob.moveControl.problem)
        : this.fail("it is cornered");
    }
    runFrom(
      this,
      target.position,
      Math.min(params.safeDistance, LONGEST_LEG),
      params.speedModifier,
    );
    return Status.Running;
  }

  private isSafeFrom(target: Entity): boolean {
    return distance(this.mob.position, target.position) >= this.params.safeDistance;
  }
}
