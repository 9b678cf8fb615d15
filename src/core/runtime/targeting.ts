import type { Lifecycle } from "../behavior/lifecycle";
import type { Agent } from "./agent";
import type { Entity } from "./entity";

/** Whom a mob is after. The game's choice outranks a behaviour's. */
export class Targeting {
  readonly state = {
    pinned: null as Entity | null,
    chosen: null as Entity | null,
    owner: null as Lifecycle | null,
  };
  /** While it is set, it stands in for the target, so that a candidate can be scored. */
  supposed: Entity | null | undefined;
  private announced: Entity | null = null;

  constructor(private readonly mob: Agent) {}

  get target(): Entity | null {
    if (this.supposed !== undefined) return this.supposed;
    const { pinned, chosen } = this.state;
    return pinned?.alive ? pinned : chosen?.alive ? chosen : null;
  }

  /** Whether the game chose the target. */
  get pinned(): boolean {
    return this.state.pinned?.alive === true;
  }

  set(target: Entity | null): void {
    const { mob, state } = this;
    if (target !== null) mob.memory.note(target);
    if (mob.acting === null) {
      state.pinned = target;
      if (target === null) state.chosen = null;
      this.update();
    } else {
      state.chosen = target;
      state.owner = mob.requester();
    }
  }

  release(owner: Lifecycle): void {
    if (this.state.owner === owner) this.state.chosen = this.state.owner = null;
  }

  /** Keeps the choice of behaviours that were all stopped, until one chooses again or it is forgotten. */
  carryOver(chosen: Entity | null): void {
    this.state.chosen = chosen;
    this.state.owner = null;
  }

  /** Forgets the dead and signals the net change, so a hand-over within a tick is silent. */
  update(): void {
    const { state } = this;
    const { chosen } = state;
    if (state.pinned?.alive === false) state.pinned = null;
    if (chosen !== null && (!chosen.alive || (state.owner === null && this.hasLapsed(chosen))))
      state.chosen = null;
    if (this.target === this.announced) return;
    this.announced = this.target;
    this.mob.emit("target_changed", this.announced);
  }

  private hasLapsed(target: Entity): boolean {
    return this.mob.memory.ageOf(target) === Infinity || !this.mob.regard.mayTarget(target);
  }
}
