import { directionOf, FULL_TURN, pitchToward, yawToward } from "../../base/math/angles";
import { addScaled, vec3, type ReadonlyVec3 } from "../../base/math/vec3";
import { Agent } from "../../kernel/agent";
import { Limbs } from "../health/limbs";
import { SHOT_VOLUME } from "../senses/sounds";
import { blast, BLAST_KNOCKBACK } from "./blast";
import { trace, type Impact } from "./trace";

/** A shot carries on this much past the range at which it would be aimed. */
const OVERSHOOT = 1.5;

export interface Shot {
  readonly damage: number;
  readonly range: number;
  /** The half angle of the cone that it falls in, in radians, before any injury. */
  readonly error: number;
  readonly volume?: number;
  /** Makes the round explode where it lands. */
  readonly blastRadius?: number;
}

/** Fires one round that arrives at once, or has the game fire it. */
export function shoot(
  mob: Agent,
  aim: ReadonlyVec3,
  { damage, range, error, volume = SHOT_VOLUME, blastRadius = 0 }: Shot,
): void {
  mob.sim.sounds.make(mob.position, volume, mob);
  const origin = mob.eyes(vec3());
  const miss = (error + (mob.find(Limbs)?.aimError ?? 0)) * Math.sqrt(mob.random.next());
  const side = mob.random.range(0, FULL_TURN);
  const yaw = yawToward(origin, aim) + miss * Math.cos(side);
  const direction = directionOf(vec3(), yaw, pitchToward(origin, aim) + miss * Math.sin(side));
  if (mob.supplier.fire) return mob.sim.callGame(() => mob.supplier.fire?.(origin, direction));

  const impact: Impact = { point: vec3(), victim: null };
  trace(mob, origin, addScaled(vec3(), origin, direction, range * OVERSHOOT), 0, impact);
  mob.emit("fired", origin, impact.point);
  const { victim, point } = impact;
  if (blastRadius > 0) {
    // Just short of the surface, or that would shelter everyone.
    const centre = addScaled(vec3(), point, direction, -0.1);
    return blast(mob, centre, {
      radius: blastRadius,
      damage,
      knockback: BLAST_KNOCKBACK,
      hurtsAll: true,
    });
  }
  if (victim instanceof Agent) victim.limbs.injure(victim.limbs.partAt(point), damage);
  if (victim !== null) mob.hit(victim, damage);
}
