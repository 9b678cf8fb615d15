import type { Behavior } from "../kernel/behavior/behavior";
import { Decider } from "../kernel/behavior/decider";
import type { Lifecycle } from "../kernel/behavior/lifecycle";
import { Status } from "../kernel/behavior/status";

export interface Transition {
  /** The states that it leaves. Any state if left out. */
  readonly from?: readonly string[];
  readonly to: string;
  /** `finished` tells whether the current state has ended by itself. */
  readonly when: (finished: boolean) => boolean;
  /** What `explain()` says of it. */
  readonly because: string;
}

/**
 * Runs one state at a time, beginning with the first added. Each tick it takes the first transition
 * that applies and whose state can start. A finished state that none leaves is run again.
 */
export class StateMachine extends Decider {
  override state = { current: "" };
  private readonly states = new Map<string, Lifecycle>();
  private readonly transitions: Transition[] = [];

  addState(name: string, behavior: Behavior): void {
    if (this.states.has(name)) throw new Error(`There are two states named ${name}`);
    this.states.set(name, this.adopt(behavior, name));
  }

  /** Earlier transitions outrank later ones. Add the states first. */
  addTransition(transition: Transition): void {
    for (const name of [transition.to, ...(transition.from ?? [])]) {
      if (!this.states.has(name)) throw new Error(`There is no state named ${name}; add it first`);
    }
    this.transitions.push(transition);
  }

  override start(): void {
    this.state.current = "";
  }

  override tick(): Status {
    const current = this.states.get(this.state.current) ?? this.life.children.at(0);
    if (current === undefined) return this.fail("it has no states");
    const entering = this.state.current !== current.name;
    this.state.current = current.name;
    if (current.running && !current.mayContinue()) current.stop("cannot_continue");

    const next = this.takeTransition(current, !entering && !current.running);
    if (next === null && !current.running && current.mayStart()) {
      current.start(entering ? "it is the first state" : "no transition applies");
    }
    (next ?? current).tick();
    return Status.Running;
  }

  override dispose(): void {
    this.transitions.length = 0;
  }

  private takeTransition(current: Lifecycle, finished: boolean): Lifecycle | null {
    for (let i = 0; i < this.transitions.length; i++) {
      const { from, to, when, because } = this.transitions[i];
      if (from?.includes(current.name) === false || !when(finished)) continue;
      const next = this.states.get(to) as Lifecycle;
      // A state whose own transition still applies outranks the rest.
      if (next === current) return null;
      if (!next.mayStart()) continue;
      current.passOver("left for {0}: {1}", to, because);
      current.stop("interrupted");
      this.state.current = to;
      next.start("{0}", because);
      return next;
    }
    return null;
  }
}
