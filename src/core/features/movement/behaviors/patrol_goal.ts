import type { ReadonlyVec3 } from "../../../base/math/vec3";
import { choice, points, seconds, text } from "../../../declaration/params";
import { GoalFlag } from "../../../kernel/behavior/channel";
import { Goal } from "../../../kernel/behavior/goal";
import { Status } from "../../../kernel/behavior/status";
import { speedModifier } from "./common_params";

const OPTIONS = { stopDistance: 0.3 };

export class PatrolGoal extends Goal.with({
  points: points({ help: "The places to visit, in world space." }),
  pointsVariable: text("", {
    help: "A list variable to take the points from, for a patrol in a shared tree.",
  }),
  order: choice(["loop", "back_and_forth", "once"], { help: "What follows the last point." }),
  pause: seconds(1, "How long it stands at each point."),
  speedModifier: speedModifier(1),
}) {
  static override help = "Visits points in turn. After an interruption it picks up where it was.";

  override flags: number = GoalFlag.Move;
  override state = { visits: 0, leaveAt: 0 };

  override canUse(): boolean {
    const { points } = this;
    const { order } = this.params;
    if (points.length === 0) return this.decline("it has no points");
    return order !== "once" || this.state.visits < points.length || this.decline("it has finished");
  }

  override tick(): Status {
    const { mob, params, state } = this;
    // A point that it cannot reach is skipped, so that one bad point does not end the patrol.
    if (mob.moveControl.outcome !== null) {
      mob.moveControl.stop();
      state.visits++;
      state.leaveAt = mob.now + params.pause;
    }
    if (params.order === "once" && state.visits >= this.points.length) return Status.Success;
    if (mob.clock.reached(state.leaveAt)) {
      mob.moveControl.setWantedPosition(this.points[this.index], params.speedModifier, OPTIONS);
    }
    return Status.Running;
  }

  private get points(): readonly ReadonlyVec3[] {
    const listed = this.mob.blackboard.get(this.params.pointsVariable);
    return Array.isArray(listed) ? (listed as ReadonlyVec3[]) : this.params.points;
  }

  private get index(): number {
    const count = this.points.length;
    if (this.params.order !== "back_and_forth" || count < 2) return this.state.visits % count;
    const along = this.state.visits % (2 * count - 2);
    return along < count ? along : 2 * count - 2 - along;
  }
}
