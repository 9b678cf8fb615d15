import type { MultiMeshInstance3D, Node, Node3D, RID } from "godot";
import type { ReadonlyVec3, Vec3 } from "../../core/base/math/vec3";
import type { RayHit } from "../../core/kernel/world";
import { newDriver, results, takeVector } from "./driver";

/** The typed face of `world_driver.gd`. */
export class WorldDriver {
  private readonly script = newDriver("world_driver.gd");

  /** The id of the physics space of the World3D that a node is in. */
  spaceOf(node: Node): number {
    return Number(this.script.call("space_of", node));
  }

  /** Has rays cast in that world from now on, and returns its navigation map. */
  useWorldOf(node: Node): RID {
    return this.script.call("use_world_of", node) as RID;
  }

  forgetWorld(): void {
    this.script.call("forget_world");
  }

  /** Call in each step, before any ray. */
  refreshSpace(): void {
    this.script.call("refresh_space");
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

  /** The `spaceOf` the node that was located last. */
  get locatedSpace(): number {
    return results.get(3);
  }

  prepare(node: MultiMeshInstance3D): void {
    this.script.call("prepare", node);
  }

  /** Sizes the node's MultiMesh to all of `transforms`, and shows the first `count`. */
  fill(node: MultiMeshInstance3D, transforms: Float32Array, count: number): void {
    this.script.call("fill", node, transforms.buffer, count);
  }
}
