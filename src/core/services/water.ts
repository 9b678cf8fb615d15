import { raise, set, vec3, type ReadonlyVec3 } from "../base/math/vec3";
import type { Simulation } from "../kernel/simulation";
import type { WaterBox } from "../kernel/world";
import { MESH_LIFT } from "./navigation/mesh_point";

const SHORE_MARGIN = 0.6;

const probe = vec3();
const beside = vec3();

/** Answers where the water is. */
export class Water {
  constructor(private readonly sim: Simulation) {}

  /** How far a point is under the surface, or 0 if it is not in water. */
  depthAt(point: ReadonlyVec3): number {
    const boxes = this.sim.world.water;
    let surface = point.y;
    // A box stacked on another carries the same water higher.
    for (let i = 0; i < boxes.length; i++) {
      const box = boxes[i];
      const top = box.centre.y + box.halfSize.y;
      const bottom = box.centre.y - box.halfSize.y;
      if (top > surface && bottom <= surface + 0.05 && covers(box, point)) {
        surface = top;
        i = -1;
      }
    }
    return surface - point.y;
  }

  /** Whether a point of the navmesh is dry, with room for a body on every side. */
  isWellClear(meshPoint: ReadonlyVec3, mask: number): boolean {
    for (let corner = 0; corner < 4; corner++) {
      const x = meshPoint.x + (corner < 2 ? SHORE_MARGIN : -SHORE_MARGIN);
      const z = meshPoint.z + (corner % 2 === 0 ? SHORE_MARGIN : -SHORE_MARGIN);
      if (this.floods(set(beside, x, meshPoint.y, z), mask)) return false;
    }
    return true;
  }

  /** Whether the floor beneath a point of the navmesh is under water. */
  floods(meshPoint: ReadonlyVec3, mask: number): boolean {
    const boxes = this.sim.world.water;
    let isNearWater = false;
    for (let i = 0; i < boxes.length && !isNearWater; i++) {
      const { centre, halfSize } = boxes[i];
      const isLevel = Math.abs(meshPoint.y - MESH_LIFT / 2 - centre.y) < halfSize.y + MESH_LIFT / 2;
      isNearWater = isLevel && covers(boxes[i], meshPoint);
    }
    if (!isNearWater) return false;
    const floor = this.sim.rays.floorAt(meshPoint, MESH_LIFT, 2 * MESH_LIFT, mask);
    return Number.isNaN(floor) || this.depthAt(raise(probe, meshPoint, floor - meshPoint.y)) > 0.02;
  }
}

function covers(box: WaterBox, point: ReadonlyVec3): boolean {
  const x = point.x - box.centre.x;
  const z = point.z - box.centre.z;
  const cos = Math.cos(box.yaw);
  const sin = Math.sin(box.yaw);
  return (
    Math.abs(x * cos - z * sin) <= box.halfSize.x && Math.abs(x * sin + z * cos) <= box.halfSize.z
  );
}
