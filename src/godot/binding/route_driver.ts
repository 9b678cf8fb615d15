import type { Node, Node3D } from "godot";
import type { RouteStop } from "../../core/kernel/route_stop";
import { newDriver, results, takeVector } from "./driver";

/** The typed face of `route_driver.gd`. */
class RouteDriver {
  private readonly script = newDriver("route_driver.gd");

  /** As `World.readRoute`, for the node at `path` from `base`. */
  read(mob: Node3D, base: Node, path: string, index: number, out: RouteStop): number {
    const count = Number(this.script.call("read", mob, base, path, index));
    if (index < 0 || index >= count) return count;
    takeVector(out.position, 0);
    takeVector(out.handleIn, 3);
    takeVector(out.handleOut, 6);
    out.yaw = results.get(9);
    out.wait = results.get(10);
    return count;
  }
}

let instance: RouteDriver | null = null;

export function routeDriver(): RouteDriver {
  return (instance ??= new RouteDriver());
}
