import type { Whereabouts } from "../../base/entity";
import { copy, distance, set, vec3, type ReadonlyVec3, type Vec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import type { Door } from "../../kernel/navigation_source";
import { isSameBarrier, savedBarrier, type Barrier } from "./barrier";
import { LinkWays } from "./link_ways";
import type { Walker } from "./links";
import { locate, SNAP_REACH } from "./locate";
import type { MeshGraph } from "./mesh_graph";
import { meshPoint, type MeshPoint } from "./mesh_point";
import { Leg, nextCorner, type Heading } from "./next_corner";
import { savedMeshPoint } from "./saved";
import { NO_CLOSURES, Spread, type Closures } from "./spread";
import { isStraightWay } from "./straight_line";

/** A target may move this far before the routes near it are worked out again. */
const STALE_DISTANCE = 1.5;
/** A move of this many metres at once sends followers another way. */
const JUMP = 6;
const NEAR_TRIANGLES = 240;
/** How many triangles each spread settles in a step, unless a follower is waiting. */
const EASY_PACE = 60;
/** Once the target has moved by this share of a route's length, the route is renewed; by this share, it is useless. */
const WORN = 0.1;
const USELESS = 0.35;

/** How far from a target that is walled in its chasers may wait, in metres, and how many walls there may be round it. */
const FURTHEST_OUTSIDE = 32;
const MOST_WALLS = 3;

const found = meshPoint();
const here = vec3();

/** A spread is saved as where it started and how far it got, and is worked out again from that. */
interface SavedSpread {
  goal: MeshPoint;
  count: number;
  isMapCurrent?: boolean;
  /** Absent if they are the field's own. */
  closures?: Closures;
}

const savedClosures = save.fields<Closures>(
  { shutDoors: save.bystanders, barriers: save.listOf(savedBarrier) },
  { required: ["shutDoors", "barriers"] },
);

const savedSpread = save.fields<SavedSpread>(
  {
    goal: savedMeshPoint,
    count: save.count,
    isMapCurrent: save.flag,
    closures: savedClosures,
  },
  { required: ["goal", "count"] },
);

const SPREADS = ["near", "nextNear", "far", "lastFar"] as const;

/**
 * The way to one target from wherever its followers are. A small spread keeps up with the target, and a wide one
 * reaches only as far as it is asked to. Each has a twin, which serves while it is worked out again.
 */
export class RouteField {
  /** @internal */
  static readonly saved = save.fields<RouteField>(
    {
      aimedAt: save.point,
      closures: save.computed(
        savedClosures,
        (field: RouteField) => field.closures,
        (field, closures) => (field.closures = closures),
      ),
      barriers: save.listOf(savedBarrier),
      goal: save.computed(
        savedMeshPoint,
        (field: RouteField) => (field.isSaveable(field.graph) ? field.goal : undefined),
        (field, goal) => field.restoreGoal(goal as MeshPoint),
      ),
      ...Object.fromEntries(
        SPREADS.map((name) => [
          name,
          save.computed(
            savedSpread,
            (field: RouteField) => field.describe(field[name]),
            (field, saved) => field.replay(field[name], saved),
          ),
        ]),
      ),
      awaited: save.computed(
        save.listOf(save.count),
        (field: RouteField) => [...field.awaited],
        (field, triangles) => triangles.forEach((triangle) => field.awaited.add(triangle)),
      ),
      furthest: save.countOrNone,
      isFarWorn: save.flag,
      isFarUseless: save.flag,
      isAnyoneWaiting: save.flag,
    },
    {
      unsaved: [
        ...["target", "walker", "closures", "graph", "shapeVersion", "goal"],
        ...[...SPREADS, "awaited", "hasTurned", "isProvisional", "hasCosts", "outer", "inner"],
      ],
    },
  );

  /** For its followers to add to, and take from. */
  readonly barriers: Barrier[] = [];
  /** True for one step, when the corners that it has given out may lead the wrong way. */
  hasTurned = false;
  /** Set by `findCorner`: whether its answer was worked out before something opened or shut. */
  isProvisional = false;
  /** Likewise: whether there is ground that is dear to stray onto. */
  hasCosts = false;

  private graph: MeshGraph | null = null;
  private shapeVersion = -1;
  private closures = NO_CLOSURES;
  private readonly aimedAt = vec3();
  private readonly goal = meshPoint();
  private near: Spread;
  private nextNear: Spread;
  private far: Spread;
  private lastFar: Spread;
  /** The triangles that followers are in, and `far` has yet to settle. */
  private readonly awaited = new Set<number>();
  /** Of those that `far` has served, the one with the longest route. */
  private furthest = -1;
  private isFarWorn = false;
  private isFarUseless = false;
  private isAnyoneWaiting = false;
  /** While the target is walled in, the field to the nearest place outside, and where the target was for that. */
  private outer: { field: RouteField; place: Vec3; forGoal: Vec3; closures: Closures } | null =
    null;
  /** For such a field, the triangles of the enclosures within it. */
  private inner: readonly Uint8Array[] = [];

  /** With `waitsAtDoors`, a route leads to a shut door if there is no way round. */
  constructor(
    readonly target: Pick<Whereabouts, "position" | "velocity">,
    private readonly walker: Walker,
    waitsAtDoors: boolean,
  ) {
    this.near = new Spread(walker.layers, waitsAtDoors);
    this.nextNear = new Spread(walker.layers, waitsAtDoors);
    this.far = new Spread(walker.layers, waitsAtDoors);
    this.lastFar = new Spread(walker.layers, waitsAtDoors);
  }

  /** Settles no more than `budget` triangles, the nearest first, and returns how many it did. */
  work(budget: number): number {
    this.hasTurned = false;
    this.noteClosures();
    this.noteTarget();
    if (this.goal.triangle < 0) return 0;
    const done = this.workNear(Math.min(budget, EASY_PACE));
    const own = done + this.workFar(budget - done);
    if (this.outer?.closures !== this.closures) this.outer = null;
    return own + (this.outer?.field.work(budget - own) ?? 0);
  }

  /** The next place to head for, from a point in a triangle. */
  findCorner(triangle: number, x: number, z: number, out: Heading): Leg {
    const { graph, near, far, goal } = this;
    if (graph !== this.walker.navigation.graph) return Leg.Pending;
    if (goal.triangle < 0) return Leg.None;
    const isNear = near.graph === graph && near.settled[triangle] === 1;
    if (!isNear && (this.rulesOut(near, triangle) || this.rulesOut(far, triangle))) return Leg.None;
    const spread = isNear ? near : this.farSpreadFor(triangle);
    if (spread === null) return Leg.Pending;
    this.isProvisional = spread.closures !== this.closures;
    this.hasCosts = spread.hasCosts;
    const { position } = this.target;
    const leg = nextCorner(spread, graph, triangle, x, z, position, out);
    const mayBeStraight = leg === Leg.Corner && spread.closures.barriers.length === 0;
    if (!mayBeStraight || !isStraightWay(set(here, x, 0, z), position, this.walker)) return leg;
    copy(out, position);
    return Leg.Target;
  }

  /** For a follower that has no route: the next place on its way to the wall that the target is behind. */
  findCornerOutside(triangle: number, x: number, z: number, out: Heading): Leg {
    const field = this.fieldOutside();
    if (field === null) return Leg.None;
    const leg = field.findCorner(triangle, x, z, out);
    return leg === Leg.None ? field.findCornerOutside(triangle, x, z, out) : leg;
  }

  private fieldOutside(): RouteField | null {
    const { goal, near, far, closures, walker } = this;
    const outer = this.outer?.closures === closures ? this.outer : null;
    if (outer !== null && distance(outer.forGoal, goal) === 0) return outer.field;
    const whole = [near, far].find((spread) => spread.isExhausted && this.isForMap(spread));
    if (whole === undefined || goal.triangle < 0 || this.inner.length >= MOST_WALLS) return null;
    const inner = [...this.inner, whole.settled.slice()];
    const isOutside = (triangle: number): boolean => inner.every((one) => one[triangle] !== 1);
    if (!walker.navigation.mesh.closestAmong(goal, FURTHEST_OUTSIDE, isOutside, found)) return null;
    const place = copy(outer?.place ?? vec3(), found);
    const field =
      outer?.field ?? new RouteField({ position: place, velocity: vec3() }, walker, false);
    field.inner = inner;
    this.outer = { field, place, forGoal: copy(vec3(), goal), closures };
    return field;
  }

  private rulesOut(spread: Spread, triangle: number): boolean {
    return (
      spread.settled[triangle] !== 1 &&
      spread.isExhausted &&
      spread.graph === this.graph &&
      spread.closures === this.closures &&
      spread.settled[this.goal.triangle] === 1
    );
  }

  private farSpreadFor(triangle: number): Spread | null {
    const { far, lastFar } = this;
    const wear = this.wearOf(far, triangle);
    if (wear <= USELESS) {
      this.isFarWorn ||= wear > WORN || !this.isForMap(far);
      if (!(far.lengths[triangle] <= far.lengths[this.furthest])) this.furthest = triangle;
      return far;
    }
    this.awaited.add(triangle);
    this.isFarUseless ||= wear < Infinity || far.graph !== this.graph || far.isExhausted;
    if (this.wearOf(lastFar, triangle) <= USELESS) return lastFar;
    this.isAnyoneWaiting = true;
    return null;
  }

  /** How far the target has moved since, as a share of a triangle's route. Infinity if it has none. */
  private wearOf(spread: Spread, triangle: number): number {
    if (spread.graph !== this.graph || spread.settled[triangle] !== 1) return Infinity;
    return distance(spread.goal, this.goal) / (spread.lengths[triangle] + STALE_DISTANCE);
  }

  private isForMap({ graph, closures, mapVersion }: Spread): boolean {
    const { version } = this.walker.navigation;
    return graph === this.graph && closures === this.closures && mapVersion === version;
  }

  private noteClosures(): void {
    const { links, shapeVersion } = this.walker.navigation;
    const { doors } = LinkWays.of(links);
    const { shutDoors, barriers } = this.closures;
    let isSame = shapeVersion === this.shapeVersion && barriers.length === this.barriers.length;
    for (let i = 0; i < barriers.length && isSame; i++)
      isSame = isSameBarrier(barriers[i], this.barriers[i]);
    let count = 0;
    for (let i = 0; i < doors.length && isSame; i++)
      if (this.isShut(doors[i])) isSame = shutDoors[count++] === doors[i];
    if (isSame && count === shutDoors.length) return;
    this.shapeVersion = shapeVersion;
    this.closures = {
      shutDoors: doors.filter((door) => this.isShut(door)),
      barriers: [...this.barriers],
    };
  }

  private isShut({ isOpen, isLocked }: Door): boolean {
    return !isOpen && (isLocked || !this.walker.opensDoors);
  }

  /** A target that has left the navmesh is looked for where it was last on it. */
  private noteTarget(): void {
    const { navigation } = this.walker;
    const position: ReadonlyVec3 = this.target.position;
    const isLost = this.goal.triangle >= 0 && !navigation.hasTriangle(this.goal);
    if (this.graph !== navigation.graph || isLost) {
      this.graph = navigation.graph;
      this.goal.triangle = this.furthest = -1;
      this.awaited.clear();
    } else if (distance(this.aimedAt, position) <= STALE_DISTANCE) {
      // Its ground may yet come onto the map.
      if (this.goal.triangle >= 0 || navigation.sim.clock.ticks % 10 !== 0) return;
    }
    copy(this.aimedAt, position);
    found.triangle = -1;
    if (locate(position, SNAP_REACH, this.walker, found) && found.triangle >= 0)
      Object.assign(this.goal, found);
  }

  private workNear(budget: number): number {
    const { near, nextNear, goal } = this;
    if (nextNear.graph !== this.graph) {
      if (this.isForMap(near) && distance(near.goal, goal) === 0) return 0;
      nextNear.start(this.walker.navigation, goal, this.closures);
    }
    const done = nextNear.grow(Math.min(budget, NEAR_TRIANGLES - nextNear.count));
    if (nextNear.count < NEAR_TRIANGLES && !nextNear.isExhausted) return done;
    this.hasTurned =
      near.closures !== nextNear.closures || distance(near.goal, nextNear.goal) > JUMP;
    this.near = nextNear;
    this.nextNear = near;
    near.graph = null;
    return done;
  }

  private workFar(budget: number): number {
    const { awaited } = this;
    if (this.isFarUseless || (this.isFarWorn && awaited.size === 0)) this.restartFar();
    if (awaited.size === 0) return 0;
    const done = this.far.grow(
      this.isAnyoneWaiting ? budget : Math.min(budget, EASY_PACE),
      awaited,
    );
    if (this.far.isExhausted || this.far.graph !== this.graph) awaited.clear();
    this.isAnyoneWaiting &&= awaited.size > 0;
    return done;
  }

  private restartFar(): void {
    const { far, lastFar } = this;
    // One that is cut short must not take the place of one that reaches the furthest followers.
    if (!this.isFarUseless || lastFar.graph !== this.graph || far.count >= lastFar.count) {
      this.far = lastFar;
      this.lastFar = far;
    }
    if (this.furthest >= 0) this.awaited.add(this.furthest);
    this.furthest = -1;
    this.isFarWorn = this.isFarUseless = false;
    this.far.start(this.walker.navigation, this.goal, this.closures);
  }

  private isSaveable(graph: MeshGraph | null): boolean {
    const { navigation } = this.walker;
    return graph === navigation.graph && navigation.isSettled;
  }

  private describe({ graph, goal, count, mapVersion, closures }: Spread): SavedSpread | undefined {
    if (!this.isSaveable(graph)) return undefined;
    const own = closures === this.closures ? undefined : closures;
    const isMapCurrent = mapVersion >= this.walker.navigation.shapeVersion;
    return { goal, count, isMapCurrent, closures: own };
  }

  private restoreGoal(goal: MeshPoint): void {
    const { navigation } = this.walker;
    if (!navigation.isAsSaved || (goal.triangle >= 0 && !navigation.hasTriangle(goal))) return;
    this.graph = navigation.graph;
    this.shapeVersion = navigation.shapeVersion;
    Object.assign(this.goal, goal);
  }

  private replay(spread: Spread, { goal, count, isMapCurrent, closures }: SavedSpread): void {
    const { navigation } = this.walker;
    if (this.graph === null || !navigation.hasTriangle(goal)) return;
    spread.start(navigation, goal, closures ?? this.closures);
    spread.grow(count);
    spread.mapVersion = isMapCurrent === true ? navigation.version : -1;
  }
}
