import { mat4, vec3 as glVec3 } from "gl-matrix";
import { vec3, type ReadonlyVec3 } from "../../core/base/math/vec3";
import { halfSizeOf } from "../../core/tooling/scene/measure_body";
import { SceneError } from "../format/parse";
import { newMatrix, SceneResource, type SceneNode } from "../scene/scene_objects";

const PRIMITIVES = ["BoxShape3D", "CylinderShape3D", "CapsuleShape3D", "SphereShape3D"] as const;
const STATIC_BODIES = ["StaticBody3D", "AnimatableBody3D"];
const ROUND_SIDES = 16;

/** One primitive collider of the level. */
export interface Solid {
  readonly body: SceneNode;
  readonly kind: (typeof PRIMITIVES)[number];
  /** With the node's scale applied. */
  readonly halfSize: ReadonlyVec3;
  /** Position and rotation only. */
  readonly pose: mat4;
  readonly layer: number;
}

/** The primitive colliders that belong to a node: its shape children, or itself if it is a CSG box. */
export function solidsOf(body: SceneNode): Solid[] {
  const layer = body.valueOr("collision_layer", 1);
  if (isSolidCsgBox(body)) {
    const { x, y, z } = body.valueOr("size", vec3(1, 1, 1));
    return [{ body, kind: "BoxShape3D", layer, ...posed(body, vec3(x / 2, y / 2, z / 2)) }];
  }
  return body.children().flatMap((child) => {
    const shape = shapeOf(child);
    const kind = PRIMITIVES.find((name) => name === shape?.className);
    return shape && kind ? { body, kind, layer, ...posed(child, halfSizeOf(shape)) } : [];
  });
}

export function isStatic(node: SceneNode): boolean {
  return STATIC_BODIES.includes(node.className) || isSolidCsgBox(node);
}

/** The shape of a CollisionShape3D that the sandbox would have to leave out, or null. */
export function unsupportedShapeOf(node: SceneNode): string | null {
  const name = shapeOf(node)?.className;
  return name === undefined || PRIMITIVES.some((known) => known === name) ? null : name;
}

/** Nine numbers per triangle, facing outward. Anything round is an upright prism of its bounds. */
export function trianglesOf(solid: Solid): number[] {
  const ring = outlineOf(solid, -1);
  const lid = outlineOf(solid, 1);
  return ring.flatMap((_, i) => {
    const j = (i + 1) % ring.length;
    const sides = [ring[i], ring[j], lid[j], ring[i], lid[j], lid[i]];
    const caps = i > 0 && j > 0 ? [lid[0], lid[i], lid[j], ring[0], ring[j], ring[i]] : [];
    return [...sides, ...caps].flat();
  });
}

/** The corners of its top (`side` 1) or bottom (-1), anticlockwise from above. */
export function outlineOf({ kind, halfSize, pose }: Solid, side: 1 | -1): number[][] {
  const count = kind === "BoxShape3D" ? 4 : ROUND_SIDES;
  const reach = kind === "BoxShape3D" ? Math.SQRT2 : 1;
  return Array.from({ length: count }, (_, i) => {
    const angle = ((i + 0.5) / count) * 2 * Math.PI;
    const corner = [
      Math.sin(angle) * reach * halfSize.x,
      side * halfSize.y,
      Math.cos(angle) * reach * halfSize.z,
    ];
    return glVec3.transformMat4(corner, corner, pose) as number[];
  });
}

function shapeOf(node: SceneNode): SceneResource | null {
  const shape = node.get("shape");
  const enabled = node.className === "CollisionShape3D" && node.get("disabled") !== true;
  return enabled && shape instanceof SceneResource ? shape : null;
}

function isSolidCsgBox(node: SceneNode): boolean {
  return node.className === "CSGBox3D" && node.get("use_collision") === true;
}

function posed(node: SceneNode, half: ReadonlyVec3): Pick<Solid, "halfSize" | "pose"> {
  const transform = node.globalTransform;
  if (
    ![half.x, half.y, half.z].every((size) => size >= 0 && size < Infinity) ||
    ![...transform].every(Number.isFinite)
  ) {
    throw new SceneError(
      `${node.place}: its size and transform must be finite, and its size not negative.`,
    );
  }
  const [x, y, z] = mat4.getScaling([0, 0, 0], transform);
  if (!(x * y * z > 0)) throw new SceneError(`${node.place}: its scale must not be 0.`);
  return {
    halfSize: vec3(half.x * x, half.y * y, half.z * z),
    pose: mat4.scale(newMatrix(), transform, [1 / x, 1 / y, 1 / z]),
  };
}
