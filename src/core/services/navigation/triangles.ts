import { widen } from "../../base/lists";
import {
  copy,
  flatDistance,
  flatProjection,
  lerp,
  set,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../base/math/vec3";

/** What `across` holds for an edge of a region's border: one with nothing beyond it, one not looked at yet, and a seam. */
export const RIM = -1;
export const UNKNOWN = -2;
export const SEAM = -3;

const GROWTH = 1.15;

const edgeStart = vec3();
const edgeEnd = vec3();
const onEdge = vec3();

/**
 * The triangles of the regions that have been read, as plain arrays. Edge `3 * triangle + n` runs from that
 * triangle's corner n to the next. The arrays are replaced when they grow, which any lookup may make them do.
 */
export class Triangles {
  /** One past the last that is in use. */
  count = 0;
  /** Nine numbers per triangle. */
  corners = new Float32Array(0);
  /** Three numbers per edge: x·a + z·b + c is the distance inside it, as seen from above. */
  edges = new Float64Array(0);
  /** Three numbers per triangle: x·a + z·b + c is its height. */
  planes = new Float64Array(0);
  /** For each edge, the triangle of the same region on its other side. */
  across = new Int32Array(0);
  /** 0 for one that is not in use. */
  layers = new Int32Array(0);
  /** Two with one label can be walked between without leaving their region. */
  islands = new Int32Array(0);
  /** The first triangle of its region. */
  firsts = new Int32Array(0);

  private gaps: { first: number; count: number }[] = [];

  /** Returns the first of `count` places in a row. */
  allocate(count: number): number {
    const gap = this.gaps.find((other) => other.count >= count);
    if (gap !== undefined) {
      gap.count -= count;
      return (gap.first += count) - count;
    }
    if (this.count + count > this.layers.length)
      this.grow(Math.max(this.count + count, Math.ceil(GROWTH * this.layers.length)));
    return (this.count += count) - count;
  }

  free(first: number, count: number): void {
    this.layers.fill(0, first, first + count);
    this.across.fill(RIM, 3 * first, 3 * (first + count));
    const gaps = [...this.gaps, { first, count }]
      .filter((gap) => gap.count > 0)
      .sort((a, b) => a.first - b.first);
    this.gaps = [];
    for (const gap of gaps) {
      const last = this.gaps.at(-1);
      if (last !== undefined && last.first + last.count === gap.first) last.count += gap.count;
      else this.gaps.push(gap);
    }
    const last = this.gaps[this.gaps.length - 1];
    if (last !== undefined && last.first + last.count === this.count)
      this.count = this.gaps.pop()?.first ?? 0;
  }

  corner(triangle: number, index: number, out: Vec3): Vec3 {
    const at = triangle * 9 + (index % 3) * 3;
    return set(out, this.corners[at], this.corners[at + 1], this.corners[at + 2]);
  }

  /** The point a share of the way along an edge. */
  along(edge: number, share: number, out: Vec3): Vec3 {
    const triangle = Math.floor(edge / 3);
    return lerp(
      out,
      this.corner(triangle, edge, edgeStart),
      this.corner(triangle, edge + 1, edgeEnd),
      share,
    );
  }

  /** How far along an edge, from 0 to 1, its nearest point lies as seen from above. */
  shareOf(edge: number, point: ReadonlyVec3): number {
    const triangle = Math.floor(edge / 3);
    return flatProjection(
      point,
      this.corner(triangle, edge, edgeStart),
      this.corner(triangle, edge + 1, edgeEnd),
    );
  }

  /** Finds a triangle's nearest point as seen from above, and returns how far off that is. */
  nearestOn(triangle: number, point: ReadonlyVec3, out: Vec3): number {
    const height = this.heightInside(triangle, point);
    if (!Number.isNaN(height)) {
      set(out, point.x, height, point.z);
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
      copy(out, onEdge);
    }
    return nearest;
  }

  /** NaN if the point is not over or under the triangle. */
  heightInside(triangle: number, point: ReadonlyVec3): number {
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

  isBeyond(triangle: number, { x, z }: ReadonlyVec3, reach: number): boolean {
    const c = this.corners;
    const at = triangle * 9;
    return (
      Math.min(c[at], c[at + 3], c[at + 6]) > x + reach ||
      Math.max(c[at], c[at + 3], c[at + 6]) < x - reach ||
      Math.min(c[at + 2], c[at + 5], c[at + 8]) > z + reach ||
      Math.max(c[at + 2], c[at + 5], c[at + 8]) < z - reach
    );
  }

  doubleArea(triangle: number): number {
    const c = this.corners;
    const at = triangle * 9;
    return (
      (c[at + 3] - c[at]) * (c[at + 8] - c[at + 2]) - (c[at + 5] - c[at + 2]) * (c[at + 6] - c[at])
    );
  }

  /** Works out a triangle's plane and edges from its corners. */
  measure(triangle: number): void {
    const { edges, planes, corners: c } = this;
    const at = triangle * 9;
    const ux = c[at + 3] - c[at];
    const uy = c[at + 4] - c[at + 1];
    const uz = c[at + 5] - c[at + 2];
    const vx = c[at + 6] - c[at];
    const vy = c[at + 7] - c[at + 1];
    const vz = c[at + 8] - c[at + 2];
    const area = ux * vz - uz * vx || 1e-9;
    const a = (planes[triangle * 3] = (uy * vz - uz * vy) / area);
    const b = (planes[triangle * 3 + 1] = (ux * vy - uy * vx) / area);
    planes[triangle * 3 + 2] = c[at + 1] - a * c[at] - b * c[at + 2];
    for (let from = at; from < at + 9; from += 3) {
      const to = from === at + 6 ? at : from + 3;
      const x = c[to] - c[from];
      const z = c[to + 2] - c[from + 2];
      const scale = (area < 0 ? -1 : 1) / (Math.sqrt(x * x + z * z) || 1);
      edges[from] = -z * scale;
      edges[from + 1] = x * scale;
      edges[from + 2] = -edges[from] * c[from] - edges[from + 1] * c[from + 2];
    }
  }

  private grow(room: number): void {
    this.corners = widen(this.corners, new Float32Array(room * 9));
    this.edges = widen(this.edges, new Float64Array(room * 9));
    this.planes = widen(this.planes, new Float64Array(room * 3));
    this.across = widen(this.across, new Int32Array(room * 3));
    this.layers = widen(this.layers, new Int32Array(room));
    this.islands = widen(this.islands, new Int32Array(room));
    this.firsts = widen(this.firsts, new Int32Array(room));
  }
}
