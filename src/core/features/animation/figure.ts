import { yawOf } from "../../base/math/angles";
import { ZERO } from "../../base/math/scalar";
import { flatDistance, flatLength } from "../../base/math/vec3";
import { yawOfRotation } from "../../base/plane";
import type { Agent } from "../../kernel/agent";
import { Tier } from "../../services/detail/detail";
import { ClipChoice } from "./clip_choice";
import { Gait } from "./gait";
import type { Gesture } from "./gesture";
import { Heading } from "./heading";
import type { AnimatorParams } from "./mob_animator";
import { Playback } from "./playback";
import type { Rig } from "./rig";

/** A gesture that is newer than this, in seconds, plays from its start. */
const JUST_BEGUN = 0.05;
/** Clips that the engine does not play are advanced at most this often, in seconds. */
const COARSE_INTERVAL = 0.06;
/** A sprite that the game moves faces the way that it goes, over this speed in m/s. */
const TURNING_SPEED = 0.3;
/** A gait that is this near to the velocity, in m/s, has caught up with it. */
const SETTLED_SPEED = 0.05;
/** No gesture has this serial, so a pose starts its clip again. */
const POSE = -1;
/** The yaw of a sprite whose node does the turning. */
const AS_DRAWN = yawOfRotation(0);

/** The visible side of an Animator. Nothing here is saved, and no outcome depends on it. */
export class Figure {
  readonly choice: ClipChoice;
  readonly playback: Playback;
  private readonly gait: Gait;
  private readonly isAlwaysLive: boolean;
  private waited = ZERO;
  /** Null in 3D. */
  private readonly heading: Heading | null;
  private lastYaw = NaN;
  /** Whether another peer says which way it faces. */
  isTurnedByCue = false;

  constructor(
    private readonly mob: Agent,
    private readonly params: AnimatorParams,
    rig: Rig,
    warn: (problem: string) => void,
  ) {
    this.choice = new ClipChoice(rig.library, params, warn);
    this.choice.checkNames();
    this.gait = new Gait(mob, this.choice);
    this.playback = new Playback(rig, mob.sim, params);
    this.isAlwaysLive = rig.library.hasEvents || rig.carriesHitboxes === true;
    this.heading = rig.library.is2D ? new Heading() : null;
  }

  /** Whether it needs no update while the mob goes on as it does. */
  get isSettled(): boolean {
    const { gait, mob, playback } = this;
    if (!playback.isLive) return !mob.detail.isSeen;
    return (
      playback.isSmooth &&
      !gait.isShuffling &&
      flatDistance(gait.velocity, mob.velocity) < SETTLED_SPEED
    );
  }

  /** For the debugger. */
  describe(gesture: Gesture): string {
    if (gesture.kind !== "none") return gesture.clip;
    return this.playback.isLive ? (this.gait.clip?.name ?? "none") : "none, as it is out of view";
  }

  update(gesture: Gesture, now: number, seconds: number): void {
    const { mob, playback, gait } = this;
    const { tier, isSeen } = mob.detail;
    const isSmooth =
      tier === Tier.Full && (isSeen || !mob.sim.scheduler.isCrowded || mob.params.alwaysFullDetail);
    // The game may be waiting for one of these to finish.
    const isAwaited = gesture.kind === "death" || gesture.kind === "custom";
    if (!isSmooth && !isSeen && !isAwaited && !this.isAlwaysLive) {
      if (playback.isLive || playback.isSmooth) playback.freeze();
      return;
    }
    this.waited += seconds;
    const isEarly = Math.max(this.waited, mob.detail.stride.left) < COARSE_INTERVAL;
    if (!isSmooth && seconds > 0 && isEarly && playback.isLive) return;
    const clip = gesture.kind === "none" ? null : this.choice.library.named(gesture.clip);
    const position = gesture.positionAt(now);
    const isAtRest =
      mob.dead && playback.isLive && clip !== null && position - this.waited > clip.length + 1;
    playback.pace(isSmooth || playback.rig.keepsOwnTime === true, isAtRest ? 0 : this.waited);
    if (!mob.dead) gait.update(this.waited, playback.rig, !playback.isLive);
    this.waited = 0;
    if (this.params.speedParameter !== "") this.showVelocity();
    if (this.heading !== null) this.turn(this.heading, gesture);
    if (clip !== null) {
      const from = now - gesture.startsAt < JUST_BEGUN ? gesture.from : position;
      playback.show(clip, gesture.serial, from, gesture.rateAt(now), gesture.repeats);
    } else if (mob.dead) {
      // With no clip to die to, it stops as it is.
      playback.show(gait.clip, 0, 0, 0, true);
    } else if (gait.isPosed) {
      playback.show(gait.clip, POSE, 0, 0, true);
    } else {
      // So that a crowd is not in step.
      const phase = gait.role === "jump" ? 0 : mob.serial * 0.37;
      playback.show(gait.clip, 0, phase, gait.rate, gait.role !== "jump");
    }
  }

  private turn(heading: Heading, gesture: Gesture): void {
    const { mob, gait } = this;
    const isLed = mob.suspended || (mob.remote && !this.isTurnedByCue);
    const walks = gesture.kind === "none" && flatLength(gait.velocity) > TURNING_SPEED;
    if (mob.params.rotates) heading.follow(AS_DRAWN);
    else if (mob.yaw !== this.lastYaw) heading.follow(mob.yaw);
    else if (isLed && walks) heading.follow(yawOf(gait.velocity));
    this.lastYaw = mob.params.rotates ? NaN : mob.yaw;
    this.playback.face(heading.sector);
  }

  private showVelocity(): void {
    const { x, z } = this.gait.velocity;
    const share = this.mob.dead ? 0 : 1;
    const sin = Math.sin(this.mob.yaw) * share;
    const cos = Math.cos(this.mob.yaw) * share;
    this.playback.showVelocity(x * cos - z * sin, -x * sin - z * cos);
  }
}
