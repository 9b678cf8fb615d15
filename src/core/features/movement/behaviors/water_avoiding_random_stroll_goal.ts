import { distance, type ReadonlyVec3 } from "../../../base/math/vec3";
import type { Agent } from "../../../kernel/agent";
import type { SpotFilter } from "../move_control";
import type { MoveOptions } from "../move_order";
import { RandomStrollGoal } from "./random_stroll_goal";

const SHORE_SAMPLES = 8;

export class WaterAvoidingRandomStrollGoal extends RandomStrollGoal {
  static override help = "Strolls by dry routes only, and makes for the shore if it is in water.";

  protected override readonly moveOptions: MoveOptions = { stopDistance: 0.3, keepDry: true };
  private readonly isDry = drySpots(this.mob);

  override canUse(): boolean {
    if (this.isWet && (this.state.dueAt ?? Infinity) > this.mob.now + 1) {
      this.state.dueAt = this.mob.now + 1;
    }
    return super.canUse();
  }

  protected override chooseSpot(): boolean {
    const { moveControl, position } = this.mob;
    const { spot } = this.state;
    if (!this.isWet) return moveControl.pickSpot(this.params.radius, spot, this.isDry);
    let nearest = Infinity;
    const isNearerShore = (place: ReadonlyVec3): boolean =>
      distance(position, place) < nearest && this.isDry(place);
    for (let i = 0; i < SHORE_SAMPLES; i++) {
      const radius = Math.min(nearest, this.params.radius * (1 + i / 2));
      if (moveControl.pickSpot(radius, spot, isNearerShore)) nearest = distance(position, spot);
    }
    return nearest < Infinity;
  }

  private get isWet(): boolean {
    return this.mob.body.waterDepth > 0;
  }
}

function drySpots(mob: Agent): SpotFilter {
  return (spot) => mob.sim.water.isWellClear(spot, mob.body.collisionMask);
}
