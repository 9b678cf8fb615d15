import RAPIER from "@dimforge/rapier3d-compat";
import { mat4 } from "gl-matrix";
import type { MeshSolid, Primitive, Solid } from "../colliders/solids";
import { SceneError } from "../format/parse";

/** In metres. Rapier's sums overflow on a mesh that is vastly larger, and it aborts. */
const FARTHEST = 10_000_000;

export function describeSolid(solid: Solid): RAPIER.ColliderDesc {
  return "triangles" in solid ? describeMesh(solid) : describePrimitive(solid);
}

export function capsule(radius: number, height: number): RAPIER.ColliderDesc {
  const halfShaft = height / 2 - radius;
  return halfShaft > 1e-3
    ? RAPIER.ColliderDesc.capsule(halfShaft, radius)
    : RAPIER.ColliderDesc.ball(radius);
}

function describePrimitive({ kind, halfSize: half, pose }: Primitive): RAPIER.ColliderDesc {
  const shape =
    kind === "BoxShape3D"
      ? RAPIER.ColliderDesc.cuboid(half.x, half.y, half.z)
      : kind === "CylinderShape3D"
        ? RAPIER.ColliderDesc.cylinder(half.y, half.x)
        : capsule(half.x, 2 * half.y);
  const [x, y, z, w] = mat4.getRotation([0, 0, 0, 1], pose);
  return shape.setTranslation(pose[12], pose[13], pose[14]).setRotation({ x, y, z, w });
}

function describeMesh({ body, kind, triangles }: MeshSolid): RAPIER.ColliderDesc {
  if (!triangles.every((value) => Math.abs(value) <= FARTHEST))
    throw new SceneError(
      `${body.place}: it reaches over ${FARTHEST / 1000} km from the origin. Check its scale.`,
    );
  // Rapier has single precision, so the corners are measured from their own middle.
  const middle = [0, 0, 0];
  triangles.forEach((value, i) => (middle[i % 3] += (3 * value) / triangles.length));
  const corners = new Float32Array(triangles.length);
  triangles.forEach((value, i) => (corners[i] = value - middle[i % 3]));
  const shape =
    (kind === "hull" ? solidHull(corners) : null) ??
    RAPIER.ColliderDesc.trimesh(
      corners,
      new Uint32Array(corners.length / 3).map((_, i) => i),
    );
  return shape.setTranslation(middle[0], middle[1], middle[2]).setSensor(kind === "navmesh");
}

/** Null for a sliver that Rapier finds no volume in. Left to itself, it would throw later. */
function solidHull(corners: Float32Array): RAPIER.ColliderDesc | null {
  const hull = RAPIER.ColliderDesc.convexHull(corners);
  const built = hull?.shape.intoRaw();
  built?.free();
  return built === undefined ? null : hull;
}
