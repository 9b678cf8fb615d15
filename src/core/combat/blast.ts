import { distance, resize, set, vec3, type ReadonlyVec3 } from "../math/vec3";
import { Destructible } from "../props/destructible";
import { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";
import { BLAST_VOLUME } from "../senses/sounds";
import { isFairGame } from "./trace";

/** The share of the damage that is left at the very edge. */
const EDGE_SHARE = 0.3;

export interface Blast {
  readonly radius: number;
  readonly damage: number;
  /** How hard it throws mobs, in m/s. */
  readonly knockback: number;
}

const middle = vec3();

/** Hurts the creatures round a point that no wall shelters, less so the further they are. */
export function blast(
  attacker: Agent,
  centre: ReadonlyVec3,
  { radius, damage, knockback }: Blast,
): void {
  const { sim } = attacker;
  attacker.emit("exploded", { ...centre }, radius);
  sim.sounds.make(centre, BLAST_VOLUME, attacker);
  const nearby: Entity[] = [];
  sim.grid.near(centre, radius + 2, nearby);
  for (const other of nearby) {
    const gap = Math.max(0, distance(centre, other.centre(middle)) - other.radius);
    if (gap > radius || !isFairGame(attacker, other)) continue;
    if (sim.rays.cast(centre, middle, attacker.params.sightMask)) continue;
    const share = 1 - ((1 - EDGE_SHARE) * gap) / (radius || 1);
    attacker.hit(other, damage * share);
    knockBack(other, centre, knockback * share);
  }
}

/** Hurts every Destructible that reaches into a sphere. */
export function demolish(
  attacker: Agent,
  centre: ReadonlyVec3,
  radius: number,
  damage: number,
): void {
  for (const block of attacker.sim.props.all(Destructible)) {
    if (block.alive && block.distanceTo(centre) <= radius + 0.01) attacker.hit(block, damage);
  }
  attacker.emit("demolished", { ...centre }, radius);
}

/** Only mobs are thrown. A player's movement is the game's to change. */
export function knockBack(victim: Entity, from: ReadonlyVec3, speed: number): void {
  if (speed === 0 || !(victim instanceof Agent)) return;
  resize(set(middle, victim.position.x - from.x, 0, victim.position.z - from.z), speed).y =
    speed / 3;
  victim.body.push(middle);
}
