import type {
  GArray,
  InstanceId,
  NavigationRegion3D,
  PackedInt32Array,
  PackedVector3Array,
} from "godot";
import { newDriver } from "./driver";

/** The typed face of `navmesh_driver.gd`. */
export class NavmeshDriver {
  private readonly script = newDriver("navmesh_driver.gd");

  /** Null if it has no mesh. */
  verticesOf(region: NavigationRegion3D): PackedVector3Array | null {
    return (this.script.call("vertices_of", region) ?? null) as PackedVector3Array | null;
  }

  polygonsOf(region: NavigationRegion3D): GArray<PackedInt32Array> {
    return this.script.call("polygons_of", region) as GArray<PackedInt32Array>;
  }

  /** Hands the server the region's mesh again. */
  resubmit(region: NavigationRegion3D): void {
    this.script.call("resubmit", region);
  }

  /** Starts on a copy of its mesh, on a worker thread. False if it has none. */
  startBake(region: NavigationRegion3D): boolean {
    return this.script.call("start_bake", region) as boolean;
  }

  /** Gives the region its new mesh. False while that is still baking. */
  finishBake(region: NavigationRegion3D): boolean {
    return this.script.call("finish_bake", region) as boolean;
  }

  dropBake(region: InstanceId): void {
    this.script.call("drop_bake", region);
  }
}
