import type { Entity } from "./entity";
import type { ReadonlyVec3 } from "./math/vec3";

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
