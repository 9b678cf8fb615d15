import type { Lifecycle } from "../behavior/lifecycle";
import type { Agent } from "../runtime/agent";
import { TICK } from "../runtime/clock";

/** Requests to jump or to swim upward. The move control carries them out. */
export class JumpControl {
  readonly state = { wantedUntil: -1, owner: null as Lifecycle | null };

  constructor(private readonly mob: Agent) {}

  /** Jumps once from the floor. In water, keeps the head up for as long as it is asked each tick. */
  jump(): void {
    this.state.wantedUntil = this.mob.clock.elapsed + 1.5 * TICK * this.mob.clock.span;
    this.state.owner = this.mob.requester();
  }

  get wanted(): boolean {
    return this.mob.clock.elapsed <= this.state.wantedUntil && this.mob.clock.elapsed > 0;
  }

  release(owner: Lifecycle): void {
    if (this.state.owner !== owner) return;
    this.state.wantedUntil = -1;
    this.state.owner = null;
  }
}
