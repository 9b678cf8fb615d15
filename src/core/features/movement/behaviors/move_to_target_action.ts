import type { Entity } from "../../../base/entity";
import { TargetedAction } from "../../../deciders/targeted_action";
import { metres } from "../../../declaration/params";
import { Channel } from "../../../kernel/behavior/channel";
import { Status } from "../../../kernel/behavior/status";
import { speedModifier } from "./common_params";

export class MoveToTargetAction extends TargetedAction.with({
  speedModifier: speedModifier(1),
  stopDistance: metres(0.4, "The gap that it leaves between its body and the target's."),
}) {
  static override help = "Goes to the target, or as near as it can get. The usual last resort.";
  static readonly passes = "with_target";

  override flags: number = Channel.Move;

  protected override pursue(target: Entity): Status {
    this.mob.moveControl.follow(target, this.params.speedModifier, this.params.stopDistance);
    return Status.Running;
  }
}
