import type { Entries } from "../base/schema/shape";
import type { Agent, MobParams } from "./agent";
import type { Lifecycle } from "./behavior/lifecycle";
import type { StopReason } from "./behavior/status";
import type { Part } from "./part";

/** One line in the debugger. */
export type Fact = readonly [name: string, value: string];

export interface ComponentType<Instance extends Component = Component> {
  new (mob: Agent): Instance;
  readonly key: string;
  readonly section: string;
  /** @internal By key in a mob's save. With none, its `state` is saved as plain data. */
  readonly saved?: Entries<never>;
  /** @internal Whether these parameters call for it. Otherwise a mob gets it on first use. */
  isNeededBy?(params: MobParams): boolean;
}

/**
 * One thing that a mob has, such as a sense. A mob gets it on first use, and calls the hooks that it defines.
 * Its constructor changes nothing, since saves and the debugger also make blank ones.
 */
export class Component {
  /** What saves and messages call it. */
  static key = "";
  /** The debugger's heading for its facts. */
  static section = "Senses";

  /** All that changes, as plain values and entities. It is saved. */
  declare state?: object;

  constructor(protected readonly mob: Agent) {}

  /** Once it is attached, and whenever the mob's parameters have changed. */
  configure?(before: MobParams): void;
  /** Twenty times a second at full detail, before the behaviours. */
  tick?(): void;
  /** Once a second while the mob lives. */
  takeTurn?(): void;
  /** @internal Runs the behaviours. */
  decide?(): void;
  /** @internal */
  afterTick?(): void;
  /** After the mob has moved. */
  step?(seconds: number): void;
  /** @internal Whether its `step` has nothing to do for as long as the mob keeps its course. */
  canSkipSteps?(): boolean;
  /** @internal The channels that no behaviour may hold just now. */
  blockedChannels?(): number;
  /** Ends whatever a behaviour that has stopped asked of it. */
  release?(owner: Lifecycle): void;
  /** @internal All of the mob's behaviours are being stopped. */
  halt?(reason: StopReason): void;
  /** @internal Ends what a save is about to replace. */
  beforeLoad?(): void;
  /** @internal The users' parts that it holds, whose states are saved, each with its place. */
  parts?(): (readonly [place: string, part: Part])[];
  /** The mob is gone for good. */
  dispose?(): void;
  /** Lines for the debugger. It reads stored state only, so that looking changes nothing. */
  facts?(): Fact[];
}
