import { copy, vec3, type ReadonlyVec3 } from "../base/math/vec3";

/** One point of a patrol's route, in world space, as it is now. */
export class RouteStop {
  readonly position = vec3();
  /** The control points of a curve on either side of it. Where the route is straight they are `position`. */
  readonly handleIn = vec3();
  readonly handleOut = vec3();
  /** NaN unless a marker gives it. */
  yaw = NaN;
  /** In seconds. NaN unless a marker gives it. */
  wait = NaN;

  /** Makes it a bare point. */
  placeAt(point: ReadonlyVec3): void {
    copy(this.handleOut, copy(this.handleIn, copy(this.position, point)));
    this.yaw = this.wait = NaN;
  }
}

/** What `World.readRoute` gives in place of a count. `route_driver.gd` has the same numbers. */
export const RouteFault = { Missing: -1, NoMarkers: -2, EmptyCurve: -3, Carried: -4 } as const;
export type RouteFault = (typeof RouteFault)[keyof typeof RouteFault];
