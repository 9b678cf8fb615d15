import type { Entity } from "../../base/entity";
import { BOUNDS_TEXT, FASTEST, isInBounds, limit } from "../../base/math/limits";
import { clamp, ZERO } from "../../base/math/scalar";
import {
  addScaled,
  copy,
  flatLength,
  length,
  set,
  vec3,
  type ReadonlyVec3,
} from "../../base/math/vec3";
import * as save from "../../base/schema";
import type { Lifecycle } from "../../kernel/behavior/lifecycle";
import { Component, type Fact } from "../../kernel/component";
import { Leases } from "../../kernel/leases";
import { newDash, type Dash } from "./dash";
import { FallWatch } from "./fall_watch";
import { Leap } from "./leap";

const SHOVE_DECAY = 12;
const SHOVE_DECAY_IN_AIR = 1;

const pull = vec3();

/** A mob's dealings with physics: what it touches, and motion that it did not choose. */
export class Body extends Component {
  static override section = "Body";
  /** @internal */
  static readonly saved = {
    body: save.group<Body>(
      {
        ...save.inState({ pitch: save.real, shove: save.velocity, drift: save.velocity }),
        onFloor: save.flag,
        onWall: save.flag,
        wallNormal: save.direction,
        heading: save.direction,
        squeeze: save.share,
        waterDepth: save.size,
        hasMoved: save.flag,
      },
      { unsaved: ["hasShape", "collisionMask", "seat", "isDropping", "fallWatch"] },
    ),
    leap: Leap.saved,
    dash: save.at(
      "dashes",
      Leases.saved<Dash>({ active: save.flag, bearing: save.real, speedModifier: save.speed }, [
        "active",
      ]),
    ),
  };

  override readonly state = {
    /** Positive is nose up. Only the model is pitched, never the collision shape. */
    pitch: 0,
    shove: vec3(),
    /** The speed that a sideways gravity has given it since it left the floor. */
    drift: vec3(),
  };
  /** @internal */
  readonly leap = new Leap(this.mob);
  /** @internal A dash outranks a request to go somewhere. */
  readonly dashes = new Leases(this.mob, newDash);

  /** @internal */
  readonly fallWatch = new FallWatch(this.mob);
  /** @internal What it rides. */
  seat: Entity | null = null;

  /** Set by the host. */
  hasShape = true;
  collisionMask = 1;
  onFloor = false;
  onWall = false;
  readonly wallNormal = vec3();
  /** The level direction that its path takes, or zero at rest. Neighbours read it to make way. */
  readonly heading = vec3();
  /** From 0 to 1, how far it has drawn in its shoulders to get through a crowd. */
  squeeze = ZERO;
  /** How far its feet are under water. */
  waterDepth = ZERO;

  /** @internal Whether a flyer lets itself fall in this step. */
  isDropping = false;

  private hasMoved = false;

  /** The sideways part takes over from walking until it wears off. The upward part is added. */
  push(velocity: ReadonlyVec3): void {
    if (length(velocity) > FASTEST)
      this.mob.report(`it was pushed at over ${FASTEST} m/s, and goes at that. Push it less hard.`);
    const { x, y, z } = limit(copy(pull, velocity), FASTEST);
    set(this.state.shove, x, 0, z);
    this.mob.velocity.y += y;
    this.mob.sim.schedule.interrupt(this.mob);
    if (velocity.y > 0) this.onFloor = false;
  }

  /** For the host, once it has moved the body and set the contacts. */
  arriveAt(position: ReadonlyVec3, seconds: number): void {
    const { velocity } = this.mob;
    const intended = velocity.y;
    this.mob.observe(position, seconds);
    // Being lifted out of a floor or over an edge must not turn into a jump.
    velocity.y = this.onFloor ? 0 : clamp(velocity.y, Math.min(intended, 0), Math.max(intended, 0));
  }

  /** @internal For the host, once the mob has a new size, which has put its feet `lowered` metres down. */
  noteResize(lowered: number): void {
    if (lowered === 0) return;
    this.mob.sim.schedule.interrupt(this.mob);
    this.mob.position.y -= lowered;
    // It is now in the floor or over it.
    this.hasMoved = this.onFloor = false;
  }

