import { mat4 } from "gl-matrix";
import { distance, length, lerp, vec3, type ReadonlyVec3 } from "../../core/base/math/vec3";
import {
  areaVectorOf,
  between,
  centreOf,
  cross,
  dot,
  normalOf,
  transformed,
  type Face,
} from "./triangles";

/** A convex solid, as its faces. */
export type Polyhedron = readonly Face[];

/** A cut nearer than this to a corner, in metres, passes through it. Scenes keep about six digits. */
const TOLERANCE = 1e-4;

interface Plane {
  readonly normal: ReadonlyVec3;
  readonly point: ReadonlyVec3;
}

export function movedBy(faces: readonly Face[], transform: mat4): Face[] {
  const isMirrored = mat4.determinant(transform) < 0;
  return faces.map((face) => {
    const moved = face.map((point) => transformed(point, transform));
    return isMirrored ? moved.reverse() : moved;
  });
}

/** The solid between two outlines of as many corners, both anticlockwise as seen from beyond `top`. */
export function prism(bottom: Face, top: Face): Polyhedron {
  const sides = bottom.map((_, i) => {
    const j = (i + 1) % bottom.length;
    return [bottom[i], bottom[j], top[j], top[i]];
  });
  return [...sides, top, [...bottom].reverse()].filter(hasArea);
}

/** What is inside both, or null if they at most touch. */
export function intersect(solid: Polyhedron, other: Polyhedron): Polyhedron | null {
  let inside: Polyhedron | null = solid;
  for (const plane of planesOf(other)) inside &&= behind(inside, plane);
  return inside;
}

/** What is left of `solid` outside `hole`, in convex pieces. It stays whole if the hole misses it. */
export function carve(solid: Polyhedron, hole: Polyhedron): Polyhedron[] {
  const pieces: Polyhedron[] = [];
  let rest = solid;
  for (const { normal, point } of planesOf(hole)) {
    const inside = behind(rest, { normal, point });
    if (inside === null) return [solid];
    if (inside === rest) continue;
    const outside = behind(rest, { normal: between(normal, vec3()), point });
    if (outside !== null) pieces.push(outside);
    rest = inside;
  }
  return pieces;
}

/** Level planes come last, so that a cut beside a floor does not split that floor into layers. */
function planesOf(solid: Polyhedron): Plane[] {
  return solid
    .map((face) => ({ normal: normalOf(face), point: face[0] }))
    .sort((a, b) => Math.abs(a.normal.y) - Math.abs(b.normal.y));
}

function behind(solid: Polyhedron, { normal, point }: Plane): Polyhedron | null {
  const offset = dot(normal, point);
  const heightOf = (corner: ReadonlyVec3): number => {
    const height = dot(normal, corner) - offset;
    return Math.abs(height) < TOLERANCE ? 0 : height;
  };
  if (!solid.some((face) => face.some((corner) => heightOf(corner) < 0))) return null;
  if (!solid.some((face) => face.some((corner) => heightOf(corner) > 0))) return solid;
  const rim: ReadonlyVec3[] = [];
  const faces = solid.map((face) => {
    const kept: ReadonlyVec3[] = [];
    for (const [i, corner] of face.entries()) {
      const next = face[(i + 1) % face.length];
      const [here, there] = [heightOf(corner), heightOf(next)];
      if (here <= 0) kept.push(corner);
      if (here === 0) rim.push(corner);
      if (here * there >= 0) continue;
      const crossing = lerp(vec3(), corner, next, here / (here - there));
      kept.push(crossing);
      rim.push(crossing);
    }
    return kept;
  });
  const closed = [...faces, lidOver(rim, normal)].filter(hasArea);
  return closed.length < 4 ? null : closed;
}

function lidOver(rim: readonly ReadonlyVec3[], normal: ReadonlyVec3): Face {
  const centre = centreOf(rim);
  const u = cross(normal, Math.abs(normal.x) < 0.7 ? vec3(1, 0, 0) : vec3(0, 1, 0));
  const v = cross(normal, u);
  const angleOf = (corner: ReadonlyVec3): number =>
    Math.atan2(dot(between(centre, corner), v), dot(between(centre, corner), u));
  return [...rim]
    .sort((a, b) => angleOf(a) - angleOf(b))
    .filter((corner, i, all) => distance(corner, all[(i + 1) % all.length]) > TOLERANCE / 100);
}

function hasArea(face: Face): boolean {
  return length(areaVectorOf(face)) > TOLERANCE ** 2;
}
