import * as save from "../../base/schema";
import type { Field, Shape } from "../../base/schema/shape";
import { sameValue } from "../../declaration/definition";
import type { Agent, MobParams } from "../../kernel/agent";
import { Component } from "../../kernel/component";
import { disposeOf, instantiate, type Part } from "../../kernel/part";
import { GroundMoveControl } from "./ground/ground_move_control";
import { MoveControl } from "./move_control";
import { FlyingMoveControl } from "./volume/flying_move_control";
import { SmoothSwimmingMoveControl } from "./volume/smooth_swimming_move_control";

/** Holds the move control that the mob's parameters name. */
export class Locomotion extends Component {
  /** One entry for each kind, so that a mob which has been given another starts afresh. */
  static readonly saved = {
    walking: savedIf(GroundMoveControl),
    flying: savedIf(FlyingMoveControl),
    swimming: savedIf(SmoothSwimmingMoveControl),
  };

  get control(): MoveControl {
    return this.mob.moveControl;
  }

  override configure(before: MobParams): void {
    const { mob } = this;
    const { moveControl: wanted } = mob.params;
    if (sameValue(before.moveControl, wanted)) return;
    const control = wanted && instantiate(wanted, mob);
    mob.sim.disposal.retire(mob.moveControl);
    mob.moveControl = control ?? new MoveControl(mob);
  }

  override beforeLoad(): void {
    this.mob.moveControl.forgetRoute();
  }

  override parts(): [string, Part][] {
    return [["move_control", this.mob.moveControl]];
  }

  override dispose(): void {
    disposeOf(this.mob.moveControl);
  }
}

function savedIf(kind: {
  new (mob: Agent): MoveControl;
  readonly saved: Shape;
}): Field<Locomotion> {
  return save.ifKind((locomotion: Locomotion) => {
    const control = locomotion.control;
    return control instanceof kind && control;
  }, kind.saved);
}
