import { addScaled, distance, length, vec3, type ReadonlyVec3 } from "../../core/base/math/vec3";
import type { Polyhedron } from "./polyhedron";
import { areaVectorOf, between, dot, normalOf } from "./triangles";

const TOLERANCE = 1e-6;
/** What flat points are given, since a solid needs a volume. */
const LEAST_THICKNESS = 0.002;

interface Facet {
  readonly corners: readonly number[];
  readonly normal: ReadonlyVec3;
}

/** The smallest convex solid round some points, or null if they lie on one line. */
export function convexHull(given: readonly ReadonlyVec3[]): Polyhedron | null {
  if (given.length < 3) return null;
  let points = given;
  const farthest = (measure: (point: ReadonlyVec3) => number): number =>
    points.reduce((best, point, i) => (measure(point) > measure(points[best]) ? i : best), 0);
  const facet = (...corners: number[]): Facet => ({
    corners,
    normal: normalOf(corners.map((i) => points[i])),
  });
  const heightOver = ({ corners, normal }: Facet, point: ReadonlyVec3): number =>
    dot(normal, between(points[corners[0]], point));

  const a = farthest((point) => distance(point, points[0]));
  const b = farthest((point) => distance(point, points[a]));
  const areaWith = (point: ReadonlyVec3): number =>
    length(areaVectorOf([points[a], points[b], point]));
  const c = farthest(areaWith);
  if (areaWith(points[c]) < TOLERANCE) return null;
  const base = facet(a, b, c);
  const thicknessAt = (point: ReadonlyVec3): number => Math.abs(heightOver(base, point));
  if (thicknessAt(points[farthest(thicknessAt)]) < LEAST_THICKNESS / 2)
    points = [
      ...given,
      ...given.map((point) => addScaled(vec3(), point, base.normal, LEAST_THICKNESS)),
    ];

  // It starts as one triangle with two sides, and grows towards the farthest point of each facet.
  const facets = new Set([base, facet(c, b, a)]);
  const left = new Set(points.keys());
  for (const open of facets) {
    const apex = farthest((point) => heightOver(open, point));
    if (heightOver(open, points[apex]) <= TOLERANCE || !left.delete(apex)) continue;
    const edges = new Map<number, [number, number]>();
    for (const seen of facets) {
      if (heightOver(seen, points[apex]) <= TOLERANCE) continue;
      facets.delete(seen);
      for (const [i, from] of seen.corners.entries()) {
        const to = seen.corners[(i + 1) % 3];
        if (!edges.delete(to * points.length + from))
          edges.set(from * points.length + to, [from, to]);
      }
    }
    for (const [from, to] of edges.values()) facets.add(facet(from, to, apex));
  }
  return [...facets].map(({ corners }) => corners.map((i) => points[i]));
}
