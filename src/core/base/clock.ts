import * as save from "./schema";
import { BadValue } from "./schema/json";

export const TICKS_PER_SECOND = 20;
export const TICK = 1 / TICKS_PER_SECOND;

// Sixty steps of 1/60 s must make twenty ticks, whatever the rounding.
const ROUNDING = 1e-6;

/** A minute's worth. */
const MOST_TICKS_OWED = 1200;

class Reading {
  ticks = 0;
  elapsed = 0;
}

/** Game time. Each mob has its own, which stands still while the mob is paused. */
export class Clock {
  /** @internal */
  static readonly saved = save.fields<Clock>(
    {
      ...save.inState({ ticks: save.count, elapsed: save.number(-1, Number.MAX_SAFE_INTEGER) }),
      span: save.whole(1, MOST_TICKS_OWED),
      skipped: save.whole(0, MOST_TICKS_OWED),
    },
    {
      required: ["ticks", "elapsed"],
      unsaved: ["soonest"],
      check({ ticks, elapsed }) {
        if (Math.abs(Number(ticks) * TICK - Number(elapsed)) < 1 && Number(ticks) < 2 ** 40) return;
        throw new BadValue("has ticks and elapsed that disagree");
      },
    },
  );

  readonly state = new Reading();

  /** How many ticks the latest one stands for. Over 1 only for a mob that thinks less often. */
  span = 1;
  private skipped = 0;
  /** @internal The soonest deadline that `reached` has said no to. It tells when a far mob has to think. */
  soonest = Infinity;

  /** `delay` holds back the first tick, which spreads a crowd's thinking over the steps. */
  constructor(delay = 0) {
    this.state.elapsed = -delay;
  }

  get ticks(): number {
    return this.state.ticks;
  }

  /** Seconds at the latest tick. Decisions use this, so the physics rate cannot change them. */
  get now(): number {
    return this.state.ticks / TICKS_PER_SECOND;
  }

  /** Whether the latest tick began a turn, which is a second. */
  get isNewTurn(): boolean {
    return this.newTurns > 0;
  }

  /** How many turns the latest tick began. */
  get newTurns(): number {
    const { ticks } = this.state;
    return (
      Math.floor(ticks / TICKS_PER_SECOND) - Math.floor((ticks - this.span) / TICKS_PER_SECOND)
    );
  }

  /** Seconds at the latest step. */
  get elapsed(): number {
    return this.state.elapsed;
  }

  advance(seconds: number): void {
    this.state.elapsed += seconds;
  }

  /** Counts the ticks that are due without taking them. The next that is taken stands for them all. */
  skipTicks(): void {
    const { state } = this;
    const due = Math.floor((state.elapsed + ROUNDING) * TICKS_PER_SECOND) - state.ticks;
    if (due <= 0) return;
    state.ticks += due;
    this.skipped += due;
  }

  /** @internal Whether `takeTick` would give one. */
  get owesTick(): boolean {
    const { state } = this;
    return this.skipped > 0 || state.elapsed + ROUNDING >= (state.ticks + 1) / TICKS_PER_SECOND;
  }

  /** @internal The seconds until it owes a tick. */
  get untilTick(): number {
    const { state } = this;
    return this.skipped > 0 ? 0 : (state.ticks + 1) / TICKS_PER_SECOND - ROUNDING - state.elapsed;
  }

  /** Counts one tick if one is due. A long step can hold several. */
  takeTick(): boolean {
    const { state, skipped } = this;
    if (skipped === 0 && state.elapsed + ROUNDING < (state.ticks + 1) / TICKS_PER_SECOND)
      return false;
    if (skipped === 0) state.ticks++;
    this.span = skipped || 1;
    this.skipped = 0;
    return true;
  }

  /** Whether a moment, usually `now` plus a duration, has come. A far mob that asks is woken for it. */
  reached(deadline: number): boolean {
    if (this.state.ticks / TICKS_PER_SECOND + ROUNDING >= deadline) return true;
    if (deadline < this.soonest) this.soonest = deadline;
    return false;
  }
}

/** The `elapsed` from which the first tick that reaches a deadline is due. */
export function tickFor(deadline: number): number {
  return Math.ceil((deadline - ROUNDING) * TICKS_PER_SECOND) / TICKS_PER_SECOND - ROUNDING;
}
