import { Projectiles } from "../combat/projectiles";
import { readBudget, type Budget } from "../crowd/budget";
import { Scheduler } from "../crowd/scheduler";
import { Compiler } from "../declaration/compile";
import { Horde } from "../horde/horde";
import { Persons } from "../mind/persons";
import { Navigation } from "../navigation/navigation";
import { PathQueue } from "../navigation/path_queue";
import { RouteFields } from "../navigation/route_fields";
import { PropRegistry } from "../props/prop_registry";
import { Scent } from "../senses/scent";
import { Sounds } from "../senses/sounds";
import { Agent } from "./agent";
import { Clock } from "./clock";
import type { Entity } from "./entity";
import { EntityGrid } from "./entity_grid";
import { Groups } from "./groups";
import { Rays } from "./rays";
import { Teardown } from "./teardown";
import { Water } from "./water";
import type { Severity, SignalArgument, World } from "./world";

const REPORTS_REMEMBERED = 2000;

/** The scheduler: steps every mob of one world, and holds what they share. */
export class Simulation {
  readonly agents: Agent[] = [];
  /** The agents, and the players and other targets that they have noticed. */
  readonly entities: Entity[] = [];
  /** @internal The mobs that have reserved a thing. */
  readonly claimants: Agent[] = [];
  readonly grid = new EntityGrid();
  readonly paths = new PathQueue();
  readonly compiler = new Compiler();
  readonly navigation = new Navigation();
  readonly fields = new RouteFields(this.navigation);
  readonly scheduler: Scheduler = new Scheduler(this);
  readonly props = new PropRegistry();
  readonly teardown: Teardown = new Teardown(this);
  budget: Budget = readBudget(
    () => undefined,
    () => {},
  );
  readonly projectiles = new Projectiles();
  /** Stops what belongs to no mob, such as projectiles. Each mob has a `paused` of its own. */
  paused = false;
  readonly rays: Rays;
  readonly water: Water;
  readonly groups: Groups;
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

  /** The entities that are not mobs. */
  private readonly outsiders: Entity[] = [];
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
    this.groups = new Groups(world);
    this.persons = new Persons(world, this.groups);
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
      if (!entity.present || entity.cell !== null) return;
      this.entities.push(entity);
      this.grid.add(entity);
      if (!(entity instanceof Agent)) return void this.outsiders.push(entity);
      this.agents.push(entity);
      this.scheduler.admit(entity);
    });
  }

  remove(entity: Entity): void {
    entity.present = false;
    this.defer(() => {
      if (entity instanceof Agent) entity.thinker.stopAll("removed");
      if (entity.present || entity.cell === null) return;
      if (entity instanceof Agent) this.scheduler.dismiss(entity);
      this.grid.remove(entity);
      removeFrom(this.entities, entity);
      removeFrom(entity instanceof Agent ? this.agents : this.outsiders, entity);
      if (this.agents.length === 0) this.endLevel();
    });
  }

  step(seconds: number): void {
    this.teardown.step();
    if (!(seconds > 0)) return;
    const { outsiders, scheduler } = this;
    const hordes = this.props.all(Horde);
    const isInhabited = this.agents.length > 0 || hordes.length > 0;
    this.atomically(() => {
      this.navigation.update(this.world.navigation, isInhabited ? seconds : 0);
      if (!isInhabited) return;
      this.persons.update();
      for (let i = 0; i < outsiders.length; i++) this.grid.update(outsiders[i]);
      let hordeAgents = 0;
      for (let i = 0; i < hordes.length; i++) hordeAgents += hordes[i].swarm.count;
      scheduler.gather(seconds, hordeAgents);
      if (!this.paused) this.advanceClock(seconds);
      this.think();
      this.paths.work(this.budget.pathsPerStep);
      this.fields.step(seconds);
      scheduler.move(seconds);
      for (let i = 0; i < hordes.length; i++) hordes[i].step(seconds);
    });
    this.atomically(() => {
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

  private think(): void {
    const { stopwatch } = this;
    const startedAt = stopwatch?.() ?? 0;
    this.scheduler.think();
    this.thinkTime += (stopwatch?.() ?? 0) - startedAt;
  }

  private advanceClock(seconds: number): void {
    const { agents, clock } = this;
    clock.advance(seconds);
    while (clock.takeTick()) {
      if (!clock.isNewTurn) continue;
      let anyMinds = false;
      let anyNoses = false;
      for (let i = 0; i < agents.length && !anyNoses; i++) {
        if (agents[i].mood.mind === null) continue;
        anyMinds = true;
        anyNoses = agents[i].smell.works;
      }
      this.sounds.makeFootsteps(anyMinds);
      this.scent.takeTurn(anyNoses ? this.persons.all : []);
    }
  }

  /** With the last mob gone, nothing is carried over into the next scene. */
  private endLevel(): void {
    this.scent.clear();
    this.claimants.length = 0;
    this.scheduler.restart();
    this.fields.restart();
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
