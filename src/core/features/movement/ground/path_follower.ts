import { clamp, ZERO } from "../../../base/math/scalar";
import {
  copy,
  distance,
  flatDistance,
  flatProjection,
  lerp,
  set,
  vec3,
  type ReadonlyVec3,
} from "../../../base/math/vec3";
import * as save from "../../../base/schema";
import type { Agent } from "../../../kernel/agent";
import type { Door, NavigationLink } from "../../../kernel/navigation_source";
import { Blockages } from "../../../services/navigation/blockages";
import { GroundPath, type Waypoint } from "../../../services/navigation/ground_path";
import { SNAP_REACH } from "../../../services/navigation/locate";
import { isWalkable } from "../../../services/navigation/queries";
import type { MoveOrder } from "../move_order";
import { isOnFloorOf, walkerOf } from "../walker";
import type { KeepOut } from "./keep_out";
import { SharedRoute } from "./shared_route";

/** A destination may move this far before it earns a new path. */
const REPATH_DISTANCE = 1;
const REPATH_INTERVAL = 0.2;
const AT_CORNER = 0.05;
/** Root motion cannot turn on the spot, and would circle a point that it had to stand on. */
const AT_CORNER_BY_INTENT = 0.25;
/** A 2D navmesh leaves a body only a little more room than this. */
const AT_CORNER_IN_2D = 0.02;
const STRAY_DISTANCE = 1.2;

const onLeg = vec3();

/** Keeps a path fresh for an order, and knows which corner is next. */
export class PathFollower {
  /** @internal */
  static readonly saved = save.fields<PathFollower>(
    {
      path: GroundPath.saved,
      blockages: Blockages.saved,
      next: save.computed(
        save.count,
        (follower: PathFollower) => follower.nextOnPath,
        (follower, next) => (follower.next = next),
      ),
      direction: save.direction,
      cornerDistance: save.size,
      remaining: save.size,
      shared: SharedRoute.saved,
      revision: save.count,
      departures: save.countOrNone,
      requestedAt: save.moment,
      checkedTick: save.countOrNone,
      outdated: save.flag,
      direct: save.flag,
      stretchedTo: save.point,
    },
    {
      unsaved: ["next"],
      afterLoad: (follower) => void (follower.next = follower.nextOnPath),
    },
  );

  readonly blockages: Blockages;
  readonly path: GroundPath;
  /** A level unit vector toward the next corner. */
  readonly direction = vec3();
  cornerDistance = ZERO;
  /** The length of path left. */
  remaining = ZERO;

  readonly shared: SharedRoute;
  private next = 0;
  private revision = 0;
  private departures = -1;
  private requestedAt = -Infinity;
  private checkedTick = -1;
  private outdated = false;
  private direct = false;
  private readonly stretchedTo = vec3();

  constructor(private readonly mob: Agent) {
    this.blockages = new Blockages(mob);
    this.path = new GroundPath(mob, walkerOf, this.blockages);
    this.shared = new SharedRoute(mob);
  }

  get corner(): Waypoint {
    return this.path.points[this.next];
  }

  get lastCorner(): Waypoint {
    return this.path.points[Math.max(0, this.next - 1)];
  }

  /** The one that it is on. Null too if that has gone from the map since. */
  get link(): NavigationLink | null {
    return this.onLink
      ? walkerOf(this.mob).navigation.links.between(this.lastCorner, this.corner)
      : null;
  }

  get onLastLeg(): boolean {
    return this.next === this.path.count - 1;
  }

  get onLink(): boolean {
    // After an empty path it has no corner, until it takes the next answer.
    return this.path.count > 0 && this.next >= 0 && this.corner.viaLink;
  }

  /** How near to a corner, or to the end, counts as being there. */
  get nearEnough(): number {
    return this.mob.params.intentOnly ? AT_CORNER_BY_INTENT : AT_CORNER;
  }

  /** Whether the path at hand is the last word on the current order. */
  get settled(): boolean {
    return this.path.status !== "pending" && !this.outdated;
  }

