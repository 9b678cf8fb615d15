import type { MultiMeshInstance3D, Node3D, World3D } from "godot";
import type { ReadonlyVec3, Vec3 } from "../../core/math/vec3";
import type { RayHit } from "../../core/runtime/world";
import { newDriver, takeVector } from "./driver";

/** The typed face of `world_driver.gd`. */
class WorldDriver {
  private readonly script = newDriver("world_driver.gd");

  useSpaceOf(world: World3D): void {
    this.script.call("use_space_of", world);
  }

  /** False for a miss. Otherwise it fills in the point and normal, and returns the collider if there is one. */
  castRay(from: ReadonlyVec3, to: ReadonlyVec3, mask: number, hit: RayHit): unknown {
    const collider = this.script.call("cast_ray", from.x, from.y, from.z, to.x, to.y, to.z, mask);
    if (collider === false) return false;
    takeVector(hit.point, 0);
    takeVector(hit.normal, 3);
    return collider;
  }

  /** Returns the node's yaw. */
  locate(node: Node3D, position: Vec3): number {
    const yaw = this.script.call("locate", node) as number;
    takeVector(position, 0);
    return yaw;
  }

  prepare(node: MultiMeshInstance3D): void {
    this.script.call("prepare", node);
  }

  /** Sizes the node's MultiMesh to all of `transforms`, and shows the first `count`. */
  fill(node: MultiMeshInstance3D, transforms: Float32Array, count: number): void {
    this.script.call("fill", node, transforms.buffer, count);
  }
}

let instance: WorldDriver | null = null;

export function worldDriver(): WorldDriver {
  return (instance ??= new WorldDriver());
}
