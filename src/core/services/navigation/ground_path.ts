import { ZERO } from "../../base/math/scalar";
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
import type { Blockages } from "./blockages";
import { whyShut, type Walker } from "./links";
import { locate, SNAP_REACH, standsFor } from "./locate";
import { meshPoint, UNREADABLE } from "./mesh_point";
import type { PathJob, PathStatus } from "./path_queue";
import { closestOutside, closestReachable, firstShutLink, isWalkable } from "./queries";
import { RouteSearch } from "./route_search";
import type { Navigation } from "./navigation";
import { savedMapVersion, savedSearch } from "./saved";
import { isStraightWay } from "./straight_line";

const LONGEST_SECOND_LOOK = 32;
/** In 2D, a path of up to this many metres is checked against a search of up to this many triangles. */
const LONGEST_CHECKED = 60;
const CHECK_BUDGET = 100;

export class Waypoint implements Vec3 {
  /** @internal */
  static readonly saved = save.fields(
    { x: save.real, y: save.real, z: save.real, viaLink: save.flag, beyond: save.size },
    { blank: () => new Waypoint() },
  );

  x = ZERO;
  y = ZERO;
  z = ZERO;
  /** Whether the leg that ends here is a link. */
  viaLink = false;
  /** The length of the path after this point. */
  beyond = ZERO;
}

