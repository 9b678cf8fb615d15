import { ZERO } from "../../base/math/scalar";
import { copy, distance, flatDistance, vec3, type ReadonlyVec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";

/**
 * Notices when a mob has stopped gaining on its waypoints. It adds up each step's gain, not the
 * distance left, which a new path or a fleeing target would change without the mob moving.
 */
export class Progress {
  /** @internal */
  static readonly saved = save.fields(
    {
      stalled: save.duration,
      gained: save.real,
      best: save.real,
      waypoint: save.point,
      gap: save.or(save.size, NaN),
    },
    { unsaved: ["measure"] },
  );

  /** Seconds since the last real gain. */
  stalled = ZERO;
  private gained = ZERO;
  private best = ZERO;
  private readonly waypoint = vec3();
  private gap = NaN;
  private readonly measure: typeof distance;

  constructor(space: "flat" | "3d") {
    this.measure = space === "flat" ? flatDistance : distance;
  }

  restart(): void {
    this.stalled = this.gained = this.best = 0;
    this.gap = NaN;
  }

  record(position: ReadonlyVec3, waypoint: ReadonlyVec3, speed: number, seconds: number): void {
    const gain = this.gap - this.measure(position, this.waypoint);
    // More than it could have walked is a shove or a teleport, and says nothing of its headway.
    if (Math.abs(gain) <= 2 * speed * seconds + 0.05) this.gained += gain;
    this.gap = this.measure(position, copy(this.waypoint, waypoint));
    if (speed === 0 || this.gained > this.best + Math.min(0.1, speed / 4)) {
      this.best = this.gained;
      this.stalled = 0;
    } else {
      this.stalled += seconds;
    }
  }
}
