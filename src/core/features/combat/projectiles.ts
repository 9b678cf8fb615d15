import type { Entity } from "../../base/entity";
import { addScaled, copy, length, raise, resize, vec3, type Vec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import type { Loading } from "../../base/schema/shape";
import { Agent } from "../../kernel/agent";
import type { Simulation } from "../../kernel/simulation";
import type { System } from "../../kernel/system";
import { fall, LONGEST_FLIGHT } from "./ballistics";
import { blast, BLAST_KNOCKBACK } from "./blast";
import { trace, type Impact } from "./trace";

/** The share of its speed that a grenade keeps when it bounces. */
const BOUNCE = 0.2;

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

type SavedProjectile = Omit<Projectile, "owner"> & { owner: Entity | null; ownerScene?: string };

const inFlight = {
  owner: save.bystander,
  position: save.point,
  velocity: save.velocity,
  radius: save.size,
  damage: save.amount,
  splashRadius: save.size,
  scene: save.scenePath,
  fuse: save.duration,
  age: save.duration,
};
const savedProjectile = save.fields<SavedProjectile>(
  { ...inFlight, ownerScene: save.scenePath },
  { required: Object.keys(inFlight), unsaved: ["done", "paused"] },
);

/** Everything that is in flight. A projectile outlives the mob that launched it. */
export class Projectiles implements System {
  /** @internal */
  static readonly saved = save.fields<Projectiles>(
    {
      flying: save.computed(
        save.listOf(savedProjectile),
        ({ flying }: Projectiles) =>
          flying
            .filter(({ done }) => !done)
            .map((one) => ({ ...one, ownerScene: one.owner.scene })),
        ({ flying }, saved, loading) => {
          for (const old of flying.splice(0)) old.done = true;
          for (const one of saved) {
            const owner = one.owner instanceof Agent ? one.owner : absentOwner(one, loading);
            delete one.ownerScene;
            flying.push({ ...one, owner, done: false });
          }
        },
      ),
    },
    { unsaved: ["flying"] },
  );

  readonly flying: Projectile[] = [];

  constructor(private readonly sim: Simulation) {}

  launch(launched: Omit<Projectile, "age" | "done">): void {
    const { owner, position, velocity } = launched;
    this.flying.push({ ...launched, age: 0, done: false });
    owner.emit("projectile_launched", { ...position }, { ...velocity });
  }

  afterStep(seconds: number): void {
    if (this.sim.paused) return;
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

function tumble(grenade: Projectile, seconds: number): void {
  const { owner, position, velocity, radius, damage, splashRadius } = grenade;
  const { rays, world } = owner.sim;
  fall(position, velocity, world, seconds, next);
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
  fall(position, velocity, owner.sim.world, seconds, next);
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

/** A projectile outlives its owner, but still asks it whom to spare. One of its kind gives the answers. */
function absentOwner({ owner, ownerScene = "" }: SavedProjectile, { sim }: Loading): Agent {
  const absent = Object.assign(new Agent(sim, 0), { name: owner?.name ?? "", scene: ownerScene });
  absent.params = sim.agents.find(({ scene }) => scene === ownerScene)?.params ?? absent.params;
  sim.disposal.drop(absent);
  return absent;
}