const start = meshPoint();
const goal = meshPoint();
const entrance = meshPoint();
const pathEnd = meshPoint();
const outside = meshPoint();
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
      isMapCurrent: save.computed(
        savedMapVersion,
        ({ mapVersion, navigation }: GroundPath) =>
          mapVersion >= (navigation?.shapeVersion ?? 0) ? Infinity : -1,
        (path, version) => (path.mapVersion = version),
      ),
      complete: save.flag,
      shutOut: save.flag,
      whyShort: save.text,
      wanted: save.point,
    },
    {
      unsaved: ["points", "count", "walkerOf", "blockages", "bounds", "mapVersion", "navigation"],
      afterLoad: (path) => path.measureBounds(),
    },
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
  /** Whether it ends at a disabled link, which is all that keeps it from being complete. */
  shutOut = false;
  /** Why it is not complete, in words that follow "as". */
  whyShort = "";

  /** What `mapVersion` is of. In 2D, each size of body has its own. */
  private navigation: Navigation | null = null;
  private readonly wanted = vec3();
  private readonly bounds = { min: vec3(), max: vec3() };

  constructor(
    private readonly mob: Agent,
    private readonly walkerOf: (mob: Agent) => Walker,
    private readonly blockages: Blockages | null = null,
  ) {}

  /** Whether the map has changed in a way that bears on it. Any new way may serve one that is not complete. */
  get isOutdated(): boolean {
    const { version, changes } = (this.navigation = this.walkerOf(this.mob).navigation);
    if (this.mapVersion === version) return false;
    if (
      this.count === 0 ||
      changes.hasTouched(this.mapVersion, this.bounds, SNAP_REACH, !this.complete)
    )
      return true;
    this.mapVersion = version;
    return false;
  }

  get end(): Waypoint {
    return this.points[this.count - 1];
  }

  get length(): number {
    return this.count === 0 ? 0 : this.points[0].beyond;
  }

  /** Asks for a path from wherever the mob is when its turn comes. */
  request(destination: ReadonlyVec3): void {
    copy(this.wanted, destination);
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
    const { mob, wanted } = this;
    const walker = this.walkerOf(mob);
    const { navigation } = walker;
    start.triangle = goal.triangle = -1;
    // The server snaps to the nearest triangle even on another floor, so choose the floors here.
    const onMesh = locate(mob.position, SNAP_REACH, walker, start);
    const goalOnMesh = locate(wanted, SNAP_REACH, walker, goal);
    const isEnclosed = onMesh && goalOnMesh && this.leadToEnclosure(walker);
    if (!onMesh) this.count = 0;
    else if (!isEnclosed) this.search(goalOnMesh ? goal : wanted, walker);
    copy(this.destination, wanted);
    this.navigation = navigation;
    this.mapVersion = navigation.version;
    this.revision++;
    this.status = this.count > 0 ? "ready" : "failed";

    const goalIsFair = this.count > 0 && goalOnMesh && this.isAsGoodAs(goal, wanted, walker);
    const endsAtGoal =
      this.count > 0 &&
      goalOnMesh &&
      !isEnclosed &&
      flatDistance(this.end, goal) < 0.3 &&
      distance(this.end, goal) < 1;
    this.complete = goalIsFair && endsAtGoal;
    this.shutOut = false;
    this.whyShort = this.complete
      ? ""
      : goalIsFair
        ? "no route leads there"
        : "the place is off the navmesh";
    if (
      endsAtGoal &&
      this.blockages?.isEmpty === false &&
      this.blockages.areOn(this.points, this.count, walker)
    )
      this.takeDetour(this.blockages.routeRound(start, goal, walker), walker);
    const isShort = this.count > 0 && !this.complete && !(goalIsFair && this.endAtShutLink(walker));
    if (isShort && !isEnclosed) this.getNearer(walker);
    this.measureBounds();
  }

  /** Takes another way to the same end, round the mob's blockages. False, with nothing changed, if there is none. */
  reroute(): boolean {
    const walker = this.walkerOf(this.mob);
    start.triangle = goal.triangle = -1;
    const isOnMesh =
      this.count > 0 &&
      locate(this.mob.position, SNAP_REACH, walker, start) &&
      locate(this.end, 1, walker, goal);

    if (
      !isOnMesh ||
      !this.takeDetour(this.blockages?.routeRound(start, goal, walker) ?? [], walker)
    )
      return false;
    this.revision++;
    this.measureBounds();
    return true;
  }

  /** Moves the end to a destination that has shifted a little. False if it needs a new path. */
  stretchTo(destination: ReadonlyVec3): boolean {
    const walker = this.walkerOf(this.mob);
    const fits =
      locate(destination, SNAP_REACH, walker, goal) &&
      this.isAsGoodAs(goal, destination, walker) &&
      !this.end.viaLink &&
      (goal.triangle === UNREADABLE || isWalkable(this.end, goal, walker));
    if (!fits) return false;
    copy(this.end, goal);
    this.measure();
    return true;
  }

  private search(end: ReadonlyVec3, walker: Walker): void {
    const { navigation } = walker;
    if (isStraightWay(start, end, walker))
      return this.read([start.x, start.y, start.z, end.x, start.y, end.z], walker);
    this.read(navigation.findPath(start, end, walker), walker);
    if (!navigation.isPlain) return;
    this.cutCorners(walker);
    this.tryOwnSearch(walker);
  }

  /** The server enters each polygon by the nearest way, so among the large ones of a room it may pick the wrong door. */
  private tryOwnSearch(walker: Walker): void {
    const { count, length, points } = this;
    if (count < 3 || length > LONGEST_CHECKED || length < 1.05 * flatDistance(start, this.end))
      return;
    for (let i = 1; i < count; i++) if (points[i].viaLink) return;
    if (!walker.navigation.mesh.closest(this.end, 0.1, pathEnd, walker.layers)) return;
    const own = new RouteSearch(pathEnd, walker, null).from(start, CHECK_BUDGET);
    let ownLength = 0;
    for (let at = 3; at < own.length; at += 3)
      ownLength += Math.hypot(own[at] - own[at - 3], own[at + 2] - own[at - 1]);
    if (own.length === 0 || ownLength > length - 0.1) return;
    this.read(own, walker);
    this.cutCorners(walker);
  }

  /** Drops the corners that are round nothing. */
  private cutCorners(walker: Walker): void {
    const { points, count } = this;
    this.count = Math.min(count, 1);
    for (let i = 1; i < count; i++) {
      const point = points[i];
      const isSkipped = (): boolean =>
        !point.viaLink && !this.end.viaLink && isStraightWay(points[this.count - 2], point, walker);
      while (this.count >= 2 && isSkipped()) this.count--;
      Object.assign(points[this.count++], point);
    }
    this.measure();
  }

  /** In 2D, where maps are large. False unless the goal is walled in, and this now ends at that wall. */
  private leadToEnclosure(walker: Walker): boolean {
    const isFlat = this.mob.sim.world.isFlat;
    if (!isFlat || !closestOutside(start, goal, LONGEST_SECOND_LOOK, walker, outside)) return false;
    this.search(outside, walker);
    return this.count > 0 && flatDistance(this.end, outside) < 0.3;
  }

  private takeDetour(numbers: readonly number[], walker: Walker): boolean {
    if (numbers.length > 0) this.read(numbers, walker);
    return numbers.length > 0;
  }

  /** The place to wait is at the link, and not wherever is nearest, which may be on the floor above it. */
  private endAtShutLink(walker: Walker): boolean {
    const link = firstShutLink(start, goal, walker, entrance);
    if (link === null) return false;
    this.search(entrance, walker);
    this.shutOut = !link.enabled;
    this.whyShort = whyShut(link, this.mob.sim.world);
    return true;
  }

  /** A partial path ends in the triangle that looked best on entry, which is often not the nearest. */
  private getNearer(walker: Walker): void {
    const gap = flatDistance(this.end, this.wanted);
    const reach = Math.min(gap + 2, LONGEST_SECOND_LOOK);
    const found = start.triangle >= 0 && closestReachable(start, this.wanted, reach, walker, goal);
    if (!found || flatDistance(goal, this.wanted) > gap - 0.3) return;
    this.search(goal, walker);
  }

  /** Whether a mob at a place on the mesh can be said to have reached `destination`. */
  private isAsGoodAs(place: ReadonlyVec3, destination: ReadonlyVec3, walker: Walker): boolean {
    const above = destination.y - place.y;
    if (flatDistance(place, destination) > this.mob.radius + 0.7) return false;
    return (
      (above > -1.2 && above < 1.8) ||
      (flatDistance(place, destination) < 0.6 && standsFor(place, destination, walker))
    );
  }

  private measureBounds(): void {
    const { min, max } = this.bounds;
    copy(max, copy(min, this.destination));
    for (let i = 0; i < this.count; i++) {
      const { x, z } = this.points[i];
      set(min, Math.min(min.x, x), 0, Math.min(min.z, z));
      set(max, Math.max(max.x, x), 0, Math.max(max.z, z));
    }
  }

  private read(numbers: ArrayLike<number>, { navigation }: Walker): void {
    this.count = 0;
    for (let at = 0; at < numbers.length; at += 3) {
      const point = (this.points[this.count] ??= new Waypoint());
      set(point, numbers[at], numbers[at + 1], numbers[at + 2]);
      if (this.count > 0 && distance(point, this.end) < 0.01) continue;
      point.viaLink = this.count > 0 && navigation.links.between(this.end, point)?.enabled === true;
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
