import {
  copy,
  distance,
  flatDistance,
  flatProjection,
  lerp,
  set,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../base/math/vec3";
import * as save from "../../base/schema";
import type { Agent } from "../../kernel/agent";
import type { PathJob, PathStatus } from "./path_queue";
import { savedMapVersion, savedSearch } from "./saved";
import { meshPoint } from "./triangle_grid";

/** How far off the mesh a mob or its destination is still looked for. */
export const SNAP_REACH = 4;

const LONGEST_SECOND_LOOK = 32;

export class Waypoint implements Vec3 {
  /** @internal */
  static readonly saved = save.fields(
    { x: save.real, y: save.real, z: save.real, viaLink: save.flag, beyond: save.size },
    { blank: () => new Waypoint() },
  );

  x = 0;
  y = 0;
  z = 0;
  /** Whether the leg that ends here is a link. */
  viaLink = false;
  /** The length of the path after this point. */
  beyond = 0;
}

const start = meshPoint();
const goal = meshPoint();
const onLine = vec3();

/** One path over the navmesh: a queued query to the server, and what the answer means. */
export class GroundPath implements PathJob {
  /** @internal */
  static readonly saved = save.fields<GroundPath>(
    {
      ...savedSearch,
      points: save.computed(
        save.listOf(Waypoint.saved),
        (path: GroundPath) => path.points.slice(0, path.count),
        (path, points) => {
          path.count = points.length;
          points.forEach((point, index) => (path.points[index] = point));
        },
      ),
      revision: save.count,
      destination: save.point,
      isMapCurrent: save.at("mapVersion", savedMapVersion),
      complete: save.flag,
      shutOut: save.flag,
      layers: save.layerMask,
      wanted: save.point,
    },
    { unsaved: ["points", "count"] },
  );

  status: PathStatus = "none";
  /** Only the first `count` are in use. They stay as they are while a new answer is pending. */
  readonly points: Waypoint[] = [];
  count = 0;
  /** Goes up with each answer. */
  revision = 0;
  /** The destination and the map that the answer is for. */
  readonly destination = vec3();
  mapVersion = -1;
  /** Whether it ends at the destination, not merely as near as the mesh allows. */
  complete = false;
  /** Whether only a disabled link keeps it from being complete. */
  shutOut = false;
  layers = 1;
  private readonly wanted = vec3();

  constructor(private readonly mob: Agent) {}

  get end(): Waypoint {
    return this.points[this.count - 1];
  }

  get length(): number {
    return this.count === 0 ? 0 : this.points[0].beyond;
  }

  /** Asks for a path from wherever the mob is when its turn comes. */
  request(destination: ReadonlyVec3, layers: number): void {
    copy(this.wanted, destination);
    this.layers = layers;
    this.mob.sim.paths.submit(this);
  }

  clear(): void {
    this.status = "none";
    this.count = 0;
  }

  /** Makes it one leg, or two by way of a corner, with no query and no regard for what is in the way. */
  goStraight(destination: ReadonlyVec3, corner: ReadonlyVec3 | null = null): void {
    this.count = 0;
    this.append(this.mob.position);
    if (corner !== null) this.append(corner);
    this.append(destination);
    this.measure();
    copy(this.destination, destination);
    this.revision++;
    this.status = "ready";
    this.complete = true;
    this.shutOut = false;
  }

  work(): void {
    const { mob, layers, wanted } = this;
    const { navigation, world } = mob.sim;
    start.triangle = goal.triangle = -1;
    // The server snaps to the nearest triangle even on another floor, so choose the floors here.
    const onMesh = navigation.mesh.closest(mob.position, SNAP_REACH, start, layers);
    const goalOnMesh = navigation.mesh.closest(wanted, SNAP_REACH, goal, layers);
    this.read(onMesh ? world.findPath(start, goalOnMesh ? goal : wanted, layers) : []);

    copy(this.destination, wanted);
    this.mapVersion = navigation.version;
    this.revision++;
    this.status = this.count > 0 ? "ready" : "failed";
    const goalIsFair = this.count > 0 && goalOnMesh && this.standsFor(goal, wanted);
    this.complete =
      goalIsFair && flatDistance(this.end, goal) < 0.3 && distance(this.end, goal) < 1;
    this.shutOut = goalIsFair && !this.complete && navigation.connects(start, goal, layers, true);
    if (this.count > 0 && !this.complete) this.getNearer();
  }

  /** A partial path ends in the triangle that looked best on entry, which is often not the nearest. */
  private getNearer(): void {
    const { navigation, world } = this.mob.sim;
    const gap = flatDistance(this.end, this.wanted);
    const reach = Math.min(gap + 2, LONGEST_SECOND_LOOK);
    const found = navigation.closestReachable(start, this.wanted, reach, this.layers, goal);
    if (!found || flatDistance(goal, this.wanted) > gap - 0.3) return;
    this.read(world.findPath(start, goal, this.layers));
  }

  /** Moves the end to a destination that has shifted a little. False if it needs a new path. */
  stretchTo(destination: ReadonlyVec3): boolean {
    const { navigation } = this.mob.sim;
    const fits =
      navigation.mesh.closest(destination, SNAP_REACH, goal, this.layers) &&
      this.standsFor(goal, destination) &&
      !this.end.viaLink &&
      navigation.isWalkable(this.end, goal, this.layers);
    if (!fits) return false;
    copy(this.end, goal);
    this.measure();
    return true;
  }

  /** Whether a mob at a place on the mesh can be said to have reached `destination`. */
  private standsFor(place: ReadonlyVec3, destination: ReadonlyVec3): boolean {
    const above = destination.y - place.y;
    return flatDistance(place, destination) <= this.mob.radius + 0.7 && above > -1.2 && above < 1.8;
  }

  private read(numbers: ArrayLike<number>): void {
    const { navigation } = this.mob.sim;
    this.count = 0;
    for (let at = 0; at < numbers.length; at += 3) {
      const point = (this.points[this.count] ??= new Waypoint());
      set(point, numbers[at], numbers[at + 1], numbers[at + 2]);
      if (this.count > 0 && distance(point, this.end) < 0.01) continue;
      point.viaLink = this.count > 0 && navigation.isLink(this.end, point);
      if (this.count >= 2 && isRedundant(this.points[this.count - 2], this.end, point)) {
        copy(this.end, point);
      } else {
        this.count++;
      }
    }
    this.measure();
  }

  private append(place: ReadonlyVec3): void {
    const point = (this.points[this.count++] ??= new Waypoint());
    copy(point, place);
    point.viaLink = false;
  }

  private measure(): void {
    let beyond = 0;
    for (let i = this.count - 1; i >= 0; i--) {
      this.points[i].beyond = beyond;
      if (i > 0) beyond += flatDistance(this.points[i - 1], this.points[i]);
    }
  }
}

/** The server adds a point at each triangle's edge, even along a straight line. */
function isRedundant(before: Waypoint, point: Waypoint, after: Waypoint): boolean {
  if (point.viaLink || after.viaLink) return false;
  lerp(onLine, before, after, flatProjection(point, before, after));
  return flatDistance(onLine, point) < 0.01 && Math.abs(onLine.y - point.y) < 0.2;
}
