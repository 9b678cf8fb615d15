import { FULL_TURN, pointAhead } from "../../../base/math/angles";
import { copy, vec3 } from "../../../base/math/vec3";
import type { Agent } from "../../../kernel/agent";
import type { SpotFilter } from "../move_control";
import { RandomStrollGoal } from "./random_stroll_goal";

const BEARINGS = 12;

const probe = vec3();

export class RandomSwimGoal extends RandomStrollGoal {
  static override help = "Now and then swims to a random spot. Stranded, it makes for the water.";
  private readonly isInWater = spotsInWater(this.mob);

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
}

function spotsInWater(mob: Agent): SpotFilter {
  return (spot) => mob.sim.water.depthAt(spot) > 0;
}
