import { BoxShape3D, CollisionShape3D, type Node3D } from "godot";
import { length, vec3 } from "../../core/math/vec3";
import type { WaterBox } from "../../core/runtime/world";
import { vectorFromEngine } from "../binding/values";
import { childrenOf } from "../engine_source";

export function boxShapesOf(volume: Node3D): CollisionShape3D[] {
  return childrenOf(volume).filter(
    (child): child is CollisionShape3D =>
      child instanceof CollisionShape3D && child.shape instanceof BoxShape3D,
  );
}

export function readWater(volume: Node3D): WaterBox[] {
  return boxShapesOf(volume)
    .filter((child) => !child.disabled)
    .map((child) => {
      const { basis, origin } = child.global_transform;
      const { x, y, z } = (child.shape as BoxShape3D).size;
      return {
        centre: vectorFromEngine(origin),
        halfSize: vec3(
          (x * length(basis.x)) / 2,
          (y * length(basis.y)) / 2,
          (z * length(basis.z)) / 2,
        ),
        yaw: child.global_rotation.y,
      };
    });
}