  /** The downward part of what pulls on it here, in m/s². It asks the engine, so read it only to fall or jump. */
  get gravity(): number {
    return -this.mob.sim.world.gravityOn(this.mob, pull).y;
  }

  get isMounted(): boolean {
    return this.seat !== null && this.seat.present && !this.mob.isApartFrom(this.seat);
  }

  /** @internal */
  override release(owner: Lifecycle | null): void {
    this.dashes.release(owner);
  }

  /** @internal */
  override beforeLoad(): void {
    this.mob.sim.schedule.interrupt(this.mob);
  }

  /** @internal */
  override facts(): Fact[] {
    return [["speed", `${length(this.mob.velocity).toFixed(1)} m/s`]];
  }

  get isShoved(): boolean {
    const { shove } = this.state;
    return shove.x !== 0 || shove.z !== 0;
  }

  /** Whether it is plainly walking or standing on the navmesh, which needs the least attention. */
  get isSureFooted(): boolean {
    const { mob } = this;
    return (
      this.onFloor &&
      this.hasMoved &&
      !mob.params.intentOnly &&
      mob.heldBy === null &&
      this.seat === null &&
      mob.velocity.y === 0 &&
      this.waterDepth === 0 &&
      !this.isShoved &&
      !this.leap.active &&
      this.dashes.top === null &&
      mob.moveControl.keepsToNavmesh
    );
  }

  /** @internal */
  move(seconds: number): void {
    const { mob } = this;
    if (!isInBounds(mob.position))
      return mob.report(
        `it is held still, as it is over ${BOUNDS_TEXT} from the origin. Put it nearer.`,
      );
    if (!this.hasMoved) this.climbOutOfFloor();
    this.hasMoved = true;
    if (this.isShoved) this.carryShove(seconds);
    this.carryDrift(seconds);
    limit(mob.velocity, FASTEST);
    mob.sim.world.moveBody(mob, seconds);
    const isOverWater = mob.sim.world.isFlat && mob.moveControl.isAtHomeInAir;
    this.waterDepth = isOverWater ? 0 : mob.sim.water.depthAt(mob.position);
    if (this.waterDepth > 0) mob.health.state.burning = false;
    if (this.leap.active) this.leap.checkLanding();
    this.fallWatch.update();
  }

  /** A new shape is centred on its node, so a mob put at floor level starts half buried. */
  private climbOutOfFloor(): void {
    const { position, height, sim } = this.mob;
    const floor = sim.rays.floorAt(position, 0.6 * height, -0.05, this.collisionMask);
    if (Number.isNaN(floor) || sim.rays.hit.normal.y <= 0) return;
    position.y = floor + 0.01;
    sim.world.placeBody(this.mob);
  }

  private carryShove(seconds: number): void {
    const { shove } = this.state;
    const { velocity } = this.mob;
    set(velocity, shove.x, velocity.y, shove.z);
    const decay = this.onFloor || this.waterDepth > 0 ? SHOVE_DECAY : this.airDecay;
    const kept = Math.max(0, 1 - (decay * seconds) / flatLength(shove));
    set(shove, shove.x * kept, 0, shove.z * kept);
  }

  /** As with a plain body, gravity carries it sideways only through the air. */
  private carryDrift(seconds: number): void {
    const { mob, wallNormal } = this;
    const { drift } = this.state;
    const { isDropping } = this;
    this.isDropping = false;
    const isHeldUp = this.onFloor || this.waterDepth > 0 || mob.heldBy !== null;
    if (isHeldUp || this.leap.active || (mob.moveControl.isAtHomeInAir && !isDropping)) {
      drift.x = drift.z = 0;
      return;
    }
    addScaled(drift, drift, mob.sim.world.gravityOn(mob, pull), seconds);
    const intoWall = this.onWall ? drift.x * wallNormal.x + drift.z * wallNormal.z : 0;
    if (intoWall < 0) addScaled(drift, drift, wallNormal, -intoWall);
    drift.y = 0;
    addScaled(mob.velocity, mob.velocity, drift, 1);
  }

  private get airDecay(): number {
    return this.mob.moveControl.isAtHomeInAir ? SHOVE_DECAY : SHOVE_DECAY_IN_AIR;
  }
}
