import { Clock, TICK } from "../base/clock";
import { describeError } from "../base/errors";
import { hash, Random } from "../base/random";
import * as save from "../base/schema";
import { fillState, noteFirstFields } from "../base/schema/fill_state";
import { define } from "../declaration/definition";
import { list, text, type ParamSpecs, type ParamValues } from "../declaration/params";
import { signal, type SignalSpecs } from "../declaration/signals";
import { activation, type Lifecycle } from "./behavior/lifecycle";
import { Note } from "./behavior/note";
import type { StopReason } from "./behavior/status";
import { Blackboard } from "./blackboard";
import type { Component, ComponentType } from "./component";
import { Components, stockComponents, typeOf } from "./components";
import { Inhabitant } from "./inhabitant";
import {
  controlChanged,
  isBodyOnlyLent,
  pauseChanged,
  thoughtNeeded,
  worldChanged,
} from "./mob_event";
import { Scopes } from "./scopes";
import type { Simulation } from "./simulation";
import { BlackboardVariable } from "./variables";
import type { SignalArgument } from "./world";

/** First ticks are spread over a goal selector's two-tick cycle, in this many groups. */
const PHASES = 6;

const blackboardSpecs = {
  variables: list(() => BlackboardVariable, {
    help: "Its own first values for its tree's variables, and any further variables.",
  }),
  variableScope: text("", {
    help: "Mobs with the same name here, or with none, have their shared variables in common.",
  }),
};

const ownSignals = {
  behavior_started: signal("A goal, action or state has started.", { name: "text" }),
  behavior_stopped: signal("A goal, action or state has stopped.", {
    name: "text",
    reason: "text",
  }),
  loaded: signal("A load has restored it. Set its looks from the getters here."),
};

/** The parameters and signals that every mob has. Each feature adds its own. */
export const ownDeclarations = {
  systems: { scopes: Scopes },
  specs: blackboardSpecs,
  signals: ownSignals,
};

export interface MobParams extends ParamValues<typeof blackboardSpecs> {}
export interface MobSignals extends Readonly<typeof ownSignals> {}

/** The fields that the catalogue gives every mob, by name. */
export const mobFields = new Map<string, (mob: Agent) => unknown>();

let defaults: MobParams | undefined;

/** A mob as behaviours see it: a clock, a blackboard and the components that it uses. */
export class Agent extends Inhabitant {
  static readonly specs: ParamSpecs = {};
  static readonly signals: SignalSpecs = {};
  static readonly help = "A creature that thinks. Give it a MoveControl, and goals or a brain.";

  /** @internal */
  static readonly savedPose = save.fields<Agent>(
    {
      position: save.point,
      velocity: save.velocity,
      yaw: save.real,
      dead: save.flag,
      suspended: save.flag,
    },
    { required: ["position", "velocity", "yaw", "dead"] },
  );

  /** @internal */
  static readonly saved = save.fields<Agent>(
    { clock: Clock.saved, random: Random.saved, blackboard: Blackboard.saved },
    {
      required: ["clock"],
      unsaved: [
        ...Inhabitant.fromScene,
        "scene",
        "serial",
        "hostBody",
        "components",
        "roots",
        "commanders",
      ],
    },
  );

  params: MobParams = defaultParams();
  override place = "Mob";
  /** The scene that it is an instance of. */
  scene = "";
  suspended = false;
  /** @internal Whatever the host moves it with. */
  hostBody: unknown = undefined;
  /** @internal Its outermost behaviours, in the order that they run. */
  roots: readonly Lifecycle[] = [];
  /** @internal */
  readonly serial: number;
  /** @internal */
  components = new Components((error, component, hook) =>
    this.report(`${hook} threw ${describeError(error)}`, typeOf(component).key),
  );

  readonly clock: Clock;
  readonly random: Random;
  readonly blackboard: Blackboard = new Blackboard(this);
  /** Other mobs' behaviours that have made a request of it. */
  private commanders: Set<Lifecycle> | null = null;

  /** @internal */
  constructor(sim: Simulation, serial = sim.nextSerial()) {
    super(sim);
    this.serial = serial;
    this.clock = new Clock(((serial % PHASES) / PHASES) * 2 * TICK);
    this.random = new Random(hash(sim.seed, serial));
    for (const [name, make] of mobFields) setField(this, name, make(this));
  }

  /** Game time in seconds. */
  get now(): number {
    return this.clock.now;
  }

  /** @internal The channels that no goal may hold just now. */
  get blockedChannels(): number {
    const blockers = this.components.blockedChannels;
    let mask = 0;
    for (let i = 0; i < blockers.length; i++) mask |= blockers[i].blockedChannels?.() ?? 0;
    return mask;
  }

  /** @internal Whether it thinks and moves by itself. */
  get isActive(): boolean {
    return this.present && !this.paused && !this.suspended && !this.remote;
  }

  /** Its component of a type, which it gets now if it has none. */
  use<Instance extends Component>(type: ComponentType<Instance>): Instance {
    return this.components.find(type) ?? this.attach(type);
  }

  /** Its component of a type, or null if it has not used one. */
  find<Instance extends Component>(type: ComponentType<Instance>): Instance | null {
    return this.components.find(type);
  }

