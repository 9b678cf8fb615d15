import type { NavigationRegion3D, PackedByteArray, PackedVector3Array } from "godot";
import { newDriver } from "../../godot/binding/driver";
import { readPoints } from "../../godot/binding/values";
import type { Geometry } from "./slope_samples";

/** The typed face of `trial_bake_driver.gd`. All points are in the region's own space. */
export class TrialBakeDriver {
  private readonly script = newDriver("trial_bake_driver.gd");

  /** Changes with its mesh and that one's settings. Empty while it has no mesh, or is baking. */
  stampOf(region: NavigationRegion3D): string {
    return this.script.call("stamp_of", region) as string;
  }

  /** Copies the region's mesh, for all that follows. */
  take(region: NavigationRegion3D): void {
    this.script.call("take", region);
  }

  setting(name: string): number {
    return this.script.call("setting", name) as number;
  }

  /** What a bake of the region would be made from. */
  parse(region: NavigationRegion3D): Geometry {
    this.script.call("parse", region);
    return {
      vertices: new Float32Array(this.bytes("source_vertices")),
      indices: new Int32Array(this.bytes("source_indices")),
    };
  }

  /** On a worker thread. The region's own mesh is left alone. */
  startBake(climb: number): void {
    this.script.call("start_bake", climb);
  }

  get isBaking(): boolean {
    return this.script.call("is_baking") as boolean;
  }

  /** Nine numbers for each triangle of the latest bake, or of the region's own mesh before any. */
  triangles(): ArrayLike<number> {
    return readPoints(this.script.call("triangles") as PackedVector3Array);
  }

  free(): void {
    this.script.free();
  }

  private bytes(method: string): ArrayBuffer {
    const bytes = this.script.call(method) as PackedByteArray;
    const buffer = bytes.to_array_buffer();
    // V8 is slow to collect these.
    bytes.clear();
    return buffer;
  }
}
