import { flatDistance, set, vec3, type ReadonlyVec3 } from "../../base/math/vec3";
import type { NavigationRegion } from "../../kernel/navigation_source";
import { IndexedRegion } from "./indexed_region";
import { ALL_LAYERS, MESH_LIFT, MESH_SAG, type MeshPoint } from "./mesh_point";
import { overlaps, RegionGrid } from "./region_grid";
import { Triangles } from "./triangles";

type TriangleFilter = (triangle: number) => boolean;

const candidate = vec3();
const nearby: NavigationRegion[] = [];

/** The navmesh's triangles by place. A region is read when a lookup first comes near it. */
export class MeshIndex extends Triangles {
  readonly regions = new RegionGrid();
  /** How many triangles have been read so far, in all. */
  everRead = 0;

  private readonly indexed = new Map<NavigationRegion, IndexedRegion | null>();
  private readonly byFirst = new Map<number, IndexedRegion>();

  // What the search under way takes, and has found.
  private heightWeight = 1;
  private lowest = -Infinity;
  private highest = Infinity;
  private allows: TriangleFilter | null = null;
  private best = 0;

  /** Those that have been read. */
  get all(): IndexedRegion[] {
    return [...this.byFirst.values()];
  }

  regionOf(triangle: number): IndexedRegion {
    return this.byFirst.get(this.firsts[triangle]) as IndexedRegion;
  }

  isRead(region: NavigationRegion): boolean {
    return !region.isReadable || this.indexed.has(region);
  }

  /** Null if its triangles cannot be had. */
  index(region: NavigationRegion): IndexedRegion | null {
    let indexed = this.indexed.get(region);
    if (indexed !== undefined) return indexed;
    const mesh = region.isReadable ? region.read() : null;
    indexed = mesh && mesh.indices.length > 0 ? new IndexedRegion(region, mesh, this) : null;
    this.indexed.set(region, indexed);
    if (indexed === null) return null;
    this.byFirst.set(indexed.first, indexed);
    this.everRead += indexed.count;
    return indexed;
  }

  /** Returns what had been read of it. */
  remove(region: NavigationRegion): IndexedRegion | null {
    const indexed = this.indexed.get(region) ?? null;
    this.regions.remove(region);
    this.indexed.delete(region);
    if (indexed === null) return null;
    this.byFirst.delete(indexed.first);
    this.free(indexed.first, indexed.count);
    return indexed;
  }

  /**
   * Finds the best place within `reach` for something at `point`. The floor below is likelier than
   * the one above; `heightWeight` scales how much height counts. `out.triangle` is tried first.
   */
  closest(
    point: ReadonlyVec3,
    reach: number,
    out: MeshPoint,
    layers = ALL_LAYERS,
    heightWeight = 1,
  ): boolean {
    const hint = out.triangle;
    if (hint >= 0 && hint < this.count && this.layers[hint] & layers) {
      const height = this.heightInside(hint, point);
      if (heightCost(height - point.y) === 0) {
        set(out, point.x, height, point.z);
        return true;
      }
    }
    this.heightWeight = heightWeight;
    // Most points are on the mesh or just off it, and a wide search costs far more.
    const near = Math.min(reach, 0.6);
    return (
      this.search(point, near, out, layers) ||
      (reach > near && this.search(point, reach, out, layers))
    );
  }

  /** The place within `reach` that is nearest as seen from above, from `lowest` to `highest` metres over the point. */
  closestBetween(
    point: ReadonlyVec3,
    reach: number,
    lowest: number,
    highest: number,
    out: MeshPoint,
    layers: number,
  ): boolean {
    this.heightWeight = 0.01;
    this.lowest = point.y + lowest;
    this.highest = point.y + highest;
    const isFound =
      this.search(point, reach + 0.2, out, layers) && flatDistance(point, out) <= reach;
    this.lowest = -Infinity;
    this.highest = Infinity;
    return isFound;
  }

  /** The place within `reach` that is nearest as seen from above, among the triangles allowed. */
  closestAmong(
    point: ReadonlyVec3,
    reach: number,
    allows: TriangleFilter,
    out: MeshPoint,
  ): boolean {
    this.heightWeight = 0.3;
    this.allows = allows;
    out.triangle = -1;
    for (let near = 2; out.triangle < 0 && near < 2 * reach; near *= 2)
      this.search(point, Math.min(near, reach), out, ALL_LAYERS);
    this.allows = null;
    return out.triangle >= 0;
  }

  private search(point: ReadonlyVec3, reach: number, out: MeshPoint, layers: number): boolean {
    out.triangle = -1;
    // So far out, adding 1 to a column no longer changes it.
    if (!(point.x * point.x + point.z * point.z < 1e24)) return false;
    this.best = reach;
    const count = this.regions.near(point, point, reach, nearby);
    for (let i = 0; i < count && !(this.best === 0 && out.triangle >= 0); i++) {
      const region = nearby[i];
      // Only those that have been read can be allowed.
      const isWanted = region.layers & layers && (this.allows === null || this.isRead(region));
      const indexed =
        isWanted && overlaps(region.bounds, point, point, this.best) ? this.index(region) : null;
      if (indexed !== null) this.searchRegion(indexed, point, reach, out);
    }
    return out.triangle >= 0;
  }

  private searchRegion(
    region: IndexedRegion,
    point: ReadonlyVec3,
    reach: number,
    out: MeshPoint,
  ): void {
    const { cellSize, firstColumn, firstRow, rows, starts, members } = region;
    const lastColumn = Math.min(
      Math.floor((point.x + reach) / cellSize) - firstColumn,
      region.columns - 1,
    );
    const nearRow = Math.max(Math.floor((point.z - reach) / cellSize) - firstRow, 0);
    const lastRow = Math.min(Math.floor((point.z + reach) / cellSize) - firstRow, rows - 1);
    if (nearRow > lastRow) return;
    for (
      let column = Math.max(Math.floor((point.x - reach) / cellSize) - firstColumn, 0);
      column <= lastColumn;
      column++
    ) {
      for (
        let i = starts[column * rows + nearRow], end = starts[column * rows + lastRow + 1];
        i < end;
        i++
      ) {
        const triangle = members[i];
        if (this.isBeyond(triangle, point, this.best) || this.allows?.(triangle) === false)
          continue;
        const across = this.nearestOn(triangle, point, candidate);
        const up = heightCost(candidate.y - point.y) * this.heightWeight;
        const cost = Math.sqrt(across * across + up * up);
        if (!(cost <= this.best) || candidate.y < this.lowest || candidate.y > this.highest)
          continue;
        this.best = cost;
        out.triangle = triangle;
        set(out, candidate.x, candidate.y, candidate.z);
        if (cost === 0) return;
      }
    }
  }
}

export function heightCost(meshAbovePoint: number): number {
  if (meshAbovePoint > MESH_LIFT) return (meshAbovePoint - MESH_LIFT) * 3;
  if (meshAbovePoint >= -MESH_SAG) return 0;
  return (-MESH_SAG - meshAbovePoint) * 0.5;
}
