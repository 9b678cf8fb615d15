import { clamp, ZERO } from "../../base/math/scalar";
import { copy, set, subtract, vec3, type ReadonlyVec3 } from "../../base/math/vec3";
import type { Agent } from "../../kernel/agent";
import { Tier } from "../../services/detail/detail";
import type { ClipChoice } from "./clip_choice";
import type { Clip } from "./clip_library";
import type { Rig } from "./rig";
import type { GaitRole } from "./roles";

/** The time over which jolts in its speed are smoothed out, in seconds. */
const SMOOTHING = 0.08;
/** It starts to walk over this, in m/s, or a quarter of the speed that it wants. It stands again at half of that. */
const WALKING_SPEED = 0.3;
/** Among others, it starts no walk for less than this many metres. A nudge would only flash the clip. */
const SHUFFLE = 0.075;
/** It starts to run this share over the speed between its walk and its run, and stops as far under. */
const RUN_MARGIN = 0.05;
/** Stepping off a kerb is no fall. In seconds. */
const AIR_TIME = 0.15;
/** In m/s. */
const RISING_SPEED = 0.5;
const AIRBORNE_SPEED = 2;
/** Seconds between looks at whether its floor moves. */
const FLOOR_INTERVAL = 0.25;
/** Positions come unevenly over a network, so they are compared over at least this many seconds. */
const TRACKING_TIME = 0.15;

const SLOWEST_RATE = 0.2;
const FASTEST_RATE = 3;
/** Treading water and hovering take some strokes too. */
const STILL_RATE = 0.6;

const AT_REST = vec3();

/** Works out from how a body really moves whether it stands, walks, runs, falls, swims or flies. */
export class Gait {
  role: GaitRole = "idle";
  clip: Clip | null = null;
  rate = 1;
  /** Whether it stands on the first frame of its walk, for want of an idle. */
  isPosed = false;
  /** Smoothed, over its floor. */
  readonly velocity = vec3();

  /** The metres that it has gone without starting to walk. */
  private shuffled = ZERO;
  private airTime = 0;
  private readonly floorVelocity = vec3();
  private sinceFloor = FLOOR_INTERVAL;
  private readonly tracked = vec3(NaN, NaN, NaN);
  private readonly trackedVelocity = vec3();
  private sinceTracked = 0;
  private clipSpeed = 0;
  private readonly runsAt: number;

  constructor(
    private readonly mob: Agent,
    private readonly choice: ClipChoice,
  ) {
    this.runsAt = choice.runningSpeed;
  }

  get isShuffling(): boolean {
    return this.role === "idle" && this.shuffled > 0 && this.mob.moveControl.isJostled;
  }

  private get walksAt(): number {
    const { orders, params } = this.mob;
    const order = orders.current?.state;
    const wanted = params.speed * (order?.travelling === true ? order.speedModifier : 1);
    return Math.min(WALKING_SPEED, wanted / 4 || WALKING_SPEED);
  }

  /** `isAfresh` says that it has not been keeping up, and so has no speed to smooth from. */
  update(seconds: number, rig: Rig, isAfresh: boolean): void {
    const { mob, velocity, floorVelocity } = this;
    if (isAfresh) this.forget();
    const isPuppet = mob.suspended || mob.remote;
    const isCarried = mob.body.isMounted || (mob.body.isShoved && mob.body.onFloor && !isPuppet);
    const real = isCarried ? AT_REST : this.realVelocity(seconds, isPuppet);
    const isStill = real.x === 0 && real.z === 0;
    this.sinceFloor += seconds;
    if (isStill || isPuppet || mob.detail.tier !== Tier.Full) set(floorVelocity, 0, 0, 0);
    else if (this.sinceFloor >= FLOOR_INTERVAL) {
      this.sinceFloor = 0;
      rig.readFloorVelocity(floorVelocity);
    }
    // A far mob keeps this gait for the whole of the stride that it has begun.
    const stride = mob.detail.tier === Tier.Full ? 0 : mob.detail.stride.left;
    const share = isAfresh ? 1 : Math.min(1, Math.max(seconds, stride) / SMOOTHING);
    velocity.x += (real.x - floorVelocity.x - velocity.x) * share;
    velocity.z += (real.z - floorVelocity.z - velocity.z) * share;
    velocity.y = real.y;
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    const role = this.roleOffGround(seconds, speed, isPuppet) ?? this.roleOnGround(seconds, speed);
    if (role !== this.role || this.clip === null) this.take(role);
    this.rate = this.rateAt(speed);
  }

