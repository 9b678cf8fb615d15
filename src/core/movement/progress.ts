/** Notices when the distance left has stopped shrinking. */
export class Progress {
  /** Seconds since the last real gain. */
  stalled = 0;
  private best = Infinity;

  restart(): void {
    this.stalled = 0;
    this.best = Infinity;
  }

  /** A new route has a new length, which is neither a gain nor a loss. */
  rebase(): void {
    this.best = Infinity;
  }

  record(remaining: number, speed: number, seconds: number): void {
    if (this.best === Infinity) this.best = remaining;
    if (remaining < this.best - Math.min(0.1, speed / 4)) {
      this.best = remaining;
      this.stalled = 0;
    } else {
      this.stalled += seconds;
    }
  }
}
