import { FULL_TURN, pointAhead } from "../../math/angles";
import { copy, vec3, type ReadonlyVec3 } from "../../math/vec3";
import { RandomStrollGoal } from "../moving/random_stroll_goal";

const BEARINGS = 12;

const probe = vec3();

export class RandomSwimGoal extends RandomStrollGoal {
  static override help = "Now and then swims to a random spot. Stranded, it makes for the water.";

  protected override chooseSpot(): boolean {
    if (this.mob.body.waterDepth === 0) return this.mob.body.onFloor && this.findWater();
    return this.mob.moveControl.pickSpot(this.params.radius, this.state.spot, this.isInWater);
  }

  private findWater(): boolean {
    for (let reach = 1; reach <= this.params.radius; reach++) {
      for (let i = 0; i < BEARINGS; i++) {
        pointAhead(probe, this.mob.position, (i / BEARINGS) * FULL_TURN, reach).y -= 1;
        if (!this.isInWater(probe)) continue;
        pointAhead(probe, probe, (i / BEARINGS) * FULL_TURN, 2 * this.mob.radius + 1);
        copy(this.state.spot, probe);
        return true;
      }
    }
    return false;
  }

  private readonly isInWater = (spot: ReadonlyVec3): boolean =>
    this.mob.sim.water.depthAt(spot) > 0;
}
