import { CollisionShape3D, type Node3D } from "godot";
import { length, vec3, type Vec3 } from "../../core/base/math/vec3";
import { Source } from "../../core/declaration/source";
import type { WaterBox } from "../../core/kernel/world";
import { vectorFromEngine } from "../binding/values";
import { childrenOf, EngineSource } from "../engine_source";

export function boxesOf(volume: Node3D): { node: CollisionShape3D; size: Vec3 }[] {
  return childrenOf(volume).flatMap((node) => {
    if (!(node instanceof CollisionShape3D)) return [];
    const shape = new EngineSource(node).get("shape");
    const isBox = shape instanceof Source && shape.className === "BoxShape3D";
    return isBox ? { node, size: shape.get("size") as Vec3 } : [];
  });
}

export function readWater(volume: Node3D): WaterBox[] {
  return boxesOf(volume)
    .filter(({ node }) => !node.disabled)
    .map(({ node, size: { x, y, z } }) => {
      const { basis, origin } = node.global_transform;
      return {
        centre: vectorFromEngine(origin),
        halfSize: vec3(
          (x * length(basis.x)) / 2,
          (y * length(basis.y)) / 2,
          (z * length(basis.z)) / 2,
        ),
        yaw: node.global_rotation.y,
      };
    });
}
