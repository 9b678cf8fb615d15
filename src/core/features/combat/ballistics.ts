import type { Entity } from "../../base/entity";
import {
  addScaled,
  copy,
  flatDistance,
  flatLength,
  raise,
  set,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../base/math/vec3";
import type { Agent } from "../../kernel/agent";

/** In seconds. */
export const LONGEST_FLIGHT = 10;
const ARC_SEGMENTS = 6;

const position = vec3();
const velocity = vec3();
const next = vec3();

/**
 * The velocity of an arc from `origin` that meets `target`, covering the ground at `speed`. With a
 * `lead` of 1 it allows for all of the target's motion on the way, and with 0 for none.
 */
export function aimArc(
  origin: ReadonlyVec3,
  target: Entity,
  speed: number,
  lead: number,
  gravity: number,
  out: Vec3,
  heightShare = 0.5,
): Vec3 {
  let seconds = 0;
  for (let refinement = 0; refinement < 6; refinement++) {
    raise(next, target.position, target.height * heightShare);
    next.x += target.velocity.x * seconds * lead;
    next.z += target.velocity.z * seconds * lead;
    seconds = Math.min(Math.max(flatDistance(origin, next) / speed, 0.1), LONGEST_FLIGHT / 2);
  }
  const rise = (next.y - origin.y) / seconds + (gravity * seconds) / 2;
  return set(out, (next.x - origin.x) / seconds, rise, (next.z - origin.z) / seconds);
}

/** Whether an arc gets to within a metre of `target`, as seen from above, before it hits the level. */
export function isArcClear(
  mob: Agent,
  origin: ReadonlyVec3,
  launch: ReadonlyVec3,
  target: Entity,
): boolean {
  copy(position, origin);
  copy(velocity, launch);
  const seconds =
    Math.max(flatDistance(origin, target.position) - 1, 0) /
    (flatLength(launch) || 1) /
    ARC_SEGMENTS;
  for (let i = 0; i < ARC_SEGMENTS; i++) {
    fall(position, velocity, mob.sim.world.gravity, seconds, next);
    if (mob.sim.rays.cast(position, next, mob.params.sightMask)) return false;
    copy(position, next);
  }
  return true;
}

/** Speeds `falling` up, and leaves where it gets to in `out`. */
export function fall(
  from: ReadonlyVec3,
  falling: Vec3,
  gravity: number,
  seconds: number,
  out: Vec3,
): void {
  addScaled(out, from, falling, seconds).y -= (gravity * seconds * seconds) / 2;
  falling.y -= gravity * seconds;
}
