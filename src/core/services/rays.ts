import type { Entity } from "../base/entity";
import {
  addScaled,
  copy,
  distance,
  raise,
  resize,
  set,
  subtract,
  vec3,
  type ReadonlyVec3,
} from "../base/math/vec3";
import type { Simulation } from "../kernel/simulation";
import type { RayHit, World } from "../kernel/world";

const MOST_CREATURES_CROSSED = 8;
/** How far a baked mesh may be from the ground, above or below. */
export const FURTHEST_FLOAT = 6;

const start = vec3();
const heading = vec3();
const top = vec3();
const bottom = vec3();
const across = vec3();
const upward = vec3();
const sideFrom = vec3();
const sideTo = vec3();

/** Counted rays against the level. They pass through creatures, whatever layer those are on. */
export class Rays {
  count = 0;
  /** Filled by the latest cast that hit. */
  readonly hit: RayHit = { point: vec3(), normal: vec3(), entity: null };

  private readonly world: World;

  constructor(sim: Simulation) {
    this.world = sim.world;
  }

  cast(from: ReadonlyVec3, to: ReadonlyVec3, mask: number): boolean {
    copy(start, from);
    for (let crossed = 0; crossed <= MOST_CREATURES_CROSSED; crossed++) {
      if (distance(start, to) < 0.03) return false;
      this.count++;
      if (!this.world.castRay(start, to, mask, this.hit)) return false;
      if (this.hit.entity?.blocksRays !== false) return true;
      addScaled(start, this.hit.point, resize(subtract(heading, to, from), 1), 0.02);
    }
    return true;
  }

  /** Whether anything but `goal` itself is in the way, as `goal` may be part of the level. */
  isBlocked(from: ReadonlyVec3, to: ReadonlyVec3, mask: number, goal: Entity): boolean {
    return this.cast(from, to, mask) && this.hit.entity !== goal;
  }

  /** The height of the floor within `above` and `below` of a point, or NaN if there is none. */
  floorAt(point: ReadonlyVec3, above: number, below: number, mask: number): number {
    const found = this.cast(raise(top, point, above), raise(bottom, point, -below), mask);
    return found ? this.hit.point.y : NaN;
  }

  /** The height of the floor that a point of the navmesh floats over or has sunk into, or NaN. */
  floorUnderMesh(point: ReadonlyVec3, mask: number): number {
    let floor = this.floorAt(point, 0.5, FURTHEST_FLOAT, mask);
    for (let above = 1.5; Number.isNaN(floor) && above <= FURTHEST_FLOAT; above *= 2)
      floor = this.floorAt(point, above, 0, mask);
    return floor;
  }

  /** Whether a ball fits along a segment, judged by its centre line and four lines on its rim. */
  isWideOpen(from: ReadonlyVec3, to: ReadonlyVec3, radius: number, mask: number): boolean {
    if (this.cast(from, to, mask)) return false;
    const { x, y, z } = subtract(heading, to, from);
    if (Math.abs(x) + Math.abs(z) < 1e-6) set(across, 1, 0, 0);
    else resize(set(across, -z, 0, x), 1);
    resize(set(upward, -across.z * y, across.z * x - across.x * z, across.x * y), 1);
    for (let side = 0; side < 4; side++) {
      const axis = side < 2 ? across : upward;
      const offset = side % 2 === 0 ? radius : -radius;
      addScaled(sideFrom, from, axis, offset);
      // A rim line that began inside a wall would miss it.
      if (this.cast(from, sideFrom, mask) && this.facesAlong(from, to)) return false;
      if (this.cast(sideFrom, addScaled(sideTo, to, axis, offset), mask)) return false;
    }
    return true;
  }

  private facesAlong(from: ReadonlyVec3, to: ReadonlyVec3): boolean {
    const { x, y, z } = this.hit.normal;
    return x * (to.x - from.x) + y * (to.y - from.y) + z * (to.z - from.z) < -0.01;
  }
}
