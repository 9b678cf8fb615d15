import type { Lifecycle } from "../behavior/lifecycle";
import { angleBetween, DEGREES, pitchToward, turnToward, yawToward } from "../math/angles";
import { approach, clamp } from "../math/scalar";
import {
  copy,
  flatDistance,
  flatLength,
  isFiniteVec3,
  vec3,
  type ReadonlyVec3,
} from "../math/vec3";
import type { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";

const PITCH_LIMIT = 70 * DEGREES;

const eyes = vec3();

class Gaze {
  active = false;
  owner: Lifecycle | null = null;
  point = vec3();
  watched: Entity | null = null;
  squareUp = false;
  /** Relative to the body. */
  headYaw = 0;
  headPitch = 0;
}

/** Turns the gaze, and with it the sight cone. A mob that stands still turns its body to help. */
export class LookControl {
  readonly state = new Gaze();

  constructor(private readonly mob: Agent) {}

  /** The direction of the gaze in the world. */
  get yaw(): number {
    return this.mob.yaw + this.state.headYaw;
  }

  get pitch(): number {
    return this.state.headPitch;
  }

  /** With `squareUp`, the whole body turns to face the point, not just as far as it must. */
  setLookAt(point: ReadonlyVec3, squareUp = false): void {
    if (!isFiniteVec3(point)) return this.mob.report("a look was ignored: pass a finite point.");
    const { state } = this;
    state.active = true;
    state.owner = this.mob.requester();
    state.watched = null;
    state.squareUp = squareUp;
    copy(state.point, point);
  }

  /** Follows an entity's head until stopped. */
  watch(entity: Entity, squareUp = false): void {
    this.setLookAt(entity.eyes(eyes), squareUp);
    this.state.watched = entity;
  }

  /** Withdraws the caller's own request. */
  stop(): void {
    this.release(this.mob.acting);
  }

  release(owner: Lifecycle | null): void {
    if (this.state.owner !== owner) return;
    this.state.active = false;
    this.state.owner = this.state.watched = null;
  }

  step(seconds: number): void {
    const { mob, state } = this;
    if (mob.dead || mob.health.stunned) return;
    const turn = mob.params.headTurnSpeed * DEGREES * seconds;
    let yaw = 0;
    let pitch = 0;
    if (state.watched?.present) state.watched.eyes(state.point);
    const aimedAt = mob.abilities.isAiming && !state.active ? mob.target : null;
    aimedAt?.eyes(state.point);
    if ((state.active || aimedAt !== null) && flatDistance(mob.position, state.point) > 0.01) {
      const limit = mob.params.headTurnLimit * DEGREES;
      const bearing = yawToward(mob.position, state.point);
      const needsBody =
        state.squareUp || aimedAt !== null || Math.abs(angleBetween(mob.yaw, bearing)) > limit;
      if (needsBody && this.isBodyFree) mob.yaw = turnToward(mob.yaw, bearing, turn);
      yaw = clamp(angleBetween(mob.yaw, bearing), -limit, limit);
      pitch = clamp(pitchToward(mob.eyes(eyes), state.point), -PITCH_LIMIT, PITCH_LIMIT);
    }
    state.headYaw = approach(state.headYaw, yaw, turn);
    state.headPitch = approach(state.headPitch, pitch, turn);
  }

  private get isBodyFree(): boolean {
    const { orders, velocity, body } = this.mob;
    const underWay = orders.current?.state.travelling === true && flatLength(velocity) > 0;
    return (!underWay || this.mob.abilities.isAiming) && !body.leap.active;
  }
}