  /** @internal Applies new parameters. A brain or control that is unchanged carries on. */
  configure(params: MobParams): void {
    const { components, params: before } = this;
    this.params = params;
    this.blackboard.override(params.variables);
    components.run(components.all, "configure", before);
    for (const type of stockComponents) if (type.isNeededBy?.(params)) this.use(type);
  }

  /** @internal Takes the ticks that are due. */
  think(): void {
    const { clock, components } = this;
    while (this.isActive && clock.takeTick()) {
      Note.now = clock.now;
      if (this.commanders !== null) this.dropCommanders(false);
      try {
        components.runTick(components.takeTurn.length > 0 && !this.dead ? clock.newTurns : 0);
      } catch (error) {
        // Hooks are guarded one by one. This is for the rest of a user's class, such as a getter.
        this.report(`its brain or one of its goals threw ${describeError(error)}`);
      }
    }
  }

  /** Stops its behaviours and leaves its body to the game. */
  suspend(): void {
    if (this.suspended) return;
    this.suspended = true;
    this.transferControl(!isBodyOnlyLent.emit(this));
  }

  resume(): void {
    if (!this.suspended) return;
    this.suspended = false;
    this.transferControl(false);
  }

  /** @internal */
  setPaused(paused: boolean): void {
    this.paused = paused;
    pauseChanged.emit(this);
  }

  /** @internal Its body goes to the game or to another peer, or comes back. */
  transferControl(isGivenAway: boolean): void {
    this.sim.defer(() => {
      if (isGivenAway) this.halt("suspended");
      controlChanged.emit(this);
    });
  }

  /** @internal Call while it is in no simulation's list. */
  changeSimulation(sim: Simulation): void {
    if (sim === this.sim) return;
    if (this.commanders !== null) this.dropCommanders(true);
    this.sim = sim;
    worldChanged.emit(this);
  }

  /** @internal Stops all of its behaviours. */
  halt(reason: StopReason): void {
    this.components.run(this.components.allStock, "halt", reason);
  }

  /** @internal Parents come before their children. */
  everyBehavior(): Lifecycle[] {
    const lives: Lifecycle[] = [];
    for (const root of this.roots) root.withDescendants(lives);
    return lives;
  }

  /** @internal */
  emit(signal: keyof MobSignals, ...args: SignalArgument[]): void {
    this.sim.emit(this, signal, args);
  }

  /** Who owns a request that is made of it now: the behaviour whose hook is running, or null for the game. */
  requester(): Lifecycle | null {
    if (activation !== null) this.noteRequest(activation);
    return activation;
  }

  /** @internal So that it is released when its owner stops. */
  noteRequest(owner: Lifecycle): void {
    owner.hasRequests = true;
    owner.isPlain = false;
    if (owner.mob === this) return;
    (owner.commanded ??= new Set()).add(this);
    (this.commanders ??= new Set()).add(owner);
  }

  /** @internal */
  releaseRequests(owner: Lifecycle): void {
    if (this.commanders?.delete(owner) && this.commanders.size === 0) this.commanders = null;
    this.components.run(this.components.all, "release", owner);
  }

  /** @internal Others may still hold it. From now on they get blank components, which it does not keep. */
  override dispose(): void {
    const { components } = this;
    super.dispose();
    components.run(components.all, "dispose");
    this.blackboard.dispose();
    this.components = NO_COMPONENTS;
    this.roots = [];
    for (const owner of this.commanders ?? []) owner.commanded?.delete(this);
    this.commanders = null;
    for (const name of mobFields.keys()) Reflect.deleteProperty(this, name);
  }

  private attach<Instance extends Component>(type: ComponentType<Instance>): Instance {
    const { components } = this;
    const { key } = type;
    if (!stockComponents.includes(type)) {
      const others = [...stockComponents, ...components.all.map(typeOf)];
      if (key === "" || others.some((other) => other.key === key))
        throw new Error(`a component's key is "${key}"; give its class a static key of its own`);
    }
    const component = new type(this);
    if (this.isDisposed) return component;
    components.add(component);
    noteFirstFields(component);
    if (components.pending !== null && Object.hasOwn(components.pending, key)) {
      fillState(component, components.pending[key]);
      delete components.pending[key];
    }
    // While the mob is being built, there is nothing to configure yet.
    if (this.params !== defaults || !mobFields.has(key))
      components.run([component], "configure", defaults);
    if (component.step !== undefined && this.params !== defaults) thoughtNeeded.emit(this);
    return component;
  }

  /** Ends the requests of other mobs' behaviours that are not running, as when one asked from `canUse`. */
  private dropCommanders(evenRunning: boolean): void {
    for (const owner of this.commanders ?? [])
      if (evenRunning || !owner.running) this.releaseRequests(owner);
  }
}

const NO_COMPONENTS = new Components(() => {});

function defaultParams(): MobParams {
  return (defaults ??= define(Agent).params);
}

/** As its own, ahead of the accessor that stands in for it once the mob is disposed of. */
function setField(mob: Agent, name: string, value: unknown): void {
  Object.defineProperty(mob, name, { value, writable: true, enumerable: true, configurable: true });
}
