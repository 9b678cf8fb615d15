import { copy, distance, lerp, vec3, type ReadonlyVec3, type Vec3 } from "../math/vec3";
import type { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";

export interface Impact {
  readonly point: Vec3;
  /** A creature or a Destructible. Null for the rest of the level. */
  victim: Entity | null;
}

const middle = vec3();
const nearby: Entity[] = [];

/** Whether an attack of `attacker`'s that was not aimed at `other` still hurts it. */
export function isFairGame(attacker: Agent, other: Entity): boolean {
  if (other === attacker || !other.alive) return false;
  return other === attacker.target || (other.takesRoom && !attacker.regard.isAlly(other));
}

/**
 * Finds what a ball of `radius` meets first on a segment. Creatures are tested as upright cylinders,
 * so a player needs no collision shape to be hit.
 */
export function trace(
  attacker: Agent,
  from: ReadonlyVec3,
  to: ReadonlyVec3,
  radius: number,
  impact: Impact,
): boolean {
  const { rays, grid } = attacker.sim;
  const length = distance(from, to);
  const hitsLevel = rays.cast(from, to, attacker.params.sightMask);
  let nearest = hitsLevel ? distance(from, rays.hit.point) / length : Infinity;
  impact.victim = hitsLevel ? rays.hit.entity : null;
  const count = grid.near(lerp(middle, from, to, 0.5), length / 2 + radius + 2, nearby);
  for (let i = 0; i < count; i++) {
    const along = isFairGame(attacker, nearby[i])
      ? whereItEnters(nearby[i], from, to, radius)
      : Infinity;
    if (along >= nearest) continue;
    nearest = along;
    impact.victim = nearby[i];
  }
  if (nearest === Infinity) copy(impact.point, to);
  else lerp(impact.point, from, to, nearest);
  return nearest !== Infinity;
}

/** How far along the segment, from 0 to 1, it enters the entity. Infinity if it never does. */
export function whereItEnters(
  entity: Entity,
  from: ReadonlyVec3,
  to: ReadonlyVec3,
  padding: number,
): number {
  const { position, height } = entity;
  const x = from.x - position.x;
  const z = from.z - position.z;
  const dx = to.x - from.x;
  const dz = to.z - from.z;
  const a = dx * dx + dz * dz || 1e-12;
  const b = x * dx + z * dz;
  const root = Math.sqrt(b * b - a * (x * x + z * z - (entity.radius + padding) ** 2));
  const dy = to.y - from.y || 1e-12;
  const atFeet = (position.y - padding - from.y) / dy;
  const atHead = (position.y + height + padding - from.y) / dy;
  const enters = Math.max(0, (-b - root) / a, Math.min(atFeet, atHead));
  const leaves = Math.min(1, (-b + root) / a, Math.max(atFeet, atHead));
  return enters <= leaves ? enters : Infinity;
}
