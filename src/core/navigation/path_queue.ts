export type PathStatus = "none" | "pending" | "ready" | "failed";

/** A search that is done a slice at a time. One slice costs about one query to the server. */
export interface PathJob {
  status: PathStatus;
  /** Sets `status` once it is done. */
  work(): void;
}

/** Serves searches first come, first served, and only so many in a step. */
export class PathQueue {
  /** Slices worked so far. */
  count = 0;
  private readonly waiting: PathJob[] = [];

  submit(job: PathJob): void {
    job.status = "pending";
    if (!this.waiting.includes(job)) this.waiting.push(job);
  }

  work(budget: number): void {
    while (budget > 0 && this.waiting.length > 0) {
      const job = this.waiting.shift() as PathJob;
      if (job.status !== "pending") continue;
      budget--;
      this.count++;
      job.work();
      if ((job.status as PathStatus) === "pending") this.waiting.push(job);
    }
  }
}
