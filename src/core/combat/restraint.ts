import type { Lifecycle } from "../behavior/lifecycle";
import { copy, flatDistance, vec3 } from "../math/vec3";
import type { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";

/** A victim that turns up further off than this was moved by the game, and is let go. */
const TELEPORT_DISTANCE = 2;

/** A mob's hold on a victim, who is kept on the spot for as long as it lasts. */
export class Restraint {
  readonly state = { victim: null as Entity | null, spot: vec3(), owner: null as Lifecycle | null };

  constructor(private readonly mob: Agent) {}

  get holding(): boolean {
    return this.state.victim !== null;
  }

  /** False if someone else has hold of the victim. */
  seize(victim: Entity): boolean {
    if (victim.heldBy !== null) return false;
    this.state.victim = victim;
    this.state.owner = this.mob.requester();
    copy(this.state.spot, victim.position);
    victim.heldBy = this.mob;
    this.mob.emit("restraint_started", victim);
    return true;
  }

  letGo(): void {
    const { victim } = this.state;
    if (victim === null) return;
    victim.heldBy = this.state.victim = this.state.owner = null;
    this.mob.emit("restraint_ended", victim);
  }

  release(owner: Lifecycle): void {
    if (this.state.owner === owner) this.letGo();
  }

  step(): void {
    const { victim, spot } = this.state;
    if (victim === null) return;
    const strayed = flatDistance(victim.position, spot);
    if (!victim.alive || strayed > TELEPORT_DISTANCE) return this.letGo();
    victim.heldBy = this.mob;
    if (strayed < 1e-3) return;
    victim.position.x = spot.x;
    victim.position.z = spot.z;
    this.mob.sim.world.placeBody(victim);
  }
}
