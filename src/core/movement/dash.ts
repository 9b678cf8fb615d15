import type { Lifecycle } from "../behavior/lifecycle";

/** A request to rush in a straight line, which outranks a request to go somewhere. */
export class Dash {
  readonly state = { active: false, owner: null as Lifecycle | null, bearing: 0, speedModifier: 1 };

  release(owner: Lifecycle | null): void {
    if (this.state.owner !== owner) return;
    this.state.active = false;
    this.state.owner = null;
  }
}
