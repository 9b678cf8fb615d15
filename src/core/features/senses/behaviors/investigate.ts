import { pointAhead } from "../../../base/math/angles";
import { copy, vec3, type ReadonlyVec3 } from "../../../base/math/vec3";
import { isPoint, isTimeOrNull, type StateChecks } from "../../../base/schema/state_checks";
import { seconds } from "../../../declaration/params";
import { Action } from "../../../kernel/behavior/action";
import { Channel } from "../../../kernel/behavior/channel";
import { Status, type StopReason } from "../../../kernel/behavior/status";
import { goesStraight, speedModifier } from "../../movement/behaviors/common_params";

/** Radians per second. */
const SWEEP_SPEED = 1.6;

const gaze = vec3();

/** Goes to a place that it was given, looks all round it, and succeeds. Kept from the place, it looks round where it is, and fails. */
export class Investigate extends Action.with({
  speedModifier: speedModifier(1),
  searchTime: seconds(4, "How long it looks round the place."),
  goesStraight,
}) {
  /** @internal */
  static override readonly stateChecks: StateChecks = { place: isPoint, searchFrom: isTimeOrNull };

  override flags = Channel.Move | Channel.Look;
  override state = {
    hasLead: false,
    place: vec3(),
    searchFrom: null as number | null,
    yaw: 0,
    /** Why it did not get there, if it is looking round somewhere else. */
    problem: "",
    /** The count of the last sound that it set off for. */
    sound: 0,
  };
  private readonly options = { stopDistance: 0.5, direct: this.params.goesStraight };

  get hasLead(): boolean {
    return this.state.hasLead;
  }

  goTo(place: ReadonlyVec3): void {
    this.state.hasLead = true;
    this.state.searchFrom = null;
    copy(this.state.place, place);
  }

  /** Takes the sound that the mob has in mind as its lead, unless it has done so before. */
  followSound(): void {
    const { hearing } = this.mob;
    if (!hearing.hasSound || hearing.state.count === this.state.sound) return;
    this.state.sound = hearing.state.count;
    this.goTo(hearing.state.place);
  }

  dropLead(): void {
    this.state.hasLead = false;
  }

  override canUse(): boolean {
    return this.hasLead || this.decline("it has no place to search");
  }

  override tick(): Status {
    const { mob, params, state } = this;
    if (state.searchFrom === null) {
      mob.lookControl.stop();
      mob.moveControl.setWantedPosition(state.place, params.speedModifier, this.options);
      if (mob.moveControl.outcome === null) return Status.Running;
      state.problem = mob.moveControl.problem;
      mob.moveControl.stop();
      state.searchFrom = mob.now;
      state.yaw = mob.yaw;
    }
    const swept = (mob.now - state.searchFrom) * SWEEP_SPEED;
    mob.lookControl.setLookAt(pointAhead(gaze, mob.eyes(gaze), state.yaw + swept, 5));
    if (!mob.clock.reached(state.searchFrom + params.searchTime)) return Status.Running;
    return state.problem === "" ? Status.Success : this.fail("its move ended: {0}", state.problem);
  }

  override stop(reason: StopReason): void {
    if (reason === "succeeded" || reason === "failed") this.giveUp();
  }

  /** Forgets what led it there, or it would go straight back. */
  protected giveUp(): void {
    this.dropLead();
  }
}
