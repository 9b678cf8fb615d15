import { DEGREES } from "../../base/math/angles";
import type { ReadonlyVec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import { Component } from "../../kernel/component";

export const BODY_PARTS = [
  "head",
  "torso",
  "left_arm",
  "right_arm",
  "left_leg",
  "right_leg",
] as const;
export type BodyPart = (typeof BODY_PARTS)[number];

/** What one broken leg takes off the speed, and one broken arm adds to the aim error. */
const LEG_SLOWING = 0.35;
const ARM_AIM_ERROR = 6 * DEGREES;

/** Each body part's injury, from 0 for sound to 1 for broken. */
export class Limbs extends Component {
  /** @internal */
  static readonly saved = {
    limbs: save.group(
      save.inState(Object.fromEntries(BODY_PARTS.map((part) => [part, save.share]))),
    ),
  };

  override readonly state: Record<BodyPart, number> = {
    head: 0,
    torso: 0,
    left_arm: 0,
    right_arm: 0,
    left_leg: 0,
    right_leg: 0,
  };

  get speedFactor(): number {
    return 1 - LEG_SLOWING * (this.state.left_leg + this.state.right_leg);
  }

  /** In radians. */
  get aimError(): number {
    return ARM_AIM_ERROR * (this.state.left_arm + this.state.right_arm + this.state.head);
  }

  get crippled(): boolean {
    return this.state.left_leg >= 1 || this.state.right_leg >= 1;
  }

  /** @internal */
  override configure(): void {
    this.mob.health.limbs = this;
  }

  /** Damages a part. The mob's health is another matter. */
  injure(part: BodyPart, damage: number): void {
    const before = this.state[part];
    this.state[part] = Math.min(1, before + damage / this.partHealth);
    this.mob.detail.course.end();
    if (before < 1 && this.state[part] === 1) this.mob.emit("part_broken", part);
  }

  heal(amount: number): void {
    for (const part of BODY_PARTS)
      this.state[part] = Math.max(0, this.state[part] - amount / this.partHealth);
    this.mob.detail.course.end();
  }

  /** The part that a shot at `point` strikes. */
  partAt(point: ReadonlyVec3): BodyPart {
    const { position, height, radius, yaw } = this.mob;
    const up = (point.y - position.y) / height;
    const right =
      ((point.x - position.x) * Math.cos(yaw) - (point.z - position.z) * Math.sin(yaw)) / radius;
    if (up > 0.82) return "head";
    if (up < 0.4) return right > 0 ? "right_leg" : "left_leg";
    return Math.abs(right) < 0.6 ? "torso" : right > 0 ? "right_arm" : "left_arm";
  }

  private get partHealth(): number {
    return this.mob.params.maxHealth * this.mob.params.partHealthShare;
  }
}
