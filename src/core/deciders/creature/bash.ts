import { ClearObstacleAction } from "../../behaviors/attacking/clear_obstacle_action";
import { pointAhead, yawToward } from "../../math/angles";
import { flatDistance, vec3 } from "../../math/vec3";
import { firstBlockOnLine, type Breach } from "../../navigation/breach";

const FEELS_AHEAD = 1.2;

const ahead = vec3();

/** For a creature that plans no path: breaks what it has walked into. */
export class BashAhead extends ClearObstacleAction {
  protected override findBreach(): Breach | null {
    const { mob } = this;
    const { position, target } = mob;
    if (target === null) return null;
    const reach = Math.min(mob.radius + FEELS_AHEAD, flatDistance(position, target.position));
    return firstBlockOnLine(
      mob,
      position,
      pointAhead(ahead, position, yawToward(position, target.position), reach),
    );
  }
}
