import {
  addScaled,
  copy,
  flatDistance,
  flatLength,
  raise,
  resize,
  set,
  subtract,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../../base/math/vec3";
import * as save from "../../../base/schema";
import type { Agent } from "../../../kernel/agent";
import { isWalkable } from "../../../services/navigation/queries";
import { walkerOf } from "../walker";

const CLIMB_SPEED = 4;
const WALKABLE_NORMAL_Y = 0.7;
/** A wall is beside a way that leads into it by no more than this share. */
const BESIDE = 0.5;
/** In metres. */
const TOUCHING = 0.02;

const inward = vec3();
const ahead = vec3();
const from = vec3();
const to = vec3();

/** Deals with what the body bumps into: steps up it, jumps onto it, or feels its way round. */
export class Obstacles {
  /** @internal */
  static readonly saved = save.fields(
    {
      blockedFor: save.duration,
      blockedAt: save.point,
      blockedWay: save.direction,
      brushedAt: save.optional(save.point),
      clearFor: save.duration,
      climbHeight: save.or(save.real, NaN),
      climbStart: save.point,
      climbTime: save.duration,
      side: save.whole(-1, 1),
      sideBlocked: save.duration,
    },
    { unsaved: ["limits"] },
  );

  /** How long it has been feeling its way round one obstacle without getting past. */
  blockedFor = 0;
  private readonly blockedAt = vec3();
  private readonly blockedWay = vec3();
  private clearFor = 0;
  private brushedAt: Vec3 | null = null;

  /** The height being climbed to, or NaN. */
  private climbHeight = NaN;
  private readonly climbStart = vec3();
  private climbTime = 0;
  /** Which way it is following a wall: 1, -1, or 0 when it is not. */
  private side = 0;
  private sideBlocked = 0;

  constructor(
    private readonly mob: Agent,
    private readonly limits: { readonly stepHeight: number; readonly jumpHeight: number },
  ) {}

  get climbing(): boolean {
    return !Number.isNaN(this.climbHeight);
  }

  get detouring(): boolean {
    return this.side !== 0;
  }

  get isNearWall(): boolean {
    return this.brushedAt !== null;
  }

  forget(): void {
    this.climbHeight = NaN;
    this.brushedAt = null;
    this.side = this.blockedFor = 0;
  }

  /** Sliding along a wall loses the contact, so it goes by where it last had that. */
  noteWall(): void {
    const { body, position, radius } = this.mob;
    const { brushedAt } = this;
    if (body.onWall) this.brushedAt = copy(brushedAt ?? vec3(), position);
    else if (brushedAt !== null && flatDistance(position, brushedAt) > radius)
      this.brushedAt = null;
  }

  /** Keeps a dodge out of a wall that is beside its way, and so is no obstacle. True if there is one. */
  slideAlong(velocity: Vec3, way: ReadonlyVec3): boolean {
    const { body, position } = this.mob;
    if (this.brushedAt === null) return false;
    resize(set(inward, -body.wallNormal.x, 0, -body.wallNormal.z), 1);
    const clearance = partInward(subtract(ahead, this.brushedAt, position));
    if (clearance > TOUCHING || partInward(way) > BESIDE) return false;
    addScaled(velocity, velocity, inward, -Math.max(0, partInward(velocity)));
    return true;
  }

  /** Bends a level `velocity` round what is in the way. `lastSpeed` is what the last step made. */
  negotiate(velocity: Vec3, lastSpeed: number, seconds: number): void {
    const speed = flatLength(velocity);
    if (this.blockedFor > 0) this.timeBlockage(seconds);
    if (this.stepUp(velocity)) {
      this.side = 0;
      return;
    }
    if (this.side === 0) {
      if (lastSpeed > 0.5 * speed) return;
      this.side = velocity.z * inward.x - velocity.x * inward.z >= 0 ? 1 : -1;
      this.sideBlocked = 0;
      if (this.blockedFor === 0) {
        this.blockedFor = seconds;
        copy(this.blockedAt, this.mob.position);
        copy(this.blockedWay, inward);
      }
    }
    this.sideBlocked = lastSpeed < 0.3 * speed ? this.sideBlocked + seconds : 0;
    if (this.sideBlocked > 0.25) {
      this.side = -this.side;
      this.sideBlocked = 0;
    }
    // Leaning on the wall keeps the contact that tells where it ends.
    velocity.x = (-inward.z * this.side * 0.95 + inward.x * 0.3) * speed;
    velocity.z = (inward.x * this.side * 0.95 + inward.z * 0.3) * speed;
  }

  /** Gets onto what it is walking into, if that is low enough. False if the way stays blocked. */
  stepUp(velocity: ReadonlyVec3): boolean {
    const { onWall, wallNormal } = this.mob.body;
    resize(set(inward, -wallNormal.x, 0, -wallNormal.z), 1);
    return !onWall || partInward(velocity) <= 0.15 * flatLength(velocity) || this.tryMounting();
  }

  /** The upward speed that holds the body level with the step until its centre is over it. */
  climbSpeed(seconds: number): number {
    const { mob } = this;
    const speed = Math.min(Math.max(0, this.climbHeight - mob.position.y) / seconds, CLIMB_SPEED);
    this.climbTime += seconds;
    const across = flatDistance(mob.position, this.climbStart) > mob.radius;
    const halted = this.climbTime > 0.3 && flatLength(mob.velocity) === 0;
    if (across || halted || this.climbTime > 3) this.climbHeight = NaN;
    return speed;
  }

  private timeBlockage(seconds: number): void {
    const { position, radius } = this.mob;
    const { x, z } = subtract(ahead, position, this.blockedAt);
    const isPast = x * this.blockedWay.x + z * this.blockedWay.z > radius + 0.3;
    this.clearFor = this.detouring ? 0 : this.clearFor + seconds;
    this.blockedFor = isPast || this.clearFor > 0.8 ? 0 : this.blockedFor + seconds;
  }

  private tryMounting(): boolean {
    const { mob, limits } = this;
    const { rays } = mob.sim;
    const { position, body } = mob;
    if (position.y < this.climbHeight - 0.02) return true;
    if (!body.onFloor && !this.climbing && body.waterDepth === 0) return false;
    // A swimmer's feet hang well below the bank that it is climbing onto.
    const highest = Math.max(limits.stepHeight, limits.jumpHeight) + body.waterDepth + 0.05;
    addScaled(ahead, position, inward, mob.radius + 0.08);
    const top = rays.floorAt(ahead, highest, 0, body.collisionMask);
    const rise = top - position.y;
    if (!(rise > 0.01) || rays.hit.normal.y < WALKABLE_NORMAL_Y) return false;
    const clearance = rise + 0.05;
    raise(to, ahead, clearance);
    if (rays.cast(raise(from, position, clearance), to, body.collisionMask)) return false;

    if (rise <= limits.stepHeight + body.waterDepth) {
      this.climbHeight = top + 0.02;
      this.climbTime = 0;
      copy(this.climbStart, position);
      return true;
    }
    addScaled(ahead, ahead, inward, mob.radius).y = top;
    return this.isLedgeOnRoute(rise) && body.leap.launchTo(ahead);
  }

  /** A ledge that the navmesh runs over is meant to be jumped; a crate is not. */
  private isLedgeOnRoute(rise: number): boolean {
    const { position } = this.mob;
    // The mesh slopes over a ledge, so look for it from the top.
    return isWalkable(raise(from, position, rise), ahead, walkerOf(this.mob));
  }
}

function partInward({ x, z }: ReadonlyVec3): number {
  return x * inward.x + z * inward.z;
}
