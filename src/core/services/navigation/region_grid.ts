import { removeFrom } from "../../base/lists";
import { cellKey } from "../../base/math/cell_key";
import type { ReadonlyVec3 } from "../../base/math/vec3";
import type { Bounds, NavigationRegion } from "../../kernel/navigation_source";

const CELL = 8;
/** One that covers more cells than this is looked at for every point. */
const MOST_CELLS = 36;
const NONE: readonly NavigationRegion[] = [];

/** Finds regions by their bounds, of which a GridMap has one for each cell. */
export class RegionGrid {
  private readonly cells = new Map<number, NavigationRegion[]>();
  private readonly wide: NavigationRegion[] = [];

  add(region: NavigationRegion): void {
    for (const list of this.listsFor(region)) list.push(region);
  }

  remove(region: NavigationRegion): void {
    for (const list of this.listsFor(region)) removeFrom(list, region);
    for (const key of keysOf(region.bounds) ?? [])
      if (this.cells.get(key)?.length === 0) this.cells.delete(key);
  }

  /** Writes those that come within `reach` of a box, as seen from above, to the front of `out` and counts them. */
  near(min: ReadonlyVec3, max: ReadonlyVec3, reach: number, out: NavigationRegion[]): number {
    let count = collect(this.wide, min, max, reach, out, 0);
    if (this.cells.size === 0) return count;
    const lastColumn = Math.floor((max.x + reach) / CELL);
    const lastRow = Math.floor((max.z + reach) / CELL);
    for (let column = Math.floor((min.x - reach) / CELL); column <= lastColumn; column++) {
      for (let row = Math.floor((min.z - reach) / CELL); row <= lastRow; row++)
        count = collect(this.cells.get(cellKey(column, row)) ?? NONE, min, max, reach, out, count);
    }
    return count;
  }

  private listsFor(region: NavigationRegion): NavigationRegion[][] {
    return (
      keysOf(region.bounds)?.map((key) => {
        const list = this.cells.get(key) ?? [];
        this.cells.set(key, list);
        return list;
      }) ?? [this.wide]
    );
  }
}

export function overlaps(
  { min, max }: Bounds,
  low: ReadonlyVec3,
  high: ReadonlyVec3,
  reach: number,
): boolean {
  return (
    min.x <= high.x + reach &&
    max.x >= low.x - reach &&
    min.z <= high.z + reach &&
    max.z >= low.z - reach
  );
}

function collect(
  list: readonly NavigationRegion[],
  min: ReadonlyVec3,
  max: ReadonlyVec3,
  reach: number,
  out: NavigationRegion[],
  count: number,
): number {
  for (let i = 0; i < list.length; i++) {
    if (!overlaps(list[i].bounds, min, max, reach)) continue;
    let at = 0;
    while (at < count && out[at] !== list[i]) at++;
    if (at === count) out[count++] = list[i];
  }
  return count;
}

/** Null for too many. */
function keysOf({ min, max }: Bounds): number[] | null {
  const [left, right, near, far] = [min.x, max.x, min.z, max.z].map((at) => Math.floor(at / CELL));
  if (!((right - left + 1) * (far - near + 1) <= MOST_CELLS)) return null;
  const keys: number[] = [];
  for (let column = left; column <= right; column++)
    for (let row = near; row <= far; row++) keys.push(cellKey(column, row));
  return keys;
}
