import { TICKS_PER_SECOND } from "../../../base/clock";
import {
  angleBetween,
  DEGREES,
  directionOf,
  pitchToward,
  turnToward,
  yawToward,
} from "../../../base/math/angles";
import { approach, clamp } from "../../../base/math/scalar";
import {
  distance,
  flatDistance,
  flatLength,
  lerp,
  raise,
  set,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../../base/math/vec3";
import * as save from "../../../base/schema";
import type { Shape } from "../../../base/schema/shape";
import { bool, float } from "../../../declaration/params";
import type { MoveOrder } from "../move_order";
import { VolumeMoveControl } from "./volume_move_control";

/** The `inWaterSpeedModifier` at which a swimmer cruises at exactly the mob's speed. */
const NOMINAL_THRUST = 0.02;
const ACCELERATION = 8;
const PITCH_SPEED = 150 * DEGREES;
const SINK_SPEED = 0.5;

const centre = vec3();
const probe = vec3();
const forward = vec3();

export class SmoothSwimmingMoveControl extends VolumeMoveControl.with({
  maxTurnX: float(85, {
    min: 0,
    max: 90,
    unit: "°",
    help: "The steepest that it dives or climbs.",
  }),
  maxTurnY: float(10, { min: 0.1, max: 180, unit: "°", help: "How far it turns in one tick." }),
  inWaterSpeedModifier: float(NOMINAL_THRUST, {
    min: 0,
    help: "Its thrust in water. At 0.02 it cruises at the mob's speed.",
  }),
  outsideWaterSpeedModifier: float(0.1, { min: 0, help: "Multiplies its speed when stranded." }),
  applyGravity: bool(true, {
    help: "Whether buoyancy holds it up in water. If not, it sinks at rest.",
  }),
}) {
  static override help = "Swims in curves inside a WaterVolume, nose first.";
  /** @internal */
  static override readonly saved: Shape = save.fields({
    volume: save.inline("", VolumeMoveControl.saved),
    speed: save.speed,
  });

  private speed = 0;

  override isOpen(from: ReadonlyVec3, to: ReadonlyVec3): boolean {
    const samples = Math.ceil(distance(from, to) / 0.75);
    for (let i = 1; i <= samples; i++) {
      const depth = this.mob.sim.water.depthAt(lerp(probe, from, to, i / samples));
      if (depth < (i === samples ? this.mob.height / 2 - 0.01 : 0.01)) return false;
    }
    return super.isOpen(from, to);
  }

  override step(seconds: number): void {
    const leaping = this.mob.body.leap.active;
    super.step(seconds);
    if (!leaping) return;
    const { velocity, body } = this.mob;
    this.speed = flatLength(velocity);
    const limit = this.params.maxTurnX * DEGREES;
    const arc = clamp(Math.atan2(velocity.y, this.speed), -limit, limit);
    body.state.pitch = approach(body.state.pitch, arc, 4 * PITCH_SPEED * seconds);
  }

  protected override confine(point: Vec3): void {
    const { sim, height } = this.mob;
    for (let drop = 0; drop <= 3; drop += 0.5) {
      const depth = sim.water.depthAt(raise(probe, point, -drop));
      if (depth === 0) continue;
      point.y = Math.min(point.y, probe.y + depth - height / 2);
      return;
    }
  }

  protected override steer(order: MoveOrder | null, seconds: number): void {
    const { mob, params } = this;
    const { velocity, body } = mob;
    if (body.waterDepth < mob.height / 4) return this.flounder(order, seconds);

    const thrust = params.inWaterSpeedModifier / NOMINAL_THRUST;
    const topSpeed = mob.speed * (order?.state.speedModifier ?? 0) * thrust;
    const swimming = this.navigate(order, topSpeed, seconds);
    if (!swimming) body.state.pitch = approach(body.state.pitch, 0, PITCH_SPEED * seconds);
    const wantedSpeed = swimming ? Math.min(topSpeed, this.turn(seconds)) : 0;
    this.speed = approach(
      this.speed,
      wantedSpeed,
      ACCELERATION * seconds * (wantedSpeed < this.speed ? 3 : 1),
    );

    directionOf(forward, mob.yaw, body.state.pitch);
    const sinking = !swimming && (!params.applyGravity || mob.dead) ? SINK_SPEED : 0;
    // Only a leap takes it through the surface.
    const ceiling = Math.max((body.waterDepth - mob.height) / seconds, -1);
    const rise = Math.min(forward.y * this.speed - sinking, ceiling);
    // What is left of a dive into the water wears off rather than stopping dead.
    const plunge = Math.min(rise, velocity.y + 3 * ACCELERATION * seconds);
    set(velocity, forward.x * this.speed, plunge, forward.z * this.speed);
    this.stayInWater(seconds);
  }

  /** Turns toward the waypoint, and returns the fastest speed at which the turn can be made. */
  private turn(seconds: number): number {
    const { mob, params, waypoint } = this;
    const { state } = mob.body;
    mob.centre(centre);
    const yaw = flatDistance(centre, waypoint) > 0.05 ? yawToward(centre, waypoint) : mob.yaw;
    const limit = params.maxTurnX * DEGREES;
    const pitch = clamp(pitchToward(centre, waypoint), -limit, limit);
    mob.yaw = turnToward(mob.yaw, yaw, this.yawSpeed * seconds);
    state.pitch = approach(state.pitch, pitch, PITCH_SPEED * seconds);

    const yawError = Math.abs(angleBetween(mob.yaw, yaw)) * Math.cos(pitch);
    const secondsToAim = Math.max(
      yawError / this.yawSpeed,
      Math.abs(pitch - state.pitch) / PITCH_SPEED,
    );
    const withoutOrbiting = (0.3 * Math.min(this.waypointDistance, 3)) / (secondsToAim + 0.01);
    return Math.min(withoutOrbiting, Math.sqrt(2 * ACCELERATION * this.remaining) + 0.2);
  }

  /** A volume need not be walled in, so its sides must stop the swimmer too. */
  private stayInWater(seconds: number): void {
    const { position, velocity, sim } = this.mob;
    set(probe, position.x + velocity.x * seconds, position.y, position.z + velocity.z * seconds);
    if (sim.water.depthAt(probe) === 0) velocity.x = velocity.z = 0;
    set(probe, position.x, position.y + velocity.y * seconds, position.z);
    if (velocity.y < 0 && sim.water.depthAt(probe) === 0) velocity.y = 0;
  }

  /** Out of water it can only fall, and drag itself straight toward where it wants to be. */
  private flounder(order: MoveOrder | null, seconds: number): void {
    const { mob } = this;
    this.fall(seconds);
    this.speed = 0;
    mob.body.state.pitch = approach(mob.body.state.pitch, 0, PITCH_SPEED * seconds);
    if (order === null || !mob.body.onFloor) return;
    const { destination, speedModifier, stopDistance } = order.state;
    if (flatDistance(mob.position, destination) <= stopDistance + mob.radius) {
      return mob.orders.finish(
        order,
        Math.abs(destination.y - mob.position.y) < 1 ? "arrived" : "unreachable",
      );
    }
    const bearing = yawToward(mob.position, destination);
    if (mob.body.onWall && Math.abs(angleBetween(mob.yaw, bearing)) < 0.01) {
      return mob.orders.finish(order, "stuck");
    }
    mob.yaw = turnToward(mob.yaw, bearing, this.yawSpeed * seconds);
    const speed = mob.speed * speedModifier * this.params.outsideWaterSpeedModifier;
    directionOf(forward, mob.yaw);
    set(mob.velocity, forward.x * speed, 0, forward.z * speed);
  }

  private get yawSpeed(): number {
    return this.params.maxTurnY * DEGREES * TICKS_PER_SECOND;
  }
}
