import { DEGREES, turnToward, yawOf } from "../../../base/math/angles";
import { approach, ZERO } from "../../../base/math/scalar";
import {
  addScaled,
  copy,
  flatDistance,
  flatLength,
  lerp,
  resize,
  set,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../../base/math/vec3";
import { formatPlace } from "../../../base/pixel_point";
import * as save from "../../../base/schema";
import {
  avoidanceLayers,
  bool,
  float,
  metres,
  navigationLayers,
  seconds as time,
  text,
} from "../../../declaration/params";
import type { AvoidanceObstacle, Door } from "../../../kernel/navigation_source";
import { PART_FIELDS } from "../../../kernel/part";
import { locate, SNAP_REACH } from "../../../services/navigation/locate";
import { meshPoint } from "../../../services/navigation/mesh_point";
import { NAVMESH_GRACE } from "../../../services/navigation/navigation";
import { connects, isWalkable, randomPoint } from "../../../services/navigation/queries";
import { MoveControl, type SpotFilter } from "../move_control";
import type { MoveOrder, MoveOutcome } from "../move_order";
import { noteWait } from "../setbacks";
import { isOnFloorOf, navigationOf, walkerOf } from "../walker";
import { Avoidance } from "./avoidance";
import { Footing } from "./footing";
import { HoldUp, LONGEST_HOLD_UP } from "./hold_up";
import { KeepOut } from "./keep_out";
import { LinkCrossing, type Passage } from "./link_crossing";
import { Obstacles } from "./obstacles";
import { reportOffMesh } from "./off_mesh";
import { PathFollower } from "./path_follower";
import { secondsStraightOn } from "./straight_on";
import { leadsThroughWater } from "./wet_route";

/** A wait for a path or at a link is soon over, so even a far mob looks again after this many seconds. */
const SHORT_WAIT = 0.05;

const wanted = vec3();
const dodge = vec3();
const next = vec3();
const here = meshPoint();
const spot = meshPoint();
const picker = {};
const NO_OBSTACLES: readonly AvoidanceObstacle[] = [];
const anySpot: SpotFilter = () => true;

export class GroundMoveControl extends MoveControl.with({
  acceleration: float(30, { min: 0.1, unit: "m/s²", help: "How fast it gains and sheds speed." }),
  turnSpeed: float(540, { min: 1, unit: "°/s", help: "How fast its body turns to face its way." }),
  stepHeight: metres(0.5, "The tallest step that it walks up."),
  jumpHeight: metres(1, "How high it jumps, and the tallest ledge on its route that it takes."),
  waterSpeedModifier: float(0.6, { min: 0, help: "Multiplies its speed in deep water." }),
  avoidOthers: bool(true, { help: "Whether it steers round other mobs and players." }),
  stuckAfter: time(2.2, "How long it may make no headway before it gives up.", { min: 0.1 }),
  linkPatience: time(
    15,
    "How long it waits for a door to open, or for a disabled link that is the only way.",
  ),
  opensDoors: bool(true, {
    help: "Turn off to keep it from planning through a MobDoor that is shut.",
  }),
  navigationLayers: navigationLayers(1, { help: "The regions and links that it may use." }),
  navigationMapGroup: text("", {
    help: "A group whose first region is on the navigation map to use. Empty for the world's own map.",
  }),
  avoidanceMask: avoidanceLayers(1, { help: "The NavigationObstacle3Ds that it steers round." }),
}) {
  static override help = "Walks the navmesh: takes steps and links, and steers round others.";
  /** @internal */
  static readonly saved = save.fields<GroundMoveControl>(
    {
      follower: PathFollower.saved,
      avoidance: Avoidance.saved,
      obstacles: Obstacles.saved,
      holdUp: save.inline("holdUp", HoldUp.saved),
      footing: Footing.saved,
      speed: save.speed,
      waited: save.duration,

      crossing: save.inline("crossing", LinkCrossing.saved),
      keepOut: KeepOut.saved,

      wasTravelling: save.flag,
    },
    { unsaved: PART_FIELDS },
  );

  /** @internal */
  readonly follower = new PathFollower(this.mob);
  /** @internal */
  readonly crossing = new LinkCrossing(this.mob, this.params);
  private readonly keepOut = new KeepOut(this.mob, this.params);
  private readonly avoidance = new Avoidance(this.mob);
  private readonly obstacles = new Obstacles(this.mob, this.params);
  private readonly holdUp = new HoldUp(
    this.mob,
    this.params,
    this.follower,
    this.avoidance,
    this.obstacles,
  );
  private readonly footing = new Footing(this.mob, this.params);
  private speed = ZERO;
  private waited = ZERO;
  private wasTravelling = false;

  override pickSpot(radius: number, out: Vec3, accepts: SpotFilter = anySpot): boolean {
    const { position, random } = this.mob;
    if (!this.hasNavmesh()) return false;
    // A copy, as `accepts` may ask about another mob.
    const walker = Object.assign(picker, walkerOf(this.mob));
    here.triangle = -1;
    if (!locate(position, SNAP_REACH, walker, here)) return reportOffMesh(this.mob);
    if (!randomPoint(here, radius, walker, random, accepts, spot)) return false;
    copy(out, spot);
    return true;
  }

  override get navigationLayers(): number {
    return this.params.navigationLayers;
  }

  /** @internal */
  override get navigationMapGroup(): string {
    return this.params.navigationMapGroup;
  }

  /** @internal */
  override get opensDoors(): boolean {
    return this.params.opensDoors;
  }

  override get keepsToNavmesh(): boolean {
    const isOnOwnMap = this.params.navigationMapGroup === "" && navigationOf(this.mob).ready;
    return isOnOwnMap && !this.follower.onLink && !this.obstacles.climbing;
  }

  /** @internal */
  override get steadyFor(): number {
    const { follower, mob, speed } = this;
    // A subclass may steer by anything.
    if (speed === 0 || !this.avoidance.isStraight || this.constructor !== GroundMoveControl)
      return 0;
    const order = mob.orders.current;
    const isPlain =
      order?.state.travelling === true &&
      order !== mob.orders.detour &&
      speed === mob.speed * order.state.speedModifier &&
      this.holdUp.progress.stalled === 0 &&
      this.obstacles.blockedFor === 0;
    if (!isPlain) return 0;
    const brakingWay = speed ** 2 / (2 * this.params.acceleration);
    return secondsStraightOn(mob, follower, speed, this.distanceLeft(order) - brakingWay);
  }

  /** @internal */
  override canGoStraightTo(place: ReadonlyVec3): boolean {
    const { follower, mob } = this;
    const isKnown = follower.shared.isFresh || follower.isOnPath;
    return isKnown || isWalkable(mob.position, place, walkerOf(mob));
  }

  /** @internal */
  override get isQueuing(): boolean {
    return this.wasTravelling && this.holdUp.queue.isWaiting;
  }

  /** @internal */
  override get isJostled(): boolean {
    return this.avoidance.touching || this.isQueuing;
  }

  override canGetTo(place: ReadonlyVec3): boolean {
    const { position, radius } = this.mob;
    const walker = walkerOf(this.mob);
    return (
      locate(position, SNAP_REACH, walker, here) &&
      locate(place, radius + 0.7, walker, spot) &&
      connects(here, spot, walker)
    );
  }

  protected override restrictDash(seconds: number): void {
    const { velocity } = this.mob;
    this.obstacles.stepUp(set(wanted, velocity.x, 0, velocity.z));
    this.footing.keepOnMesh(wanted, seconds);
    // Sliding along the mesh's edge would turn a crash into a swerve.
    const deflected = flatDistance(wanted, velocity) > flatLength(velocity) / 2;
    set(velocity, deflected ? 0 : wanted.x, velocity.y, deflected ? 0 : wanted.z);
  }

  override forgetRoute(): void {
    this.follower.forget();
    this.follower.invalidate();
    this.obstacles.forget();
    this.crossing.forget();
    this.holdUp.restart();
    this.waited = 0;
  }

  override dispose(): void {
    this.follower.forget();
    this.crossing.forget();
    this.keepOut.look(NO_OBSTACLES, null);
  }

  protected override steer(order: MoveOrder | null, seconds: number): void {
    const { mob, params, follower, keepOut } = this;
    const lastSpeed = flatLength(mob.velocity);
    // In 2D, this is also what has its navmesh baked before it needs one, and kept.
    const { obstacles } = navigationOf(mob);
    const { queue } = this.holdUp;
    const followed = order?.state.followed ?? null;
    keepOut.look(obstacles, followed);
    const walking = order !== null && !mob.body.isShoved && this.travel(order, seconds);
    this.wasTravelling = order?.state.travelling ?? false;
    const { isQueuing } = this;
    if (!walking && this.wasTravelling && !isQueuing && this.crossing.door === null)
      mob.sim.schedule.steerWithin(mob, SHORT_WAIT);
    const ahead = mob.detail.untilSteer || seconds;

    if (mob.body.leap.active) return mob.body.leap.steer(seconds);
    if (!walking) {
      this.speed = 0;
      set(wanted, 0, 0, 0);
    }
    copy(mob.body.heading, walking || isQueuing ? follower.direction : wanted);
    if (params.avoidOthers && !mob.dead && mob.heldBy === null) {
      const remaining = walking ? follower.remaining - order.state.stopDistance : 0;
      this.avoidance.apply(
        wanted,
        remaining,
        walking ? this.holdUp.progress.stalled : 0,
        seconds,
        follower.shared.inUse,
      );
    }
    copy(dodge, wanted);
    this.obstacles.noteWall();
    const isDodging = followed !== null && (walking || isQueuing) && this.avoidance.deflected;
    const isWalledIn = isDodging && queue.keepOffWall(followed, wanted, this.obstacles);
    if (walking && !isWalledIn) this.obstacles.negotiate(wanted, lastSpeed, seconds);
    if (mob.body.leap.active) return mob.body.leap.steer(seconds);
    if (!keepOut.isIdle && !mob.dead && mob.heldBy === null) keepOut.constrain(wanted, ahead);
    // The server's path needs no second opinion.
    const isBent =
      this.avoidance.deflected ||
      this.obstacles.detouring ||
      keepOut.side !== 0 ||
      keepOut.isTouching;
    const isFree = walking && (follower.onLink || (!isBent && follower.isOnPath));
    if (!isFree && (wanted.x !== 0 || wanted.z !== 0)) this.footing.keepOnMesh(wanted, ahead);
    // A wall, an obstacle or the navmesh's edge turns a dodge back into a push.
    const isHemmedIn = isDodging && (isWalledIn || flatDistance(dodge, wanted) > 0.01);
    if (isHemmedIn && !this.obstacles.detouring) queue.keepInFile(followed, wanted, ahead);
    if (walking && !mob.lookControl.isAiming) this.face(seconds);
    if (walking && followed !== null) queue.noteMovingUp(wanted);
    mob.velocity.x = wanted.x;
    mob.velocity.z = wanted.z;
    mob.velocity.y = this.obstacles.climbing
      ? this.obstacles.climbSpeed(seconds)
      : this.footing.verticalSpeed(seconds);
  }

  /** Leaves the velocity that follows the path in `wanted`. False if it should stand. */
  private travel(order: MoveOrder, seconds: number): boolean {
    const { mob, follower, holdUp, keepOut } = this;
    if (!this.hasNavmesh()) return this.awaitNavmesh(order, seconds);
    if (follower.takeAnswer() && order.state.keepDry && leadsThroughWater(follower.path, mob)) {
      return this.finish(order, "unreachable", "the way leads through water");
    }
    if (follower.plan(order, this.crossing.isWalked)) this.depart();
    if (follower.path.count === 0) {
      // Its region may have come into the scene with it, and not be on the map yet.
      this.waited += seconds;
      const isFinal = follower.settled && !walkerOf(mob).navigation.isChanging;
      if (this.waited < (isFinal ? NAVMESH_GRACE : LONGEST_HOLD_UP)) return false;
      reportOffMesh(mob);
      return this.finish(order, "unreachable", "there is no navmesh where it stands");
    }

    follower.advance(
      this.avoidance.deflected || this.obstacles.detouring || keepOut.side !== 0,
      keepOut,
    );
    if (!this.mayWalkOn(order, seconds)) return false;
    const left = this.distanceLeft(order);
    if (left <= 0) return this.reachEnd(order, seconds);
    holdUp.queue.update(order.state.followed, seconds);
    if (holdUp.queue.isWaiting) return false;

    if (keepOut.isIdle || follower.onLink) keepOut.side = 0;
    else keepOut.plan(follower.corner);
    const aim = keepOut.side === 0 ? follower.corner : keepOut.aim;
    const topSpeed = mob.speed * order.state.speedModifier * this.terrainFactor;
    const outcome = holdUp.judge(order, aim, topSpeed, seconds);
    if (outcome !== null) return this.giveUpOrReroute(order, outcome);

    const { acceleration } = this.params;
    this.speed = approach(this.speed, topSpeed, acceleration * seconds);
    this.speed = Math.min(this.speed, Math.sqrt(2 * acceleration * left) + 0.1);
    // Never stepping past a corner is what keeps a fast mob on its path at a low physics rate.
    mob.sim.schedule.steerWithin(mob, Math.min(follower.cornerDistance, left) / this.speed);
    const stride = Math.min(
      this.speed,
      follower.cornerDistance / (mob.detail.untilSteer || seconds),
    );
    if (keepOut.side === 0)
      set(wanted, follower.direction.x * stride, 0, follower.direction.z * stride);
    else resize(set(wanted, aim.x - mob.position.x, 0, aim.z - mob.position.z), stride);
    return true;
  }

  private depart(): void {
    this.holdUp.depart(this.wasTravelling);
    if (!this.wasTravelling) this.waited = 0;
  }

  private awaitNavmesh(order: MoveOrder, seconds: number): false {
    this.waited =
      this.wasTravelling && !walkerOf(this.mob).navigation.isChanging ? this.waited + seconds : 0;
    return (
      this.waited > LONGEST_HOLD_UP / 2 && this.finish(order, "unreachable", "there is no navmesh")
    );
  }

  /** False while a link or a door has it wait or leap. */
  private mayWalkOn(order: MoveOrder, seconds: number): boolean {
    const { mob, crossing, follower } = this;
    const { progress } = this.holdUp;
    const isStalled = mob.body.onWall && (progress.stalled > 0.1 || this.obstacles.detouring);
    const isQueuing = this.avoidance.touching && progress.stalled > 0.5;
    const awaited = crossing.door;
    const passage = crossing.step(follower, isStalled, isQueuing, seconds);
    const { door } = crossing;
    if (door !== awaited) noteWait(order, door === null ? "" : `the door ${door.name} is shut`);
    if (passage === "walk") return true;
    if (passage === "leap") follower.passLink();
    if (passage === "leap" || door !== null) progress.restart();
    if (door !== null) this.obstacles.forget();
    if (door !== null) return passage !== "wait" && this.turnBack(order, door, passage);
    return (
      this.holdUp.isGettingNowhere(order, 1, seconds) &&
      this.finish(order, "stuck", "it cannot set out over a link")
    );
  }

  private turnBack(order: MoveOrder, door: Door, passage: Passage): false {
    const { mob, crossing, follower } = this;
    crossing.forget();
    const link = walkerOf(mob).navigation.links.all.find((one) => one.door === door);
    if (link !== undefined && follower.reroute(lerp(next, link.start, link.end, 0.5))) return false;
    follower.forget();
    const why =
      passage === "unanswered"
        ? "did not open"
        : door.isLocked
          ? "is locked"
          : "is shut, and it opens no doors";
    return this.finish(order, "unreachable", `the door ${door.name} ${why}`);
  }

  private giveUpOrReroute(order: MoveOrder, outcome: MoveOutcome): false {
    const { mob, follower, obstacles, keepOut } = this;
    if (outcome !== "stuck")
      return this.finish(order, outcome, outcome === "arrived" ? "" : follower.path.whyShort);
    if (keepOut.isTouching || keepOut.side !== 0)
      return this.finish(
        order,
        "stuck",
        `a NavigationObstacle${mob.sim.world.isFlat ? 2 : 3}D is in the way`,
      );
    if (!mob.body.onWall && obstacles.blockedFor === 0)
      return this.finish(
        order,
        "stuck",
        this.avoidance.touching ? "others are in the way" : "it makes no headway",
      );
    if (order.state.direct || !follower.reroute(mob.position))
      return this.finish(
        order,
        "stuck",
        `something is in the way at ${formatPlace(mob.position, mob.sim.world)}`,
      );
    this.holdUp.restart();
    this.crossing.forget();
    obstacles.forget();
    return false;
  }

  private distanceLeft({ state }: MoveOrder): number {
    const { path, remaining, nearEnough } = this.follower;
    const shortBy = path.complete ? flatDistance(path.end, state.destination) : Infinity;
    // A wall may keep it off the very end, and a conveyor carry it back from there.
    const reach = this.mob.body.onWall ? this.mob.radius : 3 * nearEnough;
    const touchingEnd = this.holdUp.progress.stalled > 0.2 ? reach : 0;
    return remaining - Math.max(state.stopDistance - shortBy, nearEnough, touchingEnd);
  }

  private reachEnd(order: MoveOrder, seconds: number): false {
    const { follower } = this;
    // A map that never rests must not keep the order from ending.
    if (!follower.settled && !(follower.path.complete && follower.isForDestination(order)))
      return (
        this.holdUp.isGettingNowhere(order, 1, seconds) &&
        this.finish(order, "stuck", "the navmesh keeps changing")
      );
    if (
      this.mob.body.waterDepth === 0 &&
      follower.remaining < 1 &&
      !isOnFloorOf(this.mob, follower.path.end, 1.6)
    ) {
      // It is falling toward the end, or was moved to another floor.
      if (this.mob.body.onFloor) follower.invalidate();
      this.waited += seconds;
      return (
        this.waited > this.params.stuckAfter &&
        this.finish(order, "stuck", "it is on another floor")
      );
    }
    if (follower.path.complete) return this.finish(order, "arrived");
    if (this.waited === 0 && follower.path.shutOut) noteWait(order, follower.path.whyShort);
    this.waited += seconds;
    const mayOpen = follower.path.shutOut || walkerOf(this.mob).navigation.isChanging;
    // A region that was added with the order shows on the server a step or two later.
    if (this.waited < 2.5 * seconds + (mayOpen ? this.params.linkPatience : 0)) return false;
    return this.finish(order, "unreachable", follower.path.whyShort);
  }

  private finish(order: MoveOrder, outcome: MoveOutcome, reason = ""): false {
    if (outcome === "stuck" || order.state.keepDry) this.follower.forget();
    this.mob.orders.finish(order, outcome, reason);
    return false;
  }

  private face(seconds: number): void {
    const { mob } = this;
    // Facing mostly along the path keeps a jostled mob from twitching.
    addScaled(next, wanted, this.follower.direction, this.speed);
    if (flatLength(next) < 0.01) return;
    mob.yaw = turnToward(mob.yaw, yawOf(next), this.params.turnSpeed * DEGREES * seconds);
  }

  private get terrainFactor(): number {
    return this.footing.isSwimming ? this.params.waterSpeedModifier : 1;
  }

  private hasNavmesh(): boolean {
    const { mob } = this;
    const navigation = navigationOf(mob);
    if (navigation.ready) return true;
    navigation.reportIfMissing(mob);
    return false;
  }
}
