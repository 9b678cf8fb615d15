import type { mat4 } from "gl-matrix";
import {
  addScaled,
  resize,
  subtract,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../core/base/math/vec3";

/** The corners of a flat convex polygon, anticlockwise as seen from its front. */
export type Face = readonly ReadonlyVec3[];

export function dot(a: ReadonlyVec3, b: ReadonlyVec3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function cross(a: ReadonlyVec3, b: ReadonlyVec3): Vec3 {
  return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

export function between(from: ReadonlyVec3, to: ReadonlyVec3): Vec3 {
  return subtract(vec3(), to, from);
}

export function centreOf(points: readonly ReadonlyVec3[]): Vec3 {
  return points.reduce<Vec3>((sum, point) => addScaled(sum, sum, point, 1 / points.length), vec3());
}

/** Points out of its front, and is as long as its area. */
export function areaVectorOf(face: Face): Vec3 {
  const sum = vec3();
  for (let i = 2; i < face.length; i++)
    addScaled(sum, sum, cross(between(face[0], face[i - 1]), between(face[0], face[i])), 0.5);
  return sum;
}

export function normalOf(face: Face): Vec3 {
  return resize(areaVectorOf(face), 1);
}

export function transformed({ x, y, z }: ReadonlyVec3, m: mat4): Vec3 {
  return vec3(
    m[0] * x + m[4] * y + m[8] * z + m[12],
    m[1] * x + m[5] * y + m[9] * z + m[13],
    m[2] * x + m[6] * y + m[10] * z + m[14],
  );
}

/** Nine numbers per triangle, with each face as a fan. */
export function packFaces(faces: Iterable<Face>): Float64Array {
  const numbers: number[] = [];
  for (const face of faces) {
    for (let i = 2; i < face.length; i++)
      for (const { x, y, z } of [face[0], face[i - 1], face[i]]) numbers.push(x, y, z);
  }
  return Float64Array.from(numbers);
}

export function* unpackFaces(triangles: Float64Array): Generator<Face> {
  for (let i = 0; i < triangles.length; i += 9)
    yield [i, i + 3, i + 6].map((at) => vec3(triangles[at], triangles[at + 1], triangles[at + 2]));
}
