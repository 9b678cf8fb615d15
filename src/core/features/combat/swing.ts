import { ZERO } from "../../base/math/scalar";
import * as save from "../../base/schema";
import { seconds, type Param } from "../../declaration/params";
import type { Lifecycle } from "../../kernel/behavior/lifecycle";
import { Component } from "../../kernel/component";
import { MobEvent } from "../../kernel/mob_event";
import { savedOwner } from "../../kernel/save_context";

export type AttackPhase = "ready" | "wind_up" | "hit" | "recovery";

/** What an attack looks like. An "attack" is a plain blow. */
export const ATTACK_KINDS = [
  "attack",
  "shoot",
  "throw",
  "stomp",
  "grab",
  "roar",
  "explode",
] as const;
export type AttackKind = (typeof ATTACK_KINDS)[number];

export const swingBegan = new MobEvent<AttackKind, SwingTiming>();
/** A wind-up has ended with no blow. */
export const swingCancelled = new MobEvent();

/** Asks whether a mob has to wait its turn before it attacks its target. */
export const isTurnRefused = new MobEvent();

/** One animation may be interrupted by chance. This many in a row, with no hit ever, lack the call. */
const SUSPECT_TIMEOUTS = 3;

export interface SwingTiming {
  readonly windUp: number;
  readonly recovery: number;
}

export function swingSpecs(
  windUp: number,
  recovery: number,
): Record<keyof SwingTiming, Param<number>> {
  return {
    windUp: seconds(windUp, "The time from the start of an attack to its hit."),
    recovery: seconds(recovery, "The time from a hit until the next attack can start."),
  };
}

/**
 * The phases of an attack. They belong to the mob, so switching behaviours cannot skip a recovery.
 */
export class Swing extends Component {
  /** @internal */
  static readonly saved = {
    swing: save.group(
      save.inState({
        phase: save.oneOf(["ready", "wind_up", "hit", "recovery"]),
        until: save.moment,
        recovery: save.duration,
        owner: savedOwner,
        isTimed: save.flag,
        cancelledAt: save.moment,
      }),
      { unsaved: ["timeouts"] },
    ),
  };

  override readonly state = {
    phase: "ready" as AttackPhase,
    until: ZERO,
    recovery: ZERO,
    owner: null as Lifecycle | null,
    /** Whether its animation has said when the blow falls. */
    isTimed: false,
    cancelledAt: -Infinity,
  };

  private timeouts = 0;

  get ready(): boolean {
    return this.state.phase === "ready" && this.mob.clock.reached(this.state.until);
  }

  /** Whether a wind-up or recovery is under way. */
  get busy(): boolean {
    return this.state.phase !== "ready";
  }

  /** Whether the blow waits for a call to `animation_hit()`. */
  get awaitsCall(): boolean {
    const { phase, isTimed } = this.state;
    return phase === "wind_up" && !isTimed && this.mob.params.hitsOnAnimation;
  }

  /** Asks for its turn, in a squad. It is called only when all else allows an attack. */
  hasTurn(): boolean {
    return !isTurnRefused.emit(this.mob);
  }

  /** Starts an attack on its target, if it is ready and it is its turn. */
  begin(timing: SwingTiming, kind: AttackKind = "attack"): void {
    if (this.ready && !this.mob.health.stunned && this.hasTurn()) this.beginOutOfTurn(timing, kind);
  }

  beginOutOfTurn(timing: SwingTiming, kind: AttackKind = "attack"): void {
    if (!this.ready || this.mob.health.stunned) return;
    this.state.owner = this.mob.requester();
    this.state.recovery = timing.recovery;
    const { hitsOnAnimation, animationTimeout } = this.mob.params;
    this.enter("wind_up", hitsOnAnimation ? animationTimeout : timing.windUp);
    swingBegan.emit(this.mob, kind, timing);
  }

  /** Sets how much is left of the wind-up. */
  hitIn(seconds: number): void {
    this.state.until = this.mob.now + seconds;
    this.state.isTimed = true;
    this.timeouts = -Infinity;
  }

  /** Ends a wind-up that awaits this call, on the next tick. It does nothing at any other time. */
  hitNow(): void {
    if (!this.awaitsCall) return;
    this.hitIn(0);
    this.mob.sim.schedule.wake(this.mob);
  }

  /** Ends a wind-up with no blow. The next attack can start after `pause` seconds. */
  cancel(pause: number): void {
    this.state.cancelledAt = this.mob.now;
    if (this.state.phase === "recovery") return;
    if (this.state.phase === "wind_up") this.enter("ready", pause);
    swingCancelled.emit(this.mob);
  }

  /** Call every tick. True on the one tick when the blow falls. */
  update(): boolean {
    const { mob, state } = this;
    if (state.phase === "wind_up" && (mob.health.stunned || mob.dead)) this.cancel(0);
    if (!this.busy || !mob.clock.reached(state.until)) return false;
    if (state.phase === "recovery") {
      this.enter("ready", 0);
      return false;
    }
    if (this.awaitsCall) {
      this.timeOut();
      return false;
    }
    this.enter("hit", 0);
    this.enter("recovery", state.recovery);
    return true;
  }

  override release(owner: Lifecycle): void {
    const { state } = this;
    if (state.owner !== owner) return;
    state.owner = null;
    if (state.phase === "wind_up") swingCancelled.emit(this.mob);
    if (this.busy) this.enter("ready", state.phase === "recovery" ? state.until - this.mob.now : 0);
  }

  private timeOut(): void {
    const { mob } = this;
    this.cancel(0);
    if (++this.timeouts !== SUSPECT_TIMEOUTS) return;
    mob.sim.report(
      `${mob.place}: its attacks deal nothing, as hits_on_animation is on and nothing calls animation_hit(). ` +
        "Call that from a method track of the attack's clip, or turn hits_on_animation off.",
      "warning",
    );
  }

  private enter(phase: AttackPhase, duration: number): void {
    this.state.phase = phase;
    this.state.isTimed = false;
    this.state.until = this.mob.now + duration;
    this.mob.sim.schedule.alert(this.mob);
    this.mob.emit("attack_phase_changed", phase);
  }
}
