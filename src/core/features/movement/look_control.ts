import type { Entity } from "../../base/entity";
import { angleBetween, DEGREES, pitchToward, turnToward, yawToward } from "../../base/math/angles";
import { approach, clamp, ZERO } from "../../base/math/scalar";
import {
  copy,
  flatDistance,
  flatLength,
  isFiniteVec3,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../base/math/vec3";
import * as save from "../../base/schema";
import { activation, type Lifecycle } from "../../kernel/behavior/lifecycle";
import { believedPoint } from "../../kernel/belief";
import { Component } from "../../kernel/component";
import { Leases } from "../../kernel/leases";

const PITCH_LIMIT = 70 * DEGREES;

const eyes = vec3();
const aim = vec3();

class Gaze {
  readonly active = true;
  owner: Lifecycle | null = null;
  point = vec3();
  watched: Entity | null = null;
  squareUp = false;
}

/** Relative to the body. */
class HeadPose {
  headYaw = ZERO;
  headPitch = 0;
}

/** Turns the gaze, and with it the sight cone. A mob that stands still turns its body to help. */
export class LookControl extends Component {
  /** @internal */
  static readonly saved = {
    look: save.group<LookControl>(
      {
        ...save.inState({ headYaw: save.real, headPitch: save.real }),
        gazes: save.inline(
          "gazes",
          Leases.saved<Gaze>(
            { active: save.flag, point: save.point, watched: save.entity, squareUp: save.flag },
            ["active"],
          ),
        ),
      },
      { unsaved: ["facesTarget", "circlesTarget", "isTurning"] },
    ),
  };

  /** @internal */
  override readonly state = new HeadPose();
  /** @internal Whether it faces its target when it has nothing else to look at, whichever way it walks. */
  facesTarget = false;
  /** @internal The same, for as long as its squad has it wait. */
  circlesTarget = false;
  private isTurning = false;
  private readonly gazes = new Leases(this.mob, newGaze);

  /** The direction of the gaze in the world. */
  get yaw(): number {
    return this.mob.yaw + this.state.headYaw;
  }

  get pitch(): number {
    return this.state.headPitch;
  }

  get isLooking(): boolean {
    return this.gazes.top !== null;
  }

  /** @internal */
  get isAiming(): boolean {
    return (this.facesTarget || this.circlesTarget) && this.mob.target !== null;
  }

  /** @internal Having just turned, whether it has come to look where it walks, or else at this one. */
  restsOn(entity: Entity | null): boolean {
    const gaze = this.gazes.top;
    if (this.isTurning || this.isAiming) return false;
    return gaze === null || (entity !== null && gaze.watched === entity);
  }

  /** With `squareUp`, the whole body turns to face the point, not just as far as it must. */
  setLookAt(point: ReadonlyVec3, squareUp = false): void {
    this.lookAt(believedPoint(this.mob, point), null, squareUp);
  }

  /** Follows an entity's head until stopped. A behaviour looks where the mob believes it is. */
  watch(entity: Entity, squareUp = false): void {
    this.lookAt(this.eyesOf(entity, activation, eyes), entity, squareUp);
  }

  /** Withdraws the caller's own request. */
  stop(): void {
    this.release(activation);
  }

  /** @internal */
  override release(owner: Lifecycle | null): void {
    const { top } = this.gazes;
    this.gazes.release(owner);
    if (this.gazes.top !== top) this.mob.detail.course.end();
  }

  /** @internal */
  turn(seconds: number): void {
    const { mob, state } = this;
    if (mob.dead || mob.health.stunned) return;
    const turn = mob.params.headTurnSpeed * DEGREES * seconds;
    const gaze = this.gazes.top;
    if (gaze?.watched?.present && !mob.isApartFrom(gaze.watched))
      this.eyesOf(gaze.watched, gaze.owner, gaze.point);
    const target = gaze === null && (this.facesTarget || this.circlesTarget) ? mob.target : null;
    const point = target === null ? gaze?.point : mob.believed(target).eyes(aim);
    let yaw = 0;
    let pitch = 0;
    if (point !== undefined && flatDistance(mob.position, point) > 0.01) {
      const limit = mob.params.headTurnLimit * DEGREES;
      const bearing = yawToward(mob.position, point);
      const needsBody =
        gaze === null ||
        gaze.squareUp ||
        this.circlesTarget ||
        Math.abs(angleBetween(mob.yaw, bearing)) > limit;
      if (needsBody && this.isBodyFree) mob.yaw = turnToward(mob.yaw, bearing, turn);
      yaw = clamp(angleBetween(mob.yaw, bearing), -limit, limit);
      pitch = clamp(pitchToward(mob.eyes(eyes), point), -PITCH_LIMIT, PITCH_LIMIT);
    }
    this.isTurning =
      Math.abs(yaw - state.headYaw) > turn || Math.abs(pitch - state.headPitch) > turn;
    state.headYaw = approach(state.headYaw, yaw, turn);
    state.headPitch = approach(state.headPitch, pitch, turn);
  }

  private eyesOf(entity: Entity, owner: Lifecycle | null, out: Vec3): Vec3 {
    return (owner === null ? entity : this.mob.believed(entity)).eyes(out);
  }

  private lookAt(point: ReadonlyVec3, watched: Entity | null, squareUp: boolean): void {
    if (!isFiniteVec3(point)) return this.mob.report("a look was ignored: pass a finite point.");
    if (watched === null || this.gazes.top?.watched !== watched) this.mob.detail.course.end();
    const gaze = this.gazes.take();
    gaze.watched = watched;
    gaze.squareUp = squareUp;
    copy(gaze.point, point);
  }

  private get isBodyFree(): boolean {
    const { orders, velocity, body } = this.mob;
    const underWay = orders.current?.state.travelling === true && flatLength(velocity) > 0;
    return (!underWay || this.isAiming) && !body.leap.active;
  }
}

function newGaze(): Gaze {
  return new Gaze();
}
