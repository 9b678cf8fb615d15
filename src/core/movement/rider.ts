import { copy, set } from "../math/vec3";
import { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";

/** Sitting on a vehicle. A rider goes where its seat goes, and can still look and fight. */
export class Rider {
  readonly state = { seat: null as Entity | null };

  constructor(private readonly mob: Agent) {}

  get mounted(): boolean {
    return this.state.seat?.present === true;
  }

  mount(seat: Entity): void {
    if (seat === this.mob) return this.mob.report("mount() was ignored: a mob cannot ride itself.");
    // A marker is not something to walk round or shoot.
    if (!(seat instanceof Agent) && !this.mob.regard.isPerson(seat)) seat.takesRoom = false;
    this.state.seat = seat;
  }

  dismount(): void {
    this.state.seat = null;
    this.mob.moveControl.forgetRoute();
  }

  step(): void {
    this.mob.body.slider.active = false;
    const { mob } = this;
    const { seat } = this.state;
    if (seat === null) return;
    const order = mob.orders.update();
    if (order !== null) mob.orders.finish(order, "unreachable");
    if (!mob.lookControl.state.active) mob.yaw = seat.yaw;
    set(mob.position, seat.position.x, seat.position.y + seat.originHeight, seat.position.z);
    copy(mob.velocity, seat.velocity);
    mob.body.onFloor = mob.body.onWall = false;
    mob.sim.world.placeBody(mob);
  }
}
