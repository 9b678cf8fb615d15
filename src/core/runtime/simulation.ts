import { Projectiles } from "../combat/projectiles";
import { PropRegistry } from "../props/prop_registry";
import { Compiler } from "../declaration/compile";
import { Navigation } from "../navigation/navigation";
import { PathQueue } from "../navigation/path_queue";
import { Agent } from "./agent";
import type { Entity } from "./entity";
import { EntityGrid } from "./entity_grid";
import { Rays } from "./rays";
import { Water } from "./water";
import type { Severity, SignalArgument, World } from "./world";

const REPORTS_REMEMBERED = 2000;

/** The scheduler: steps every mob of one world, and holds what they share. */
export class Simulation {
  readonly agents: Agent[] = [];
  /** The agents, and the players and other targets that they have noticed. */
  readonly entities: Entity[] = [];
  readonly grid = new EntityGrid();
  readonly paths = new PathQueue();
  readonly compiler = new Compiler();
  readonly navigation = new Navigation();
  readonly props = new PropRegistry();
  readonly projectiles = new Projectiles();
  /** Stops what belongs to no mob, such as projectiles. Each mob has a `paused` of its own. */
  paused = false;
  readonly rays: Rays;
  readonly water: Water;

  /** Told of each signal, before the game is. */
  readonly listeners: World["emitSignal"][] = [];

  private agentsMade = 0;
  private busy = false;
  private settling = false;
  private readonly deferred: (() => void)[] = [];
  private readonly reported = new Set<string>();

  constructor(
    readonly world: World,
    public seed: number,
  ) {
    this.rays = new Rays(world);
    this.water = new Water(world, this.rays);
  }

  /** Starts the random streams over: mobs made from now on behave as in any run with this seed. */
  reseed(seed: number): void {
    this.seed = seed;
    this.agentsMade = 0;
    this.reported.clear();
  }

  nextSerial(): number {
    return this.agentsMade++;
  }

  add(entity: Entity): void {
    entity.present = true;
    this.defer(() => {
      if (!entity.present || this.entities.includes(entity)) return;
      this.entities.push(entity);
      if (entity instanceof Agent) this.agents.push(entity);
    });
  }

  remove(entity: Entity): void {
    entity.present = false;
    this.defer(() => {
      if (entity instanceof Agent) entity.thinker.stopAll("removed");
      if (entity.present) return;
      removeFrom(this.entities, entity);
      removeFrom(this.agents, entity);
    });
  }

  step(seconds: number): void {
    if (!(seconds > 0)) return;
    const { agents } = this;
    this.atomically(() => {
      this.navigation.update(this.world.navigation, agents.length > 0 ? seconds : 0);
      // Players can be bumped into and caught in a blast even if no mob has looked for them.
      if (agents.length > 0) this.world.group("players");
      this.grid.rebuild(this.entities);
      for (let i = 0; i < agents.length; i++) agents[i].think(seconds);
      this.paths.work();
      for (let i = 0; i < agents.length; i++) agents[i].move(seconds);
      if (!this.paused) this.projectiles.step(seconds);
    });
  }

  /** Runs `work` undisturbed: what it defers, signals included, happens once it is done. */
  atomically<Result>(work: () => Result): Result {
    const wasBusy = this.busy;
    this.busy = true;
    try {
      return work();
    } finally {
      this.busy = wasBusy;
      this.settle();
    }
  }

  /** Runs a change to the mobs after the tick, or at once if no tick is under way. */
  defer(change: () => void): void {
    if (this.busy) this.deferred.push(() => this.atomically(change));
    else this.atomically(change);
  }

  /** Runs the game's code after the tick, when it is free to change anything. */
  callGame(call: () => void): void {
    this.deferred.push(call);
    this.settle();
  }

  emit(sender: Entity, signal: string, args: readonly SignalArgument[]): void {
    this.callGame(() => {
      for (const listener of this.listeners) listener(sender, signal, args);
      this.world.emitSignal(sender, signal, args);
    });
  }

  /** Says a thing once, however often it happens. Messages with one `topic` count as the same. */
  report(message: string, severity: Severity = "error", topic = message): void {
    if (this.reported.has(topic)) return;
    if (this.reported.size >= REPORTS_REMEMBERED) this.reported.clear();
    this.reported.add(topic);
    this.world.report(message, severity);
  }

  private settle(): void {
    if (this.busy || this.settling || this.deferred.length === 0) return;
    this.settling = true;
    let done = 0;
    try {
      while (done < this.deferred.length) this.deferred[done++]();
    } finally {
      this.deferred.splice(0, done);
      this.settling = false;
    }
  }
}

function removeFrom(list: Entity[], entity: Entity): void {
  const index = list.indexOf(entity);
  if (index >= 0) list.splice(index, 1);
}
