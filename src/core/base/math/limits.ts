import { resize, set, type ReadonlyVec3, type Vec3 } from "./vec3";

// The engine squares lengths in single precision. Past these it logs an error on every step.

/** In m/s. */
export const FASTEST = 1000;
/** In metres from the origin, along each axis. */
const BOUNDS = 1e9;
export const BOUNDS_TEXT = "a million km";

export function isInBounds({ x, y, z }: ReadonlyVec3): boolean {
  return x <= BOUNDS && x >= -BOUNDS && y <= BOUNDS && y >= -BOUNDS && z <= BOUNDS && z >= -BOUNDS;
}

/** Shortens `v` to `most` if it is longer, however long it is. */
export function limit(v: Vec3, most: number): Vec3 {
  const { x, y, z } = v;
  if (!(x * x + y * y + z * z > most * most)) return v;
  // Its length may be more than a number can hold.
  const longest = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  return resize(set(v, x / longest, y / longest, z / longest), most);
}