  /** How long it has been going, and where it was, are not known. */
  private forget(): void {
    this.shuffled = SHUFFLE;
    this.sinceTracked = 0;
    set(this.tracked, NaN, NaN, NaN);
    set(this.trackedVelocity, 0, 0, 0);
  }

  private take(role: GaitRole): void {
    this.role = role;
    this.shuffled = 0;
    this.clip = this.choice.clipFor(role);
    this.isPosed = this.clip === null && role === "idle" && this.choice.standingClip !== null;
    this.clip ??= this.choice.standingClip;
    const isOnFoot = role === "walk" || role === "run";
    this.clipSpeed = isOnFoot ? this.choice.speedOf(this.clip, this.mob.params.speed) : 0;
  }

  private rateAt(speed: number): number {
    if (this.isPosed) return 0;
    if (this.clipSpeed > 0) return clamp(speed / this.clipSpeed, SLOWEST_RATE, FASTEST_RATE);
    if (this.role !== "swim" && this.role !== "fly") return 1;
    const effort = Math.hypot(speed, this.velocity.y) / (this.mob.params.speed || 1);
    return clamp(effort, STILL_RATE, FASTEST_RATE);
  }

  private roleOffGround(seconds: number, speed: number, isPuppet: boolean): GaitRole | null {
    const { mob } = this;
    const { body } = mob;
    const rise = this.velocity.y;
    if (body.isMounted || !body.hasShape) return null;
    const depth = isPuppet ? mob.sim.water.depthAt(mob.position) : body.waterDepth;
    if (depth > mob.height / 2) return "swim";
    if (mob.moveControl.isAtHomeInAir && (isPuppet || !body.onFloor || mob.sim.world.isFlat))
      return "fly";
    // Nothing tells of a puppet's floor, but no slope is as steep as a jump, whose top is brief.
    const isInAir = isPuppet ? Math.abs(rise) > Math.max(AIRBORNE_SPEED, speed) : !body.onFloor;
    if (isInAir) this.airTime = isPuppet ? 2 * AIR_TIME : this.airTime + seconds;
    else this.airTime = isPuppet && rise !== 0 ? Math.max(0, this.airTime - seconds / 3) : 0;
    if (this.airTime === 0) return null;
    if (depth > 0 && this.role === "swim") return "swim";
    if (rise > RISING_SPEED && (body.leap.active || rise > AIRBORNE_SPEED || this.role === "jump"))
      return "jump";
    return this.airTime > AIR_TIME || this.role === "jump" ? "fall" : null;
  }

  private roleOnGround(seconds: number, speed: number): GaitRole {
    if (this.role === "idle" && this.shuffles(seconds, speed)) return "idle";
    if (speed < (this.role === "idle" ? this.walksAt : this.walksAt / 2)) return "idle";
    return speed > this.runsAt * (this.role === "run" ? 1 - RUN_MARGIN : 1 + RUN_MARGIN)
      ? "run"
      : "walk";
  }

  /** Counts how far it goes from a stand. True while that may be no more than a nudge. */
  private shuffles(seconds: number, speed: number): boolean {
    const { detail, moveControl } = this.mob;
    // After a long rest, `seconds` is far more than the time for which it has this speed.
    const time = detail.untilSteer > 0 ? Math.min(seconds, detail.untilSteer) : seconds;
    this.shuffled = speed < this.walksAt / 2 ? 0 : this.shuffled + speed * time;
    return moveControl.isJostled && this.shuffled < SHUFFLE;
  }

  private realVelocity(seconds: number, isPuppet: boolean): ReadonlyVec3 {
    const { velocity, params } = this.mob;
    // With `intent_only` its velocity is only what it wants, and a puppet may be given none.
    if (!isPuppet) return params.intentOnly ? this.track(seconds) : velocity;
    const tracked = this.track(seconds);
    return velocity.x === 0 && velocity.y === 0 && velocity.z === 0 ? tracked : velocity;
  }

  /** The velocity of a body that something else moves, from its positions. */
  private track(seconds: number): ReadonlyVec3 {
    const { tracked, trackedVelocity: out } = this;
    const { position, detail } = this.mob;
    this.sinceTracked += seconds;
    const hasMoved =
      position.x !== tracked.x || position.y !== tracked.y || position.z !== tracked.z;
    // A far body is read less often.
    const wait = hasMoved ? TRACKING_TIME : 2 * TRACKING_TIME * (1 + detail.tier);
    if (this.sinceTracked >= wait) {
      const { x, y, z } = subtract(out, position, Number.isNaN(tracked.x) ? position : tracked);
      set(out, x / this.sinceTracked, y / this.sinceTracked, z / this.sinceTracked);
      copy(tracked, position);
      this.sinceTracked = 0;
    }
    return out;
  }
}
