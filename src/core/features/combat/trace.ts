import type { Entity } from "../../base/entity";
import { whereItEnters } from "../../base/hit_test";
import { copy, distance, lerp, vec3, type ReadonlyVec3, type Vec3 } from "../../base/math/vec3";
import type { Agent } from "../../kernel/agent";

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
  return other === attacker.target || (other.takesRoom && !attacker.relations.isAlly(other));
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
