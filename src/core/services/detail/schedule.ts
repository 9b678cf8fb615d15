import type { Agent } from "../../kernel/agent";
import type { Simulation } from "../../kernel/simulation";

/**
 * Knows which mobs a step can pass over without reading anything of theirs, as most of a crowd's
 * cost is waiting for memory. A mob is credited with the steps that it sat out when it is next looked at.
 */
export class Schedule {
  /** By place in the simulation's list of mobs, the first step in which one may be due. */
  readonly nextLook: number[] = [];
  steps = 0;
  /** The length of every step that has yet to be credited. */
  private seconds = 0;

  private readonly agents: readonly Agent[];

  constructor(sim: Simulation) {
    this.agents = sim.agents;
  }

  advance(seconds: number): void {
    if (seconds !== this.seconds) {
      this.creditAll();
      this.lookAtAll();
      this.seconds = seconds;
    }
    this.steps++;
  }

  /** Call when the list of mobs has changed. */
  lookAtAll(): void {
    const { agents, nextLook } = this;
    while (nextLook.length < agents.length) nextLook.push(0);
    nextLook.fill(0);
  }

  lookAt(mob: Agent): void {
    this.nextLook[mob.detail.place] = 0;
  }

  /** Has a mob think and move on the next step, whatever its tier. */
  wake(mob: Agent): void {
    mob.detail.woken = true;
    this.lookAt(mob);
  }

  /** Brings a mob's `owed` up to date. Call before its `paused` changes. */
  credit({ detail, paused }: Agent): void {
    // One at a time, so that the rounding does not depend on when this is called.
    if (!paused) for (let n = detail.creditedTo; n < this.steps; n++) detail.owed += this.seconds;
    detail.creditedTo = this.steps;
  }

  creditAll(): void {
    for (let i = 0; i < this.agents.length; i++) this.credit(this.agents[i]);
  }
}
