import { GoalFlag } from "../../behavior/channel";
import type { Status } from "../../behavior/status";
import { metres, seconds } from "../../declaration/params";
import { vec3 } from "../../math/vec3";
import type { MoveOptions } from "../../movement/move_orders";
import { speedModifier } from "../common_params";
import { OccasionalGoal } from "../occasional_goal";
import { travelStatus } from "../travel";

export class RandomStrollGoal extends OccasionalGoal.with({
  speedModifier: speedModifier(1),
  interval: seconds(6, "The average rest between trips."),
  radius: metres(10, "How far one trip goes at most.", { min: 0.5 }),
}) {
  static override help =
    "Now and then goes to a random spot that it can reach, on foot or in flight.";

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
