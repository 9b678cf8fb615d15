import {
  addScaled,
  copy,
  flatDistance,
  set,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../math/vec3";
import type { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";
import { blast } from "./blast";
import { trace, type Impact } from "./trace";

const LONGEST_FLIGHT = 10;

export interface Projectile {
  readonly owner: Agent;
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly radius: number;
  readonly damage: number;
  readonly splashRadius: number;
  /** The path of a scene that shows it, or "". */
  readonly scene: string;
  age: number;
  done: boolean;
}

const next = vec3();
const impact: Impact = { point: vec3(), victim: null };

/** Everything that is in flight. A projectile outlives the mob that launched it. */
export class Projectiles {
  readonly flying: Projectile[] = [];

  launch(launched: Omit<Projectile, "age" | "done">): void {
    const { owner, position, velocity } = launched;
    this.flying.push({ ...launched, age: 0, done: false });
    owner.emit("projectile_launched", { ...position }, { ...velocity });
  }

  step(seconds: number): void {
    let kept = 0;
    for (let i = 0; i < this.flying.length; i++) {
      const projectile = this.flying[i];
      if (!projectile.done) fly(projectile, seconds);
      if (!projectile.done) this.flying[kept++] = projectile;
    }
    this.flying.length = kept;
  }
}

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
): Vec3 {
  let seconds = 0;
  for (let refinement = 0; refinement < 6; refinement++) {
    target.centre(next);
    next.x += target.velocity.x * seconds * lead;
    next.z += target.velocity.z * seconds * lead;
    seconds = Math.min(Math.max(flatDistance(origin, next) / speed, 0.1), LONGEST_FLIGHT / 2);
  }
  const rise = (next.y - origin.y) / seconds + (gravity * seconds) / 2;
  return set(out, (next.x - origin.x) / seconds, rise, (next.z - origin.z) / seconds);
}

function fly(projectile: Projectile, seconds: number): void {
  const { owner, position, velocity, damage, splashRadius } = projectile;
  const fallen = owner.sim.world.gravity * seconds;
  addScaled(next, position, velocity, seconds).y -= (fallen * seconds) / 2;
  velocity.y -= fallen;
  projectile.age += seconds;
  const landed = trace(owner, position, next, projectile.radius, impact);
  projectile.done = landed || projectile.age > LONGEST_FLIGHT;
  if (landed) {
    // The splash starts from just short of the surface, or that would shelter everyone.
    if (splashRadius > 0) blast(owner, position, { radius: splashRadius, damage, knockback: 0 });
    if (impact.victim !== null && (splashRadius === 0 || impact.victim.blocksRays))
      owner.hit(impact.victim, damage);
    owner.emit("projectile_landed", { ...impact.point });
  }
  copy(position, impact.point);
}
