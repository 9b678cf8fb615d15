import type { Lifecycle } from "../behavior/lifecycle";
import { copy, distance, vec3, type ReadonlyVec3 } from "../math/vec3";
import { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";

/** A mob that is further than this from the spot it is making for loses its right to it. */
const FURTHEST_CLAIM = 30;

const nearby: Entity[] = [];

/** The one thing or spot that a mob has reserved. It lapses with the behaviour that claimed it. */
export class Claim {
  readonly state = { owner: null as Lifecycle | null, thing: null as Entity | null, spot: vec3() };

  constructor(private readonly mob: Agent) {}

  get thing(): Entity | null {
    return this.state.thing;
  }

  take(spot: ReadonlyVec3, thing: Entity | null = null): void {
    this.state.owner = this.mob.requester();
    this.state.thing = thing;
    copy(this.state.spot, spot);
    this.enlist();
  }

  /** @internal Keeps the mob among the simulation's claimants for as long as it has a thing. */
  enlist(): void {
    const { claimants } = this.mob.sim;
    const index = claimants.indexOf(this.mob);
    if (this.thing !== null && index < 0) claimants.push(this.mob);
    else if (this.thing === null && index >= 0) claimants.splice(index, 1);
  }

  release(owner: Lifecycle): void {
    if (this.state.owner !== owner) return;
    this.state.owner = this.state.thing = null;
    this.enlist();
  }

  /** Whether another mob has reserved a thing. */
  isTaken(thing: Entity): boolean {
    const { claimants } = this.mob.sim;
    for (let i = 0; i < claimants.length; i++) {
      const other = claimants[i];
      if (other.claim.thing === thing && other !== this.mob && other.present) return true;
    }
    return false;
  }

  /** Whether another mob has reserved a spot too near to leave room. */
  isSpotTaken(spot: ReadonlyVec3): boolean {
    const { mob } = this;
    for (let i = mob.sim.grid.near(spot, FURTHEST_CLAIM, nearby) - 1; i >= 0; i--) {
      const other = nearby[i];
      if (other === mob || !(other instanceof Agent)) continue;
      const room = mob.radius + other.radius + 0.3;
      const { cover, hideout, firingSpot } = other.abilities.state;
      const claim = other.claim.state;
      if (cover && Math.min(distance(hideout, spot), distance(firingSpot, spot)) < room)
        return true;
      if (claim.owner !== null && claim.thing === null && distance(claim.spot, spot) < room)
        return true;
    }
    return false;
  }
}
