import { distance, set, vec3, type ReadonlyVec3, type Vec3 } from "../../core/base/math/vec3";
import { sameValue } from "../../core/declaration/definition";
import type { Bounds, NavigationRegion, RegionMesh } from "../../core/kernel/navigation_source";
import type { MapDriver, MapSettings, RegionRow } from "../binding/map_driver";

/** A region counts as moving until it has stood still for this many steps. */
const STEPS_TO_REST = 30;
/** How many steps the server may lag a region before its mesh is handed to it again, and before it is given up on. */
const FIRST_NUDGE = 32;
const LONGEST_LAG = 600;

const centre = vec3();
const found = vec3();

class Region implements NavigationRegion {
  readonly bounds: Bounds;
  readonly layers: number;
  readonly travelCost: number;
  readonly enterCost: number;
  readonly edgeMargin: number;
  readonly isReadable: boolean;

  constructor(
    readonly row: RegionRow,
    settings: MapSettings,
    readonly isMoving: boolean,
    private readonly driver: MapDriver,
    private readonly lagging: Map<number, number>,
  ) {
    ({
      bounds: this.bounds,
      layers: this.layers,
      travelCost: this.travelCost,
      enterCost: this.enterCost,
    } = row);
    this.edgeMargin = Math.max(row.usesMargin ? settings.edgeMargin : 0, settings.mergeSize / 2);
    this.isReadable = row.polygons >= 0;
  }

  read(): RegionMesh | null {
    const { number } = this.row;
    const mesh = this.driver.meshOf(number);
    if (mesh !== null && !this.isMoving && !this.lagging.has(number) && !this.serverHas(mesh))
      this.lagging.set(number, 0);
    return mesh;
  }

  closestPoint(point: ReadonlyVec3, out: Vec3): boolean {
    return this.driver.closestPoint(this.row.number, point, out);
  }

  /** The server drops a change that was made while it was building the one before. */
  private serverHas({ vertices, indices }: RegionMesh): boolean {
    const count = Math.floor(indices.length / 3);
    return (count === 0 ? [] : [0, Math.floor(count / 2), count - 1]).every((triangle) => {
      const mean = (axis: number): number =>
        [0, 1, 2].reduce((sum, n) => sum + vertices[indices[3 * triangle + n] * 3 + axis], 0) / 3;
      return (
        this.closestPoint(set(centre, mean(0), mean(1), mean(2)), found) &&
        distance(found, centre) < 0.1
      );
    });
  }
}

/** Mirrors a map's regions by their bounds. None is read until the core asks. */
export class MapRegions {
  /** A new array after each change. */
  list: readonly NavigationRegion[] = [];
  /** The latest that came, or changed other than by moving. */
  readonly reshaped: NavigationRegion[] = [];

  private readonly regions = new Map<number, Region>();
  /** By number, for how many steps each has been still, or has been waiting for the server. */
  private readonly resting = new Map<number, number>();
  private readonly lagging = new Map<number, number>();

  constructor(private readonly driver: MapDriver) {}

  get isLagging(): boolean {
    return this.lagging.size > 0;
  }

  /** The layers that some of them have and others may lack. */
  get usedLayers(): number {
    return this.list.reduce((mask, { layers }) => ((layers | 0) === -1 ? mask : mask | layers), 0);
  }

  /** Call on every step. True if one has come, gone or been rebuilt. */
  update(rows: readonly RegionRow[], settings: MapSettings): boolean {
    if (rows.length + this.resting.size + this.lagging.size === 0) return false;
    let [isChanged, isReshaped] = [false, false];
    this.reshaped.length = 0;
    for (const row of rows) {
      const { number, bounds } = row;
      const before = this.regions.get(number);
      const isBuilt = row.isThere && !sameValue(bounds.min, bounds.max);
      const isMoving =
        isBuilt && before !== undefined && (row.hasMoved || this.resting.has(number));
      if (row.isThere && !isBuilt && (row.polygons > 0 || this.driver.isBaking(number)))
        this.lagging.set(number, this.lagging.get(number) ?? 0);
      else this.lagging.delete(number);
      if (isMoving) this.resting.set(number, 0);
      else this.resting.delete(number);
      if (isBuilt) this.put(row, settings, isMoving);
      else this.regions.delete(number);
      if (isBuilt && !isMoving) this.reshaped.push(this.regions.get(number) as Region);
      isChanged ||= isBuilt || before !== undefined;
      isReshaped ||= !isMoving && (isBuilt || before !== undefined);
    }
    for (const [number, steps] of this.resting) {
      this.resting.set(number, steps + 1);
      if (steps < STEPS_TO_REST) continue;
      this.resting.delete(number);
      this.put((this.regions.get(number) as Region).row, settings, false);
      isChanged = true;
    }
    this.nudge();
    if (isChanged) this.list = [...this.regions.values()];
    return isReshaped;
  }

  /** For a change to the map's margin. */
  remeasure(settings: MapSettings): void {
    for (const { row, isMoving } of this.regions.values()) this.put(row, settings, isMoving);
    this.list = [...this.regions.values()];
  }

  private put(row: RegionRow, settings: MapSettings, isMoving: boolean): void {
    this.regions.set(row.number, new Region(row, settings, isMoving, this.driver, this.lagging));
  }

  private nudge(): void {
    for (const [number, before] of this.lagging) {
      const steps = this.driver.isBaking(number) ? 0 : before + 1;
      if (steps > LONGEST_LAG) this.lagging.delete(number);
      else this.lagging.set(number, steps);
      if (steps >= FIRST_NUDGE && Number.isInteger(Math.log2(steps / FIRST_NUDGE)))
        this.driver.resubmit(number);
    }
  }
}