  /** Whether it is on a leg of a path of its own, and has not been pushed off. */
  get isOnPath(): boolean {
    const { corner, lastCorner, mob } = this;
    lerp(onLeg, lastCorner, corner, flatProjection(mob.position, lastCorner, corner));
    return !this.direct && flatDistance(onLeg, mob.position) < 0.1;
  }

  isForDestination({ state }: MoveOrder): boolean {
    return (
      distance(this.stretchedTo, state.destination) < 0.01 &&
      flatDistance(this.path.end, state.destination) < 0.01
    );
  }

  /** The door of the next link, if that is shut and within some metres along the path. */
  shutDoorWithin(metres: number): Door | null {
    const { points, count } = this.path;
    for (let i = this.next + 1; i < count && this.remaining - points[i - 1].beyond < metres; i++) {
      if (!points[i].viaLink) continue;
      const door = walkerOf(this.mob).navigation.links.between(points[i - 1], points[i])?.door;
      return door?.isOpen === false ? door : null;
    }
    return null;
  }

  /** Asks for a new path as soon as that is reasonable. */
  invalidate(): void {
    this.outdated = true;
  }

  forget(): void {
    this.path.clear();
    this.revision = this.path.revision;
    this.requestedAt = -Infinity;
  }

  /** Starts on the path that was last answered. True the first time that it is seen. */
  takeAnswer(): boolean {
    const { path } = this;
    if (path.revision === this.revision) return false;
    this.revision = path.revision;
    this.next = Math.min(1, path.count - 1);
    copy(this.stretchedTo, path.destination);
    return true;
  }

  /** Requests or adjusts the path. True if `order` has just set off. `isCrossing` says that it has set out over a link. */
  plan(order: MoveOrder, isCrossing: boolean): boolean {
    const { mob, path } = this;
    const { destination } = order.state;
    const departed = order.departures !== this.departures;
    const sinceRequest = mob.clock.elapsed - this.requestedAt;
    this.departures = order.departures;
    this.blockages.keep(!departed && order.state.followed === null);
    const isCalledAway = !isCrossing && distance(path.destination, destination) > REPATH_DISTANCE;
    if (this.onLink && (isCalledAway || this.hasLeftLink())) this.forget();
    const isDirect =
      order.state.direct ||
      (this.blockages.isEmpty &&
        !this.onLink &&
        this.shared.guide(order, departed || this.outdated, this.hasLinkAhead));
    if (isDirect !== this.direct) this.forget();
    this.direct = isDirect;
    if (isDirect) {
      path.goStraight(destination, order.state.direct ? null : this.shared.corner);
      this.takeAnswer();
      this.outdated = false;
      return departed;
    }
    if (path.status === "pending") {
      path.request(destination);
    } else if (path.isOutdated) {
      this.outdated = true;
    } else if (path.count === 0) {
      this.outdated ||= path.status !== "failed" || departed || sinceRequest > 1;
    } else if (distance(path.destination, destination) > REPATH_DISTANCE) {
      this.outdated = true;
    } else if (path.complete && distance(this.stretchedTo, destination) > 0.01) {
      copy(this.stretchedTo, destination);
      this.outdated ||= !path.stretchTo(destination);
    }
    if (departed && path.count > 0) this.reconsider(order);

    const due = sinceRequest >= REPATH_INTERVAL || path.count === 0;
    if (this.outdated && due && !this.onLink) {
      this.outdated = false;
      this.requestedAt = mob.clock.elapsed;
      path.request(destination);
    }
    return departed;
  }

  /** Passes the corners that are done with, and measures the way to the next. */
  advance(jostled: boolean, keepOut: KeepOut): void {
    const { mob } = this;
    const newTick = this.checkedTick !== mob.clock.ticks;
    this.checkedTick = mob.clock.ticks;
    while (
      !this.direct &&
      !this.onLastLeg &&
      (this.isDoneWithCorner(jostled, newTick) || this.isCornerCovered(keepOut))
    )
      this.next++;
    if (newTick && mob.clock.ticks % 5 === 0 && !this.direct && this.hasStrayed())
      this.invalidate();
    this.measure();
  }

