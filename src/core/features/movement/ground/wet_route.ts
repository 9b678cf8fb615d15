import { flatDistance, lerp, vec3 } from "../../../base/math/vec3";
import type { Agent } from "../../../kernel/agent";
import type { GroundPath } from "../../../services/navigation/ground_path";

const sample = vec3();

/** Whether a path would take a mob that is dry into water. */
export function leadsThroughWater({ points, count }: GroundPath, { body, sim }: Agent): boolean {
  if (body.waterDepth > 0 || sim.world.water.length === 0) return false;
  for (let leg = 1; leg < count; leg++) {
    const samples = Math.ceil(flatDistance(points[leg - 1], points[leg]) / 0.4);
    for (let i = 1; i <= samples && !points[leg].viaLink; i++) {
      lerp(sample, points[leg - 1], points[leg], i / samples);
      if (sim.water.floods(sample, body.collisionMask)) return true;
    }
  }
  return false;
}
