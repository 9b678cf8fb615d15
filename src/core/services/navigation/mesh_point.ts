import { ZERO } from "../../base/math/scalar";
import type { Vec3 } from "../../base/math/vec3";

/** The `triangle` of a place on a region whose triangles cannot be read. */
export const UNREADABLE = -2;

export const ALL_LAYERS = -1;

/** A baked mesh floats over its floor, so feet this far beneath it are plainly on it. */
export const MESH_LIFT = 0.8;
/** Likewise for feet above it. */
export const MESH_SAG = 0.3;

/** A place on the navmesh. */
export class MeshPoint implements Vec3 {
  x = ZERO;
  y = ZERO;
  z = ZERO;
  /** -1 for none. */
  triangle = -1;
}

export function meshPoint(): MeshPoint {
  return new MeshPoint();
}
