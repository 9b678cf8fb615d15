import type { InstanceId, NavigationRegion3D } from "godot";
import { newDriver } from "./driver";

/** The typed face of `navmesh_driver.gd`. */
export class NavmeshDriver {
  private readonly script = newDriver("navmesh_driver.gd");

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
