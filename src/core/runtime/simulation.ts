import { Projectiles } from "../combat/projectiles";
import { Compiler } from "../declaration/compile";
import { Persons } from "../mind/persons";
import { Navigation } from "../navigation/navigation";
import { PathQueue } from "../navigation/path_queue";
import { PropRegistry } from "../props/prop_registry";
import { Scent } from "../senses/scent";
import { Sounds } from "../senses/sounds";
import { Agent } from "./agent";
import { Clock } from "./clock";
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
  readonly persons: Persons;
  readonly sounds: Sounds = new Sounds(this);
  readonly scent: Scent;
  /** For what belongs to no mob. */
  readonly clock = new Clock();

  /** Told of each signal, before the game is. */
  readonly listeners: World["emitSignal"][] = [];

  /** Set by a host that wants `thinkTime`. No decision may read it. */
  stopwatch: (() => number) | null = null;
  /** How long mobs have spent thinking so far, in the stopwatch's unit. */
  thinkTime = 0;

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
    this.persons = new Persons(world);
    this.scent = new Scent(this.rays);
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
      if (this.agents.length === 0) this.endLevel();
    });
  }

  step(seconds: number): void {
    if (!(seconds > 0)) return;
    const { agents } = this;
    this.atomically(() => {
      this.navigation.update(this.world.navigation, agents.length > 0 ? seconds : 0);
      if (agents.length > 0) this.persons.update();
      this.grid.rebuild(this.entities);
      if (agents.length > 0 && !this.paused) this.advanceClock(seconds);
      this.think(seconds);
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

  private think(seconds: number): void {
    const { agents, stopwatch } = this;
    const startedAt = stopwatch?.() ?? 0;
    for (let i = 0; i < agents.length; i++) agents[i].think(seconds);
    this.thinkTime += (stopwatch?.() ?? 0) - startedAt;
  }

  private advanceClock(seconds: number): void {
    const { clock } = this;
    clock.advance(seconds);
    while (clock.takeTick()) {
      if (!clock.isNewTurn) continue;
      this.sounds.makeFootsteps();
      this.scent.takeTurn(this.agents.some(({ smell }) => smell.works) ? this.persons.all : []);
    }
  }

  /** With the last mob gone, nothing is carried over into the next scene. */
  private endLevel(): void {
    this.scent.clear();
    this.clock.state.ticks = this.clock.state.elapsed = 0;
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
