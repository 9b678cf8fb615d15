import { copy, distance, lerp, vec3, type Vec3 } from "../../../base/math/vec3";
import type { RouteStop } from "../../../kernel/route_stop";

const first = vec3();
const second = vec3();
const third = vec3();

/** The stretch of a Path3D's curve between two neighbouring stops, in either direction. */
export class Bend {
  private readonly start = vec3();
  private readonly leaving = vec3();
  private readonly entering = vec3();
  private readonly end = vec3();

  join(from: RouteStop, to: RouteStop, isForward: boolean): void {
    copy(this.start, from.position);
    copy(this.leaving, isForward ? from.handleOut : from.handleIn);
    copy(this.entering, isForward ? to.handleIn : to.handleOut);
    copy(this.end, to.position);
  }

  get isStraight(): boolean {
    return distance(this.start, this.leaving) + distance(this.entering, this.end) < 0.01;
  }

  /** In metres. The curve is no longer than this. */
  get span(): number {
    const { start, leaving, entering, end } = this;
    return distance(start, leaving) + distance(leaving, entering) + distance(entering, end);
  }

  /** `share` runs from 0 to 1. */
  pointAt(share: number, out: Vec3): Vec3 {
    lerp(first, this.start, this.leaving, share);
    lerp(second, this.leaving, this.entering, share);
    lerp(third, this.entering, this.end, share);
    return lerp(out, lerp(first, first, second, share), lerp(second, second, third, share), share);
  }
}
