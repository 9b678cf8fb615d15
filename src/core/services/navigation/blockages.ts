import { pointAhead, yawToward } from "../../base/math/angles";
import {
  copy,
  distance,
  flatDistance,
  flatProjection,
  lerp,
  raise,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../base/math/vec3";
import * as save from "../../base/schema";
import type { Agent } from "../../kernel/agent";
import type { Waypoint } from "./ground_path";
import type { Walker } from "./links";
import type { MeshPoint } from "./mesh_point";
import { RouteSearch, type Hindrance } from "./route_search";

const MOST = 4;
/** In seconds. */
const REMEMBERED_FOR = 20;
/** The ways that pass within this of where it was stopped are tested with rays. */
const RADIUS = 6;
const SEARCH_BUDGET = 3000;
/** How far over the mesh those run. */
const RAY_HEIGHT = 0.35;
const WALKABLE_NORMAL_Y = 0.7;

const start = vec3();
const end = vec3();
const nearest = vec3();

/** Where one mob has lately been stopped by something that the navmesh lacks, such as a crate or a door that stayed shut. */
export class Blockages {
  /** @internal */
  static readonly saved = save.fields<Blockages>({
    places: save.listOf(save.point, MOST),
    latestAt: save.moment,
    isOfThisTrip: save.flag,
  });

  places: Vec3[] = [];
  private latestAt = 0;
  private isOfThisTrip = false;

  constructor(private readonly mob: Agent) {}

  get isEmpty(): boolean {
    if (this.places.length > 0 && this.mob.clock.elapsed > this.latestAt + REMEMBERED_FOR)
      this.places.length = 0;
    return this.places.length === 0;
  }

  /** False if it has tried enough ways. */
  add(place: ReadonlyVec3): boolean {
    if (!this.isEmpty && this.places.length >= MOST) return false;
    this.places.push(copy(vec3(), place));
    this.latestAt = this.mob.clock.elapsed;
    return (this.isOfThisTrip = true);
  }

  /** Call while it travels. To forget one within a trip would have it go back and forth between two for ever. */
  keep(isSameTrip: boolean): void {
    this.isOfThisTrip &&= isSameTrip;
    if (this.isOfThisTrip) this.latestAt = this.mob.clock.elapsed;
  }

  /** Whether a path runs into one that is still there. */
  areOn(points: readonly Waypoint[], count: number, walker: Walker): boolean {
    const hindrance = this.hindranceFor(walker);
    for (let i = 1; i < count; i++) {
      const [from, to] = [points[i - 1], points[i]];
      const link = to.viaLink ? walker.navigation.links.between(from, to) : null;
      if (hindrance.isNear(from, to) && hindrance.blocks(from, to, link)) return true;
    }
    return false;
  }

  /** Points as x, y, z. Empty if there is no other way. */
  routeRound(from: MeshPoint, to: MeshPoint, walker: Walker): number[] {
    if (from.triangle < 0 || to.triangle < 0) return [];
    return new RouteSearch(to, walker, this.hindranceFor(walker)).from(from, SEARCH_BUDGET);
  }

  private hindranceFor({ mask }: Walker): Hindrance {
    const { places, mob } = this;
    const { rays } = mob.sim;
    const isWithin = (radius: number, from: ReadonlyVec3, to: ReadonlyVec3): boolean =>
      places.some(
        (place) =>
          distance(lerp(nearest, from, to, flatProjection(place, from, to)), place) < radius,
      );
    const isHit = (from: ReadonlyVec3, to: ReadonlyVec3, aside: number): boolean => {
      const across = yawToward(from, to) + Math.PI / 2;
      pointAhead(start, raise(start, from, RAY_HEIGHT), across, aside);
      pointAhead(end, raise(end, to, RAY_HEIGHT), across, aside);
      // A little way on, or the next line might begin just inside the thing, and miss it.
      if (flatDistance(from, to) > 0.01)
        pointAhead(end, end, across - Math.PI / 2, 0.5 * mob.radius);
      return rays.cast(start, end, mask) && rays.hit.normal.y < WALKABLE_NORMAL_Y;
    };
    return {
      isNear: (from, to) => isWithin(RADIUS, from, to),
      blocks(from, to, link) {
        if (link?.door?.isOpen === false) return isWithin(1.5, from, to);
        return link === null && [0, 0.8, -0.8].some((share) => isHit(from, to, share * mob.radius));
      },
    };
  }
}
