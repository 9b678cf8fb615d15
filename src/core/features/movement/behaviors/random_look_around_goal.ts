import { FULL_TURN, pointAhead } from "../../../base/math/angles";
import { vec3 } from "../../../base/math/vec3";
import { GlanceGoal } from "./glance_goal";

/** Far enough that walking hardly changes the bearing. */
const HORIZON = 100;

const gaze = vec3();

export class RandomLookAroundGoal extends GlanceGoal {
  static override help = "Now and then looks in a random direction.";

  override start(): void {
    super.start();
    const { mob } = this;
    mob.lookControl.setLookAt(
      pointAhead(gaze, mob.eyes(gaze), mob.random.range(0, FULL_TURN), HORIZON),
    );
  }
}
