import { DEGREES, turnToward, yawOf } from "../../../base/math/angles";
import { approach } from "../../../base/math/scalar";
import {
  addScaled,
  flatLength,
  length,
  resize,
  set,
  subtract,
  vec3,
  type ReadonlyVec3,
} from "../../../base/math/vec3";
import { bool, float, metres } from "../../../declaration/params";
import type { MoveOrder } from "../move_order";
import { VolumeMoveControl } from "./volume_move_control";

const STEEPEST_PITCH = 35 * DEGREES;

const wanted = vec3();
const change = vec3();

export class FlyingMoveControl extends VolumeMoveControl.with({
  acceleration: float(14, { min: 0.1, unit: "m/s²", help: "How fast its velocity changes." }),
  turnSpeed: float(360, { min: 1, unit: "°/s", help: "How fast its body turns to face its way." }),
  hovers: bool(true, { help: "Whether it stays in the air when it has nowhere to go." }),
  minAltitude: metres(1, "The lowest above the ground that it wanders."),
  maxAltitude: metres(6, "The highest above the ground that it wanders."),
}) {
  static override help = "Flies round obstacles, with no need of a navmesh.";

  override get isAtHomeInAir(): boolean {
    return !this.mob.dead;
  }

  protected override isHabitable(point: ReadonlyVec3): boolean {
    const { sim, body, position } = this.mob;
    const { minAltitude, maxAltitude } = this.params;
    if (sim.water.depthAt(point) > 0) return false;
    const altitude = point.y - sim.rays.floorAt(point, 0, 100, body.collisionMask);
    // One that is too high already works its way down.
    return altitude >= minAltitude && (altitude <= maxAltitude || point.y < position.y);
  }

  protected override steer(order: MoveOrder | null, seconds: number): void {
    const { mob, params } = this;
    const { velocity, body } = mob;
    const topSpeed = mob.speed * (order?.state.speedModifier ?? 0);
    const flying = this.navigate(order, topSpeed, seconds);
    if (mob.dead || (!params.hovers && order === null)) return this.fall(seconds);

    set(wanted, 0, 0, 0);
    if (flying) {
      const toStop = Math.sqrt(params.acceleration * this.remaining) + 0.1;
      const toTurn = Math.sqrt(params.acceleration * this.waypointDistance) + 1;
      subtract(wanted, this.waypoint, mob.centre(wanted));
      resize(wanted, Math.min(topSpeed, toStop, toTurn));
    }
    subtract(change, wanted, velocity);
    const share = Math.min(1, (params.acceleration * seconds) / (length(change) || 1));
    addScaled(velocity, velocity, change, share);

    const turn = params.turnSpeed * DEGREES * seconds;
    if (flying && flatLength(velocity) > 0.1) mob.yaw = turnToward(mob.yaw, yawOf(velocity), turn);
    const climb = velocity.y / Math.max(mob.speed, length(velocity), 0.1);
    body.state.pitch = approach(body.state.pitch, climb * STEEPEST_PITCH, turn);
  }
}
