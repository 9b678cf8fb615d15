import { cellKey } from "../../base/math/cell_key";
import {
  flatDistance,
  flatProjection,
  lerp,
  set,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../base/math/vec3";
import type { NavigationRegion } from "../../kernel/world";

/** A place on the navmesh. */
export class MeshPoint implements Vec3 {
  x = 0;
  y = 0;
  z = 0;
  /** -1 for none. */
  triangle = -1;
}

export function meshPoint(): MeshPoint {
  return new MeshPoint();
}

type TriangleFilter = (triangle: number) => boolean;

export const ALL_LAYERS = -1;
const NO_TRIANGLES: readonly number[] = [];
/** A baked mesh floats over its floor, so feet this far beneath it are still on it. */
export const MESH_LIFT = 0.8;

const edgeStart = vec3();
const edgeEnd = vec3();
const onEdge = vec3();
const candidate = vec3();

/** The navmesh's triangles, bucketed by where they lie as seen from above. */
export class TriangleGrid {
  readonly count: number;
  /** Nine numbers per triangle. */
  readonly corners: Float64Array;
  readonly regionOf: Int32Array;
  readonly layers: Int32Array;
  private readonly cells = new Map<number, number[]>();
  private readonly cellSize: number;

  constructor(regions: readonly NavigationRegion[]) {
    this.count = regions.reduce((sum, region) => sum + region.triangles.length / 9, 0);
    this.corners = new Float64Array(this.count * 9);
    this.regionOf = new Int32Array(this.count);
    this.layers = new Int32Array(this.count);
    let first = 0;
    regions.forEach((region, index) => {
      const end = first + region.triangles.length / 9;
      this.corners.set(region.triangles, first * 9);
      this.regionOf.fill(index, first, end);
      this.layers.fill(region.layers, first, end);
      first = end;
    });
    let area = 0;
    for (let triangle = 0; triangle < this.count; triangle++) {
      area += Math.abs(this.doubleArea(triangle)) / 2;
    }
    this.cellSize = Math.max(2, Math.sqrt(area / (this.count || 1)));
    for (let triangle = 0; triangle < this.count; triangle++) this.insert(triangle);
  }

  corner(triangle: number, index: number, out: Vec3): Vec3 {
    const at = triangle * 9 + (index % 3) * 3;
    return set(out, this.corners[at], this.corners[at + 1], this.corners[at + 2]);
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
    out.triangle = -1;
    // Most points are on the mesh or just off it, and a wide search costs far more.
    const near = Math.min(reach, 0.6);
    return (
      this.search(point, near, out, layers, heightWeight) ||
      (reach > near && this.search(point, reach, out, layers, heightWeight))
    );
  }

  /** The place within `reach` that is nearest as seen from above, among the triangles allowed. */
  closestAmong(
    point: ReadonlyVec3,
    reach: number,
    allows: TriangleFilter,
    out: MeshPoint,
  ): boolean {
    out.triangle = -1;
    for (let near = 2; out.triangle < 0 && near < 2 * reach; near *= 2) {
      this.search(point, Math.min(near, reach), out, ALL_LAYERS, 0.3, allows);
    }
    return out.triangle >= 0;
  }

  private search(
    point: ReadonlyVec3,
    reach: number,
    out: MeshPoint,
    layers: number,
    heightWeight: number,
    allows?: TriangleFilter,
  ): boolean {
    const { cellSize } = this;
    // So far out, adding 1 to a column no longer changes it.
    if (!(point.x * point.x + point.z * point.z < 1e24)) return false;
    const lastColumn = Math.floor((point.x + reach) / cellSize);
    const lastRow = Math.floor((point.z + reach) / cellSize);
    let best = reach;
    for (let column = Math.floor((point.x - reach) / cellSize); column <= lastColumn; column++) {
      for (let row = Math.floor((point.z - reach) / cellSize); row <= lastRow; row++) {
        const triangles = this.cells.get(cellKey(column, row)) ?? NO_TRIANGLES;
        for (let i = 0; i < triangles.length; i++) {
          const triangle = triangles[i];
          if (!(this.layers[triangle] & layers) || this.isBeyond(triangle, point, best)) continue;
          if (allows?.(triangle) === false) continue;
          const across = this.nearestOn(triangle, point);
          const up = heightCost(candidate.y - point.y) * heightWeight;
          const cost = Math.sqrt(across * across + up * up);
          if (cost > best) continue;
          best = cost;
          out.triangle = triangle;
          set(out, candidate.x, candidate.y, candidate.z);
          if (cost === 0) return true;
        }
      }
    }
    return out.triangle >= 0;
  }

  private isBeyond(triangle: number, { x, z }: ReadonlyVec3, reach: number): boolean {
    const c = this.corners;
    const at = triangle * 9;
    return (
      Math.min(c[at], c[at + 3], c[at + 6]) > x + reach ||
      Math.max(c[at], c[at + 3], c[at + 6]) < x - reach ||
      Math.min(c[at + 2], c[at + 5], c[at + 8]) > z + reach ||
      Math.max(c[at + 2], c[at + 5], c[at + 8]) < z - reach
    );
  }

  /** Leaves the triangle's nearest point, as seen from above, in `candidate`. */
  private nearestOn(triangle: number, point: ReadonlyVec3): number {
    const height = this.heightInside(triangle, point);
    if (!Number.isNaN(height)) {
      set(candidate, point.x, height, point.z);
      return 0;
    }
    let nearest = Infinity;
    for (let edge = 0; edge < 3; edge++) {
      this.corner(triangle, edge, edgeStart);
      this.corner(triangle, edge + 1, edgeEnd);
      lerp(onEdge, edgeStart, edgeEnd, flatProjection(point, edgeStart, edgeEnd));
      const gap = flatDistance(point, onEdge);
      if (gap >= nearest) continue;
      nearest = gap;
      set(candidate, onEdge.x, onEdge.y, onEdge.z);
    }
    return nearest;
  }

  /** NaN if the point is not over or under the triangle. */
  private heightInside(triangle: number, point: ReadonlyVec3): number {
    const c = this.corners;
    const at = triangle * 9;
    const area = this.doubleArea(triangle);
    const x = point.x - c[at];
    const z = point.z - c[at + 2];
    const u = (x * (c[at + 8] - c[at + 2]) - z * (c[at + 6] - c[at])) / area;
    const v = (z * (c[at + 3] - c[at]) - x * (c[at + 5] - c[at + 2])) / area;
    if (!(u >= -1e-6 && v >= -1e-6 && u + v <= 1 + 1e-6)) return NaN;
    return c[at + 1] + u * (c[at + 4] - c[at + 1]) + v * (c[at + 7] - c[at + 1]);
  }

  private doubleArea(triangle: number): number {
    const c = this.corners;
    const at = triangle * 9;
    return (
      (c[at + 3] - c[at]) * (c[at + 8] - c[at + 2]) - (c[at + 5] - c[at + 2]) * (c[at + 6] - c[at])
    );
  }

  private insert(triangle: number): void {
    const { corners: c, cellSize } = this;
    const at = triangle * 9;
    const firstColumn = Math.floor(Math.min(c[at], c[at + 3], c[at + 6]) / cellSize);
    const lastColumn = Math.floor(Math.max(c[at], c[at + 3], c[at + 6]) / cellSize);
    const firstRow = Math.floor(Math.min(c[at + 2], c[at + 5], c[at + 8]) / cellSize);
    const lastRow = Math.floor(Math.max(c[at + 2], c[at + 5], c[at + 8]) / cellSize);
    for (let column = firstColumn; column <= lastColumn; column++) {
      for (let row = firstRow; row <= lastRow; row++) {
        const cell = this.cells.get(cellKey(column, row));
        if (cell === undefined) this.cells.set(cellKey(column, row), [triangle]);
        else cell.push(triangle);
      }
    }
  }
}

function heightCost(meshAbovePoint: number): number {
  if (meshAbovePoint > MESH_LIFT) return (meshAbovePoint - MESH_LIFT) * 3;
  if (meshAbovePoint >= -0.3) return 0;
  return (-0.3 - meshAbovePoint) * 0.5;
}
