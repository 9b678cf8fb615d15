import {
  addScaled,
  copy,
  flatDistance,
  flatLength,
  length,
  raise,
  resize,
  set,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../math/vec3";
import type { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";
import { blast, BLAST_KNOCKBACK } from "./blast";
import { trace, type Impact } from "./trace";

const LONGEST_FLIGHT = 10;
/** The share of its speed that a grenade keeps when it bounces. */
const BOUNCE = 0.2;
const ARC_SEGMENTS = 6;

export interface Projectile {
  readonly owner: Agent;
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly radius: number;
  readonly damage: number;
  readonly splashRadius: number;
  /** The path of a scene that shows it, or "". */
  readonly scene: string;
  /** Above 0 it is a grenade: it bounces, and explodes at this age. */
  readonly fuse: number;
  age: number;
  done: boolean;
  /** Set by the host while the level that it is in is paused. */
  paused?: boolean;
}

const next = vec3();
const ahead = vec3();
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
      if (!projectile.done && projectile.paused !== true)
        (projectile.fuse > 0 ? tumble : fly)(projectile, seconds);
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
  const [position, velocity] = [{ ...origin }, { ...launch }];
  const seconds =
    Math.max(flatDistance(origin, target.position) - 1, 0) /
    (flatLength(launch) || 1) /
    ARC_SEGMENTS;
  for (let i = 0; i < ARC_SEGMENTS; i++) {
    fall(position, velocity, mob.sim.world.gravity, seconds);
    if (mob.sim.rays.cast(position, next, mob.params.sightMask)) return false;
    copy(position, next);
  }
  return true;
}

/** Leaves where it gets to in `next`. */
function fall(position: ReadonlyVec3, velocity: Vec3, gravity: number, seconds: number): void {
  addScaled(next, position, velocity, seconds).y -= (gravity * seconds * seconds) / 2;
  velocity.y -= gravity * seconds;
}

function tumble(grenade: Projectile, seconds: number): void {
  const { owner, position, velocity, radius, damage, splashRadius } = grenade;
  const { rays, world } = owner.sim;
  fall(position, velocity, world.gravity, seconds);
  // Looking a radius further on keeps it that far off a surface, and the ray long enough to count.
  addScaled(ahead, next, resize(copy(ahead, velocity), radius), 1);
  if (rays.cast(position, ahead, owner.params.sightMask)) {
    const { normal } = rays.hit;
    const into = velocity.x * normal.x + velocity.y * normal.y + velocity.z * normal.z;
    resize(velocity, length(addScaled(velocity, velocity, normal, -2 * into)) * BOUNCE);
  } else {
    copy(position, next);
  }
  grenade.age += seconds;
  grenade.done = grenade.age >= grenade.fuse;
  if (!grenade.done) return;
  blast(owner, raise(vec3(), position, radius), {
    radius: splashRadius,
    damage,
    knockback: BLAST_KNOCKBACK,
    hurtsAll: true,
  });
}

function fly(projectile: Projectile, seconds: number): void {
  const { owner, position, velocity, damage, splashRadius } = projectile;
  fall(position, velocity, owner.sim.world.gravity, seconds);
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
