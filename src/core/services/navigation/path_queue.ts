import { describeError } from "../../base/errors";
import type { Simulation } from "../../kernel/simulation";
import type { System } from "../../kernel/system";

export type PathStatus = "none" | "pending" | "ready" | "failed";

/** A search that is done a slice at a time. One slice costs about one query to the server. */
export interface PathJob {
  status: PathStatus;
  /** Sets `status` once it is done. */
  work(): void;
}

/** Serves searches first come, first served, and only so many in a step. */
export class PathQueue implements System {
  /** Slices worked so far. */
  count = 0;
  private readonly waiting: PathJob[] = [];

  /** During a load: each search's saved place, or -1. */
  private readonly restored = new Map<PathJob, number>();

  constructor(private readonly sim: Simulation) {}

  submit(job: PathJob): void {
    job.status = "pending";
    if (!this.waiting.includes(job)) this.waiting.push(job);
  }

  plan(): void {
    let budget = this.sim.budget.pathsPerStep;
    while (budget > 0 && this.waiting.length > 0) {
      const job = this.waiting.shift() as PathJob;
      if (job.status !== "pending") continue;
      budget--;
      this.count++;
      try {
        job.work();
      } catch (error) {
        // A user's move control takes part in the searches of its own paths.
        job.status = "failed";
        this.sim.report(`A move control's search for a path threw ${describeError(error)}`);
      }
      if ((job.status as PathStatus) === "pending") this.waiting.push(job);
    }
  }

  /** -1 if it is not waiting. */
  placeOf(job: PathJob): number {
    return this.waiting.indexOf(job);
  }

  restore(job: PathJob, place: number): void {
    // One that says it is waiting, and is in no queue, would never be answered.
    this.restored.set(job, place < 0 && job.status === "pending" ? Number.MAX_VALUE : place);
  }

  /** Has the searches that were waiting do so again, in their old order. */
  finishLoading(): void {
    const { restored, waiting } = this;
    const others = waiting.splice(0).filter((job) => !restored.has(job));
    const queued = [...restored].filter(([, place]) => place >= 0).sort((a, b) => a[1] - b[1]);
    for (const job of [...queued.map(([one]) => one), ...others]) waiting.push(job);
    restored.clear();
  }
}
