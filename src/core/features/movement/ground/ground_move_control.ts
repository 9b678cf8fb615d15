import { DEGREES, turnToward, yawOf } from "../../../base/math/angles";
import { approach } from "../../../base/math/scalar";
import {
  addScaled,
  copy,
  flatDistance,
  flatLength,
  lerp,
  set,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../../base/math/vec3";
import * as save from "../../../base/schema";
import {
  bool,
  float,
  metres,
  navigationLayers,
  seconds as time,
} from "../../../declaration/params";
import { PART_FIELDS } from "../../../kernel/part";
import { SNAP_REACH } from "../../../services/navigation/ground_path";
import { NAVMESH_GRACE } from "../../../services/navigation/navigation";
import { meshPoint } from "../../../services/navigation/triangle_grid";
import { MoveControl, type SpotFilter } from "../move_control";
import type { MoveOrder, MoveOutcome } from "../move_order";
import { Progress } from "../progress";
import { Avoidance } from "./avoidance";
import { Footing } from "./footing";
import { canWalkAcross, Obstacles } from "./obstacles";
import { PathFollower } from "./path_follower";

/** Being held up by other mobs usually passes, so it gets this many times the patience. */
const CROWD_PATIENCE = 6;

const wanted = vec3();
const next = vec3();
const here = meshPoint();
const spot = meshPoint();
const anySpot: SpotFilter = () => true;

export class GroundMoveControl extends MoveControl.with({
  acceleration: float(30, { min: 0.1, unit: "m/s²", help: "How fast it gains and sheds speed." }),
  turnSpeed: float(540, { min: 1, unit: "°/s", help: "How fast its body turns to face its way." }),
  stepHeight: metres(0.5, "The tallest step that it walks up."),
  jumpHeight: metres(1, "How high it jumps, and the tallest ledge on its route that it takes."),
  waterSpeedModifier: float(0.6, { min: 0, help: "Multiplies its speed in deep water." }),
  avoidOthers: bool(true, { help: "Whether it steers round other mobs and players." }),
  stuckAfter: time(2.2, "How long it may make no headway before it gives up.", { min: 0.1 }),
  linkPatience: time(15, "How long it waits for a disabled link that is the only way."),
  navigationLayers: navigationLayers(1, { help: "The regions and links that it may use." }),
}) {
  static override help = "Walks the navmesh: takes steps and links, and steers round others.";
  /** @internal */
  static readonly saved = save.fields<GroundMoveControl>(
    {
      follower: PathFollower.saved,
      avoidance: Avoidance.saved,
      obstacles: Obstacles.saved,
      progress: Progress.saved,
      footing: Footing.saved,
      speed: save.speed,
      waited: save.duration,
      heldUpByOthers: save.duration,
      retried: save.flag,
      linkJudged: save.flag,
      wasTravelling: save.flag,
    },
    { unsaved: PART_FIELDS },
  );

  /** @internal */
  readonly follower = new PathFollower(this.mob, this.params.navigationLayers);
  private readonly avoidance = new Avoidance(this.mob);
  private readonly obstacles = new Obstacles(this.mob, this.params);
  private readonly progress = new Progress("flat");
  private readonly footing = new Footing(this.mob, this.params);
  private speed = 0;
  private waited = 0;
  private heldUpByOthers = 0;
  private retried = false;
  private linkJudged = false;
  private wasTravelling = false;

  override pickSpot(radius: number, out: Vec3, accepts: SpotFilter = anySpot): boolean {
    const { position, random, sim } = this.mob;
    const layers = this.params.navigationLayers;
    if (!this.hasNavmesh()) return false;
    here.triangle = -1;
    const picked =
      sim.navigation.mesh.closest(position, SNAP_REACH, here, layers) &&
      sim.navigation.randomPoint(here, radius, layers, random, accepts, spot);
    if (picked) copy(out, spot);
    else if (here.triangle < 0) this.reportOffMesh();
    return picked;
  }

  override get navigationLayers(): number {
    return this.params.navigationLayers;
  }

  override get keepsToNavmesh(): boolean {
    return this.mob.sim.navigation.ready && !this.follower.onLink && !this.obstacles.climbing;
  }

  override canGetTo(place: ReadonlyVec3): boolean {
    const { position, radius, sim } = this.mob;
    const { mesh } = sim.navigation;
    const layers = this.navigationLayers;
    return (
      mesh.closest(position, SNAP_REACH, here, layers) &&
      mesh.closest(place, radius + 0.7, spot, layers) &&
      sim.navigation.connects(here, spot, layers)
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
    this.progress.restart();
    this.waited = 0;
  }

  override dispose(): void {
    this.follower.forget();
  }

  protected override steer(order: MoveOrder | null, seconds: number): void {
    const { mob, params, follower } = this;
    const lastSpeed = flatLength(mob.velocity);
    const walking = order !== null && !mob.body.isShoved && this.travel(order, seconds);
    this.wasTravelling = order?.state.travelling ?? false;
    if (mob.body.leap.active) return mob.body.leap.steer(seconds);
    if (!walking) {
      this.speed = 0;
      set(wanted, 0, 0, 0);
    }
    copy(mob.body.heading, walking ? follower.direction : wanted);
    if (params.avoidOthers && !mob.dead && mob.heldBy === null) {
      const remaining = walking ? follower.remaining - order.state.stopDistance : 0;
      this.avoidance.apply(
        wanted,
        remaining,
        walking ? this.progress.stalled : 0,
        seconds,
        follower.shared.inUse,
      );
    }
    if (walking) this.obstacles.negotiate(wanted, lastSpeed, seconds);
    if (mob.body.leap.active) return mob.body.leap.steer(seconds);
    const isFree = mob.body.slider.active || (walking && follower.onLink);
    if (!isFree && (wanted.x !== 0 || wanted.z !== 0)) this.footing.keepOnMesh(wanted, seconds);
    if (walking && !mob.lookControl.isAiming) this.face(seconds);
    mob.velocity.x = wanted.x;
    mob.velocity.z = wanted.z;
    mob.velocity.y = this.obstacles.climbing
      ? this.obstacles.climbSpeed(seconds)
      : this.footing.verticalSpeed(seconds);
  }

  /** Leaves the velocity that follows the path in `wanted`. False if it should stand. */
  private travel(order: MoveOrder, seconds: number): boolean {
    const { mob, follower, progress } = this;
    if (!this.hasNavmesh()) return false;
    if (follower.takeAnswer() && order.state.keepDry && this.routeIsWet()) {
      return this.finish(order, "unreachable");
    }
    if (follower.plan(order) && !this.wasTravelling) {
      progress.restart();
      this.waited = this.heldUpByOthers = this.obstacles.blockedFor = 0;
    }
    if (follower.path.count === 0) {
      // Its region may have come into the scene with it, and not be on the map yet.
      this.waited += seconds;
      if (!follower.settled || this.waited < NAVMESH_GRACE) return false;
      this.reportOffMesh();
      return this.finish(order, "unreachable");
    }
    follower.advance(this.avoidance.deflected || this.obstacles.detouring);
    if (this.startsJump()) return false;

    const left = this.distanceLeft(order);
    if (left <= 0) return this.reachEnd(order, seconds);
    const topSpeed = mob.speed * order.state.speedModifier * this.terrainFactor;
    progress.record(mob.position, follower.corner, topSpeed, seconds);
    const outcome = this.judgeHoldUp(order, seconds);
    if (outcome !== null) return this.finish(order, outcome);

    const { acceleration } = this.params;
    this.speed = approach(this.speed, topSpeed, acceleration * seconds);
    this.speed = Math.min(this.speed, Math.sqrt(2 * acceleration * left) + 0.1);
    // Never stepping past a corner is what keeps a fast mob on its path at a low physics rate.
    const stride = Math.min(this.speed, follower.cornerDistance / seconds);
    set(wanted, follower.direction.x * stride, 0, follower.direction.z * stride);
    return true;
  }

  private distanceLeft({ state }: MoveOrder): number {
    const { path, remaining, nearEnough } = this.follower;
    const shortBy = path.complete ? flatDistance(path.end, state.destination) : Infinity;
    const touchingEnd = this.mob.body.onWall && this.progress.stalled > 0.2 ? this.mob.radius : 0;
    return remaining - Math.max(state.stopDistance - shortBy, nearEnough, touchingEnd);
  }

  private reachEnd(order: MoveOrder, seconds: number): false {
    const { follower } = this;
    if (!follower.settled) return false;
    const offLevel = Math.abs(follower.path.end.y - this.mob.position.y) > 1.6;
    if (offLevel && this.mob.body.waterDepth === 0 && follower.remaining < 1) {
      // It is falling toward the end, or was moved to another floor.
      if (this.mob.body.onFloor) follower.invalidate();
      this.waited += seconds;
      return this.waited > this.params.stuckAfter && this.finish(order, "stuck");
    }
    if (follower.path.complete) return this.finish(order, "arrived");
    this.waited += seconds;
    const mayOpen = follower.path.shutOut || this.mob.sim.world.navigationIsChanging;
    if (mayOpen && this.waited < this.params.linkPatience) return false;
    return this.finish(order, "unreachable");
  }

  private judgeHoldUp({ state }: MoveOrder, seconds: number): MoveOutcome | null {
    const { avoidance, follower } = this;
    const { stalled } = this.progress;
    const { path } = follower;
    if (avoidance.touching && follower.remaining < flatDistance(this.mob.position, path.end) + 1) {
      if (
        path.complete &&
        avoidance.neighbours.crowdOut(state.destination, state.stopDistance, stalled)
      ) {
        return "arrived";
      }
      if (!path.complete && !path.shutOut && stalled > 1) return "unreachable";
    }
    if (stalled === 0) {
      this.heldUpByOthers = 0;
      this.retried = false;
    } else if (avoidance.deflected) {
      this.heldUpByOthers += seconds;
    }
    if (stalled > 0.8 && !this.retried) {
      this.retried = true;
      follower.invalidate();
    }
    const excused = this.heldUpByOthers * (1 - 1 / CROWD_PATIENCE);
    const heldUp = Math.max(stalled - excused, avoidance.deflected ? 0 : this.obstacles.blockedFor);
    return heldUp > this.params.stuckAfter ? "stuck" : null;
  }

  private finish(order: MoveOrder, outcome: MoveOutcome): false {
    if (outcome === "stuck" || order.state.keepDry) this.follower.forget();
    this.mob.orders.finish(order, outcome);
    return false;
  }

  private startsJump(): boolean {
    const { mob, follower } = this;
    if (!follower.onLink) return (this.linkJudged = false);
    if (this.linkJudged || !(mob.body.onFloor || mob.body.waterDepth > 0)) return !this.linkJudged;
    if (canWalkAcross(mob, follower.corner, this.params.stepHeight)) {
      this.linkJudged = true;
      return false;
    }
    const floor = mob.sim.rays.floorUnderMesh(follower.corner, mob.body.collisionMask);
    copy(next, follower.corner);
    if (!Number.isNaN(floor)) next.y = floor;
    mob.body.leap.launchTo(next);
    follower.passLink();
    this.progress.restart();
    return true;
  }

  private routeIsWet(): boolean {
    const { mob } = this;
    const { points, count } = this.follower.path;
    if (mob.body.waterDepth > 0 || mob.sim.world.water.length === 0) return false;
    for (let leg = 1; leg < count; leg++) {
      const samples = Math.ceil(flatDistance(points[leg - 1], points[leg]) / 0.4);
      for (let i = 1; i <= samples && !points[leg].viaLink; i++) {
        lerp(next, points[leg - 1], points[leg], i / samples);
        if (mob.sim.water.floods(next, mob.body.collisionMask)) return true;
      }
    }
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
    const { navigation } = mob.sim;
    if (navigation.ready) return true;
    navigation.reportIfMissing(mob);
    return false;
  }

  private reportOffMesh(): void {
    const { body, now, sim } = this.mob;
    if (!body.onFloor || now < NAVMESH_GRACE || sim.world.navigationIsChanging) return;
    this.mob.report(
      `there is no navmesh within ${SNAP_REACH} m of it. Bake one that covers this floor, ` +
        "on one of its move control's navigation_layers.",
    );
  }
}
