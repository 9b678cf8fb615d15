import type { Bounds } from "../../kernel/navigation_source";
import { overlaps } from "./region_grid";

const MOST_KEPT = 64;

interface Change {
  readonly version: number;
  readonly bounds: Bounds;
  readonly isMotion: boolean;
}

/** Where the map has changed of late, so that a path which is nowhere near need not be asked for again. */
export class ChangeLog {
  private changes: Change[] = [];
  /** Nothing is known of what came after an older version than this. */
  private oldest = 0;

  /** For a change that may be anywhere. */
  reset(version: number): void {
    this.changes = [];
    this.oldest = version;
  }

  add(version: number, bounds: Bounds, isMotion: boolean): void {
    if (this.changes.push({ version, bounds, isMotion }) > MOST_KEPT)
      this.oldest = this.changes.shift()?.version ?? 0;
  }

  /** Whether anything has changed within `reach` of a box since a version. With `anywhere`, only motion has to be near. */
  hasTouched(since: number, { min, max }: Bounds, reach: number, anywhere: boolean): boolean {
    if (since < this.oldest) return true;
    for (let i = this.changes.length - 1; i >= 0 && this.changes[i].version > since; i--) {
      const { bounds, isMotion } = this.changes[i];
      if ((anywhere && !isMotion) || overlaps(bounds, min, max, reach)) return true;
    }
    return false;
  }
}
