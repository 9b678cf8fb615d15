import type { Node3D } from "godot";
import { vec3, type Vec3 } from "../../core/base/math/vec3";
import { newDriver, takeVector } from "./driver";

/** The typed face of `size_driver.gd`. */
class SizeDriver {
  private readonly script = newDriver("size_driver.gd");

  /** In the world, and never negative. */
  scaleOf(node: Node3D): Vec3 {
    const scale = vec3();
    this.script.call("read_scale", node);
    takeVector(scale, 0);
    return scale;
  }

  /** A number that changes with the node's scale and collision shapes. The node must be in the tree. */
  stampOf(node: Node3D): number {
    return this.script.call("stamp_of", node) as number;
  }
}

let instance: SizeDriver | null = null;

export function sizeDriver(): SizeDriver {
  return (instance ??= new SizeDriver());
}