  /** Notes that the way is blocked at a place, and takes another. False if there is none. */
  reroute(place: ReadonlyVec3): boolean {
    if (!this.blockages.add(place) || !this.path.reroute()) return false;
    this.direct = this.outdated = false;
    this.path.status = "ready";
    this.path.mapVersion = walkerOf(this.mob).navigation.version;
    return this.takeAnswer();
  }

  /** Takes the link that is being crossed as crossed. */
  passLink(): void {
    if (this.onLastLeg) this.corner.viaLink = false;
    else this.next++;
  }

  private get hasLinkAhead(): boolean {
    const { points, count } = this.path;
    for (let i = this.next; i < count && !this.direct; i++) if (points[i]?.viaLink) return true;
    return false;
  }

  private get nextOnPath(): number {
    return clamp(this.next, 0, Math.max(0, this.path.count - 1));
  }

  /** A path from before serves a new departure only if it is for about the same trip. */
  private reconsider(order: MoveOrder): void {
    const elsewhere = distance(this.path.destination, order.state.destination) > 3;
    if (elsewhere && !this.onLink) {
      this.path.count = 0;
      this.outdated = this.path.status !== "pending";
    } else if (order.state.failures > 0 || this.hasStrayed()) {
      this.invalidate();
    }
  }

  private measure(): void {
    const { position } = this.mob;
    const { corner } = this;
    this.cornerDistance = flatDistance(position, corner);
    this.remaining = this.cornerDistance + corner.beyond;
    const scale = 1 / (this.cornerDistance || 1);
    set(this.direction, (corner.x - position.x) * scale, 0, (corner.z - position.z) * scale);
  }

  private isCornerCovered(keepOut: KeepOut): boolean {
    return (
      !keepOut.isIdle &&
      !this.corner.viaLink &&
      !this.path.points[this.next + 1].viaLink &&
      keepOut.covers(this.corner)
    );
  }

  private isDoneWithCorner(jostled: boolean, mayLookAhead: boolean): boolean {
    const { mob, corner } = this;
    const gap = flatDistance(mob.position, corner);
    const after = this.path.points[this.next + 1];
    // A link may go straight up or down, so being under its end is not being there.
    if (corner.viaLink && !isOnFloorOf(mob, corner, 1)) return false;
    const isExact = mob.sim.world.isFlat && !mob.params.intentOnly;
    if (gap < (isExact ? AT_CORNER_IN_2D : this.nearEnough)) return true;
    // A corner that is nearer to a wall than the body's radius can never be stood on.
    if (gap < mob.radius && mob.body.onWall) return true;
    if (after.viaLink || corner.viaLink) return gap < (jostled ? 2 * mob.radius : 0.2);
    // A detour's corners are round something that the mesh knows nothing of.
    if (!jostled || !mayLookAhead || gap > 3 || !this.blockages.isEmpty) return false;
    const lookAhead = Math.min(1, 12 / (flatDistance(mob.position, after) || 1));
    lerp(onLeg, mob.position, after, lookAhead);
    return isWalkable(mob.position, onLeg, walkerOf(mob));
  }

  private hasLeftLink(): boolean {
    const {
      corner,
      lastCorner,
      mob: { position },
    } = this;
    lerp(onLeg, lastCorner, corner, flatProjection(position, lastCorner, corner));
    return (
      flatDistance(onLeg, position) > SNAP_REACH ||
      position.y < Math.min(corner.y, lastCorner.y) - SNAP_REACH
    );
  }

  private hasStrayed(): boolean {
    const { mob, corner } = this;
    if (corner.viaLink) return false;
    const before = this.lastCorner;
    lerp(onLeg, before, corner, flatProjection(mob.position, before, corner));
    const offLevel = mob.body.onFloor && !isOnFloorOf(mob, onLeg, 1.6);
    return (
      (offLevel || flatDistance(onLeg, mob.position) > STRAY_DISTANCE) &&
      !isWalkable(mob.position, corner, walkerOf(mob))
    );
  }
}
