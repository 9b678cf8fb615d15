import type { Lifecycle } from "../behavior/lifecycle";
import type { PathJob } from "../navigation/path_queue";
import type { MeshPoint, TriangleGrid } from "../navigation/triangle_grid";
import type { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";
import { hash } from "../runtime/random";
import type { Simulation } from "../runtime/simulation";

/** How a mob's own part of a save names the mob, so that it can be loaded into another. */
const SELF = ".";
/** With more entities than this, asking each mob about every other would take too long. */
const SMALL_WORLD = 100;

/** What one save in the writing knows about the things that it refers to. */
export class Saving {
  /** The mob being written, and those that it may be keeping notes on. */
  mob: Agent | null = null;
  acquaintances: readonly Entity[] = [];
  private readonly keys = new Map<Entity, string | null>();
  private readonly queue: Map<PathJob, number>;

  constructor(readonly sim: Simulation) {
    this.queue = new Map(sim.paths["waiting"].map((job, place) => [job, place]));
  }

  turnTo(mob: Agent | null): void {
    this.mob = mob;
    if (mob === null) return;
    const { entities, persons } = this.sim;
    const remembered = mob.memory.state.sightings.map(({ who }) => who);
    const everyone = entities.length <= SMALL_WORLD ? entities : persons.all;
    const known = new Set([mob, mob.target, ...remembered, ...everyone]);
    this.acquaintances = [...known].filter((other) => other?.present === true) as Entity[];
  }

  /** Null for one that has left the scene. */
  keyOf(entity: Entity): string | null {
    if (entity === this.mob) return SELF;
    if (!this.keys.has(entity))
      this.keys.set(entity, entity.present ? this.sim.world.keyOf(entity) : null);
    return this.keys.get(entity) ?? null;
  }

  /** -1 if it is not waiting. */
  placeInQueue(job: PathJob): number {
    return this.queue.get(job) ?? -1;
  }

  /** Whether the navmesh is the one that the level as it stands would give. */
  get isMapSettled(): boolean {
    const { navigation, world } = this.sim;
    return !world.navigationIsChanging && world.navigation === navigation["map"];
  }
}

/** What one load in progress has found, and what it has had to leave out. */
export class Loading {
  /** The mob being read, with its behaviours by id. */
  mob: Agent | null = null;
  behaviors: ReadonlyMap<string, Lifecycle> = new Map();
  /** The behaviours that own one of that mob's requests. */
  readonly owners = new Set<Lifecycle>();
  /** Each in words that follow "loaded without". */
  readonly lost = new Set<string>();
  /** Whether the navmesh has the triangles that it had when the save was made. */
  isSameMesh = false;
  /** For a node that has another key now than in the save. Those beneath it follow. */
  readonly renamed = new Map<string, string>();
  private readonly found = new Map<string, Entity | null>();
  private readonly queue = new Map<PathJob, number>();

  constructor(readonly sim: Simulation) {}

  /** Takes in the navmesh, which a new level has not yet done, and compares it with the save's. */
  compareMesh(fingerprint: unknown): void {
    const { navigation, world } = this.sim;
    navigation.update(world.navigation, 0);
    this.isSameMesh = fingerprint === fingerprintOf(navigation.mesh);
  }

  hasTriangle({ triangle }: MeshPoint): boolean {
    return triangle >= 0 && triangle < this.sim.navigation.mesh.count;
  }

  currentKey(key: string): string {
    for (let end = key.length; end > 0; end = key.lastIndexOf("/", end - 1)) {
      const start = this.renamed.get(key.slice(0, end));
      if (start !== undefined) return start + key.slice(end);
    }
    return key;
  }

  /** Settles which entity a key stands for. */
  cast(key: string, entity: Entity | null): void {
    this.found.set(key, entity);
  }

  find(key: string): Entity | null {
    if (key === SELF) return this.mob;
    if (!this.found.has(key)) this.found.set(key, this.sim.world.entityAt(this.currentKey(key)));
    return this.found.get(key) ?? null;
  }

  /** At -1, it is taken out of the queue. */
  enqueue(job: PathJob, place: number): void {
    this.queue.set(job, place);
  }

  isQueued(job: PathJob): boolean {
    return (this.queue.get(job) ?? -1) >= 0;
  }

  /** Has the searches that were waiting do so again, in their old order. */
  restoreQueue(): void {
    const waiting = this.sim.paths["waiting"];
    const others = waiting.splice(0).filter((job) => !this.queue.has(job));
    const restored = [...this.queue].filter(([, place]) => place >= 0);
    for (const [job] of restored.sort((a, b) => a[1] - b[1])) waiting.push(job);
    for (const job of others) waiting.push(job);
  }
}

const fingerprints = new WeakMap<TriangleGrid, number>();

export function fingerprintOf(mesh: TriangleGrid): number {
  let bits = fingerprints.get(mesh);
  if (bits !== undefined) return bits;
  const { corners } = mesh;
  bits = mesh.count;
  for (let i = 0; i < corners.length; i++) bits = hash(bits, Math.round(corners[i] * 100));
  fingerprints.set(mesh, bits);
  return bits;
}
