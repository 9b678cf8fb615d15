export const TICKS_PER_SECOND = 20;
export const TICK = 1 / TICKS_PER_SECOND;

// Sixty steps of 1/60 s must make twenty ticks, whatever the rounding.
const ROUNDING = 1e-6;

/** Game time. Each mob has its own, which stands still while the mob is paused. */
export class Clock {
  readonly state: { ticks: number; elapsed: number };

  /** `delay` holds back the first tick, which spreads a crowd's thinking over the steps. */
  constructor(delay = 0) {
    this.state = { ticks: 0, elapsed: -delay };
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
    return this.state.ticks % TICKS_PER_SECOND === 0;
  }

  /** Seconds at the latest step. */
  get elapsed(): number {
    return this.state.elapsed;
  }

  advance(seconds: number): void {
    this.state.elapsed += seconds;
  }

  /** Counts one tick if one is due. A long step can hold several. */
  takeTick(): boolean {
    if (this.state.elapsed + ROUNDING < this.now + TICK) return false;
    this.state.ticks++;
    return true;
  }

  /** Whether a moment, usually `now` plus a duration, has come. */
  reached(deadline: number): boolean {
    return this.now + ROUNDING >= deadline;
  }
}
