import type { Entity } from "../../base/entity";
import { describeError } from "../../base/errors";
import { FASTEST } from "../../base/math/limits";
import { clamp } from "../../base/math/scalar";
import { isFiniteVec3, set, vec3, type ReadonlyVec3, type Vec3 } from "../../base/math/vec3";
import { unmetRange } from "../../declaration/validate";
import { activation } from "../../kernel/behavior/lifecycle";
import { believedPoint } from "../../kernel/belief";
import { Part } from "../../kernel/part";
import type { MoveOptions, MoveOrder, MoveOutcome } from "./move_order";
import { problemOf } from "./setbacks";

export type SpotFilter = (spot: ReadonlyVec3) => boolean;

const NEAR_ENOUGH = 0.05;

const checked = vec3();

/**
 * Turns requests to go somewhere into a velocity. A request belongs to whoever made it and lasts
 * until it is replaced, finished or stopped. This base class only stands and falls.
 */
export class MoveControl extends Part {
  static readonly abstract = true;
  static override help = "How a mob travels. Pick one of its subtypes.";

  /** How the caller's own request ended, or null while it is under way or if there is none. */
  get outcome(): MoveOutcome | null {
    return this.mob.orders.own?.state.outcome ?? null;
  }

  /** Why the caller's own request did not arrive, such as "stuck, as something is in the way". Empty otherwise. */
  get problem(): string {
    const { own } = this.mob.orders;
    return own === null ? "" : problemOf(own);
  }

  /** Whether the caller's own request ended as "stuck" or "unreachable". */
  get isBlocked(): boolean {
    const { outcome } = this;
    return outcome === "stuck" || outcome === "unreachable";
  }

  /** Whether the caller's own request is under way. */
  get isMoving(): boolean {
    return this.mob.orders.own?.state.travelling ?? false;
  }

  /** The navmesh layers that its paths use. */
  get navigationLayers(): number {
    return 1;
  }

  /** @internal The group whose first node is on its navigation map. Empty for the world's own. */
  get navigationMapGroup(): string {
    return "";
  }

  /** @internal */
  get opensDoors(): boolean {
    return false;
  }

  /** Whether it is plainly walking the navmesh just now, so that in a crowd it may steer less often. */
  get keepsToNavmesh(): boolean {
    return false;
  }

  /** @internal Having just steered, for how many seconds it would go straight on if it met nobody. */
  get steadyFor(): number {
    return 0;
  }

  /** @internal For one that is steady, and a place on its way. */
  canGoStraightTo(_place: ReadonlyVec3): boolean {
    return false;
  }

  /** @internal Whether it stands behind others, who tell it when they move up. */
  get isQueuing(): boolean {
    return false;
  }

  /** @internal Whether others hold it back or push it. */
  get isJostled(): boolean {
    return false;
  }

  get isAtHomeInAir(): boolean {
    return false;
  }

  /** Repeating a request, even every tick, is the same request and costs no new path. */
  setWantedPosition(position: ReadonlyVec3, speedModifier = 1, options?: MoveOptions): void {
    if (!this.isSound(position, speedModifier)) return;
    const stopDistance = options?.stopDistance ?? NEAR_ENOUGH;
    this.mob.orders.issue(
      believedPoint(this.mob, position),
      null,
      this.capped(speedModifier),
      stopDistance,
      options,
    );
  }

  /** Keeps within `gap` metres of an entity's body until stopped. A behaviour goes by where the mob believes it is. */
  follow(entity: Entity | null, speedModifier = 1, gap = 0.5, options?: MoveOptions): void {
    if (entity === null) return this.stop();
    const { position, radius } = activation === null ? entity : this.mob.believed(entity);
    if (!this.isSound(position, speedModifier)) return;
    const stopDistance = this.mob.radius + radius + gap;
    this.mob.orders.issue(position, entity, this.capped(speedModifier), stopDistance, options);
  }

  /** Withdraws the caller's own request, and nobody else's. */
  stop(): void {
    this.mob.body.release(activation);
    this.mob.orders.release(activation);
  }

  /** Leaves the ground or the water at this velocity. False if the mob is already in a leap. */
  leap(velocity: ReadonlyVec3): boolean {
    return this.isSound(velocity, 1) && this.mob.body.leap.launch(velocity);
  }

  /** Rushes along a bearing, with no path and no swerving, until stopped. */
  dash(bearing: number, speedModifier: number): void {
    if (!this.isSound(set(checked, bearing, 0, 0), speedModifier)) return;
    const dash = this.mob.body.dashes.take();
    this.mob.sim.schedule.interrupt(this.mob);
    dash.bearing = bearing;
    dash.speedModifier = this.capped(speedModifier);
  }

  /** Whether a route might lead to a place. It asks for no path, so it is only a first test. */
  canGetTo(_place: ReadonlyVec3): boolean {
    return true;
  }

  /** Draws a place within `radius` that this kind of movement can reach. */
  pickSpot(_radius: number, _out: Vec3, _accepts?: SpotFilter): boolean {
    return false;
  }

  /** Drops the route and its timers, for a mob that has been put somewhere else. */
  forgetRoute(): void {}

  step(seconds: number): void {
    const { mob } = this;
    const order = mob.orders.update();
    const { leap } = mob.body;
    const dash = mob.body.dashes.top;
    if (leap.active) return leap.steer(seconds);
    const dazed = mob.health.stunned && order?.state.evenIfStunned !== true;
    const able = !mob.dead && !dazed && mob.heldBy === null;
    this.steer(able && dash === null ? order : null, seconds);

    if (!able || dash === null) return;
    const speed = mob.speed * dash.speedModifier;
    mob.yaw = dash.bearing;
    mob.velocity.x = -Math.sin(mob.yaw) * speed;
    mob.velocity.z = -Math.cos(mob.yaw) * speed;
    this.restrictDash(seconds);
  }

  /** @internal A step in which a user's subclass may throw. Its mob then gives up its order, and only falls. */
  stepSafely(seconds: number): void {
    try {
      this.step(seconds);
    } catch (error) {
      this.mob.report(`its step threw ${describeError(error)}`, "move_control");
      MoveControl.prototype.steer.call(this, this.mob.orders.update(), seconds);
    }
  }

  /** @internal */
  forgetRouteSafely(): void {
    try {
      this.forgetRoute();
    } catch (error) {
      this.mob.report(`forgetRoute threw ${describeError(error)}`, "move_control");
    }
  }

  /** Keeps a dash, whose velocity is already set, to where this kind of movement can go. */
  protected restrictDash(_seconds: number): void {}

  /** Sets the mob's velocity for one step, and finishes `order` when it is over. */
  protected steer(order: MoveOrder | null, seconds: number): void {
    if (order !== null) this.mob.orders.finish(order, "unreachable", "it has no move control");
    this.fall(seconds);
  }

  protected fall(seconds: number): void {
    const { velocity, body } = this.mob;
    body.isDropping = true;
    set(velocity, 0, body.onFloor ? 0 : velocity.y - body.gravity * seconds, 0);
  }

  private capped(speedModifier: number): number {
    return Math.min(speedModifier, FASTEST / clamp(this.mob.params.speed, 1, FASTEST));
  }

  private isSound(vector: ReadonlyVec3, speedModifier: number): boolean {
    if (isFiniteVec3(vector) && unmetRange(speedModifier, 0) === null) return true;
    const problem = "a move was ignored: pass a finite Vector3 and a speed modifier of 0 or more.";
    this.mob.report(problem, ...(activation === null ? [] : [activation.name]));
    return false;
  }
}
