import { vec3 } from "../../../base/math/vec3";
import { isPoint, type StateChecks } from "../../../base/schema/state_checks";
import { OccasionalGoal } from "../../../deciders/occasional_goal";
import { range, seconds } from "../../../declaration/params";
import { GoalFlag } from "../../../kernel/behavior/channel";
import type { Status } from "../../../kernel/behavior/status";
import type { MoveOptions } from "../move_order";
import { speedModifier } from "./common_params";
import { travelStatus } from "./travel";

export class RandomStrollGoal extends OccasionalGoal.with({
  speedModifier: speedModifier(1),
  interval: seconds(6, "The average rest between trips."),
  radius: range(10, "How far one trip goes at most.", { min: 0.5 }),
}) {
  static override help =
    "Now and then goes to a random spot that it can reach, on foot or in flight.";
  /** @internal */
  static override readonly stateChecks: StateChecks = { spot: isPoint };

  override flags: number = GoalFlag.Move;
  override state = { dueAt: null as number | null, spot: vec3() };
  protected readonly moveOptions: MoveOptions = { stopDistance: 0.3 };

  override canUse(): boolean {
    if (!this.isDue(this.params.interval)) return false;
    return this.chooseSpot() || this.tryLater("it found no spot to go to");
  }

  override canContinueToUse(): boolean {
    return true;
  }

  override start(): void {
    const { spot } = this.state;
    this.mob.moveControl.setWantedPosition(spot, this.params.speedModifier, this.moveOptions);
  }

  override tick(): Status {
    return travelStatus(this);
  }

  protected chooseSpot(): boolean {
    return this.mob.moveControl.pickSpot(this.params.radius, this.state.spot);
  }
}
