import type { CharacterBody2D, CharacterBody3D } from "godot";
import { angleBetween } from "../../core/base/math/angles";
import { ZERO } from "../../core/base/math/scalar";
import {
  copy,
  distance,
  flatLength,
  length,
  raise,
  set,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../core/base/math/vec3";
import { resetMotion } from "../../core/features/movement/relocation";
import type { Agent } from "../../core/kernel/agent";
import type { Landing } from "../../core/kernel/world";
import { nodePositionOf, Tier } from "../../core/services/detail/detail";
import { BodyDriver, Way, type Contacts, type Reading } from "../binding/body_driver";
import { FlatBodyDriver } from "../binding/flat_body_driver";
import { dimensionOf, type Dimension } from "../dimension";
import { Authority } from "./authority";
import { FlatJoints } from "./flat_joints";
import { MobJoints, type Joints } from "./mob_joints";
import { SizeWatch } from "./size_watch";

/** A mob that turns up further than this from where it was left has been teleported. In metres. */
const TELEPORT_DISTANCE = 1;
/** Its shapes are looked at once in this many reads. A new scale is seen at once. */
const READS_PER_MEASURE = 32;
/** The engine finds a body's areas, and then its gravity, in the steps after it is put somewhere. */
const MOVES_TO_SETTLE = 3;
/** Four steps of a single-precision coordinate, as a share of it. */
const MARGIN_SHARE = 4 * 2 ** -23;
const WIDEST_MARGIN = 0.05;
/** In seconds. */
const THOROUGH_INTERVAL = 1;
const AT_REST = vec3();

const push = vec3();

/** Carries a mob's pose between its agent and its node, writing only what changed. */
export class MobBody {
  /** Set ahead of a `catchUp`, if the game is known to have left the node alone. */
  isAsLeft = false;
  private yaw = 0;
  private readonly velocity = vec3();
  private readonly driver: BodyDriver;
  private readonly joints: Joints;
  private readonly dimension: Dimension;
  private readonly authority: Authority;
  private readonly size: SizeWatch;
  private reads: number;
  private movesToSettle = MOVES_TO_SETTLE;
  /** With `intent_only`: the velocity that it last asked for, and for how long, until that is read back. */
  private readonly intent = vec3();
  private intentSeconds = 0;
  /** The peer that has authority over it. */
  private peer = 0;
  /** The size that its driver was fitted to, once it has taken a stride. */
  private fittedTo: ReadonlyVec3 | null = null;
  private isHeadTurning = false;
  /** What `yaw` and `velocity` were before the latest glide. */
  private yawBefore = ZERO;
  private readonly velocityBefore = vec3();

  /** The node is safe to hold, as a MobBody lasts only while its node is in the tree. */
  constructor(
    readonly node: CharacterBody2D | CharacterBody3D,
    readonly agent: Agent,
  ) {
    this.dimension = dimensionOf(node);
    const flat = this.dimension.is2D ? new FlatBodyDriver(node, this.dimension) : null;
    this.driver = flat ?? new BodyDriver(node, this.dimension);
    this.joints = flat
      ? new FlatJoints(node, agent, flat)
      : new MobJoints(node, agent, this.driver);
    this.driver.centreOn(agent.footprintCentre);
    this.authority = new Authority(node);
    this.size = new SizeWatch().accept(node);
    this.reads = agent.serial;
    if (agent.detail.stride.left > 0) agent.sim.schedule.interrupt(agent);
    const reading = this.driver.read();
    agent.yaw = this.yaw = this.isUpright ? agent.yaw : reading.yaw;
    copy(this.velocity, reading.velocity);
    this.takeReading(reading);
    // Under a parent that is mirrored top to bottom. This has its first move stand it up.
    if (this.driver.isUpsideDown()) this.yaw = NaN;
  }

  get slot(): number {
    return this.driver.slot;
  }

  get wantedVelocity(): ReadonlyVec3 {
    const { agent } = this;
    if (agent.paused || agent.suspended || agent.remote || agent.body.isMounted) return AT_REST;
    return agent.params.intentOnly ? this.intent : agent.velocity;
  }

  /** Whether its node keeps its rotation, whichever way the mob faces. */
  private get isUpright(): boolean {
    return this.dimension.is2D && !this.agent.params.rotates;
  }

  /** Takes in all that happened since the mob last moved, at the start of a step. */
  catchUp(): void {
    const { agent, isAsLeft } = this;
    this.isAsLeft = false;
    if (this.intentSeconds > 0) this.followMover();
    const isOwnMover = !agent.suspended && !agent.remote && !agent.params.intentOnly;
    const reads = (this.reads % READS_PER_MEASURE) + 1 + agent.detail.course.strides;
    this.reads = reads;
    const isResized = reads >= READS_PER_MEASURE && this.measure();
    if (!isOwnMover || isResized) this.read();
    else if (!isAsLeft && this.driver.isDisturbed()) this.yieldToGame();
    const isRemote = this.authority.isAnother(this.peer);
    agent.detail.isSynced = this.authority.isOnline;
    if (isRemote === agent.remote) return;
    if (!agent.remote) this.letGo();
    agent.remote = !agent.remote;
    agent.transferControl(agent.remote);
  }

  /** Takes in what the game did to the node. */
  read(): void {
    const { agent } = this;
    if (agent.detail.stride.left > 0) {
      if (!this.driver.isDisturbed()) return;
      agent.sim.schedule.interrupt(agent);
    }
    this.driver.centreOn(agent.footprintCentre);
    this.takeReading(this.driver.read());
  }

  private takeReading(reading: Reading): void {
    const { agent } = this;
    const { position, velocity, collisionMask, isRescaled } = reading;
    const yaw = this.isUpright ? this.yaw : reading.yaw;
    this.peer = reading.authority;
    const isPuppet = agent.suspended || agent.remote;
    if (isRescaled) this.measure();
    position.y -= agent.originHeight;
    const wasTeleported =
      distance(position, agent.position) > TELEPORT_DISTANCE && !isPuppet && !agent.body.isMounted;
    copy(agent.position, position);
    agent.sim.grid.update(agent);
    agent.body.collisionMask = collisionMask;

    // A mover turns the node after the mob's own facing, and may lag behind it.
    if (agent.params.intentOnly && !isPuppet && !wasTeleported) this.yaw = yaw;
    else if (Math.abs(angleBetween(yaw, this.yaw)) > 1e-3) agent.yaw = this.yaw = yaw;

    const wasPushed = distance(velocity, this.velocity) > 0.01 && !agent.params.intentOnly;
    copy(this.velocity, velocity);
    if (wasTeleported) resetMotion(agent);
    if (isPuppet) copy(agent.velocity, this.velocity);
    else if (wasPushed) agent.body.push(raise(push, this.velocity, -agent.velocity.y));
  }

  /** Before the game or another peer takes over. A velocity that the game has just set is its own. */
  letGo(): void {
    const { node, agent } = this;
    if (agent.suspended || agent.remote) return;
    const given = this.dimension.toCore(node.velocity);
    if (this.dimension.is2D) given.y = this.velocity.y;
    if (distance(given, this.velocity) >= 0.01) copy(this.velocity, given);
    else node.set("velocity", this.dimension.toEngine(set(this.velocity, 0, 0, 0)));
    copy(agent.velocity, this.velocity);
    set(this.intent, 0, 0, (this.intentSeconds = 0));
    agent.sim.atomically(() => {
      agent.sim.schedule.interrupt(agent);
      this.read();
      set(agent.body.state.shove, 0, 0, 0);
    });
  }

  /** False while the engine has yet to work it out. */
  readGravity(out: Vec3): boolean {
    return this.movesToSettle === 0 && this.driver.readGravity(out);
  }

  move(seconds: number): void {
    const { agent } = this;
    if (this.movesToSettle > 0) this.movesToSettle--;
    if (agent.params.intentOnly) {
      copy(this.intent, agent.velocity);
      this.intentSeconds = seconds;
      this.joints.write(1);
      return;
    }
    const { driver } = this;
    const contacts =
      agent.body.leap.clearsWalls && driver instanceof FlatBodyDriver
        ? driver.passOver(agent.velocity, seconds)
        : driver.slide(agent.velocity, leastMarginAt(agent.position), seconds);
    contacts.position.y -= agent.originHeight;
    this.takeIn(contacts);
    agent.body.arriveAt(contacts.position, seconds);
    this.writeVelocityAndAngles();
  }

  /** Its slot, once the driver is ready to test walks for a body of its size. */
  readySlot(): number {
    const { agent, driver } = this;
    const { extent } = agent;
    if (this.fittedTo !== extent)
      driver.fit(flatLength(extent), agent.height, agent.originHeight, 2 * agent.radius);
    this.fittedTo = extent;
    return driver.slot;
  }

  testMove(seconds: number, out: Landing): boolean {
    const { agent, driver } = this;
    const { position, velocity } = agent;
    this.readySlot();
    this.isHeadTurning = true;
    const x = velocity.x * seconds;
    const z = velocity.z * seconds;
    const { detail } = agent;
    const margin = leastMarginAt(position);
    // The quick test knows nothing of collision exceptions, such as a floor to drop through, so physics checks now and then.
    const isThorough =
      (agent.clock.elapsed + agent.serial / 7) % THOROUGH_INTERVAL <
      detail.sinceSteer + detail.course.secondsKept;
    const way = driver.testMove(x, z, margin, isThorough, out);
    if (way !== Way.Blocked && detail.tier === Tier.Full)
      driver.showPace(velocity.x, velocity.z, margin);
    if (way === Way.Tested) out.position.y -= agent.originHeight;
    if (way !== Way.Open) return way === Way.Tested;
    set(out.position, position.x + x, position.y, position.z + z);
    set(out.floorNormal, 0, 1, 0);
    return true;
  }

  /** Gives the driver its pose for this step. False if the node has that already. */
  addGlide(): boolean {
    const { agent, driver, yaw, velocity: shown } = this;
    const { velocity } = agent;
    const { stride } = agent.detail;
    const { share } = stride;
    if (this.isHeadTurning) this.isHeadTurning = !this.joints.write(share);
    const turns = agent.yaw !== yaw && !this.isUpright;
    const walks = velocity.x !== 0 || velocity.z !== 0;
    if (!turns && !walks && shown.x === 0 && shown.z === 0) return false;
    this.yawBefore = yaw;
    const isGradual = turns && share !== 1 && !Number.isNaN(yaw);
    this.yaw = isGradual ? yaw + angleBetween(yaw, agent.yaw) * share : agent.yaw;
    copy(this.velocityBefore, shown);
    set(shown, velocity.x, 0, velocity.z);
    const feet = nodePositionOf(agent);
    driver.table.addGlide(driver.slot, feet, agent.originHeight, velocity, turns ? this.yaw : NaN);
    if (walks && !isGradual && !this.isHeadTurning && stride.left > 0)
      stride.giveHandle(this.readySlot(), agent.yaw);
    return true;
  }

  /** The game had moved the node, so its glide was not used. `wasPosed` says that it came from `addGlide`. */
  retractGlide(wasPosed: boolean): void {
    if (wasPosed) {
      this.yaw = this.yawBefore;
      copy(this.velocity, this.velocityBefore);
    }
    this.yieldToGame();
  }

  place(): void {
    this.movesToSettle = MOVES_TO_SETTLE;
    set(this.intent, 0, 0, (this.intentSeconds = 0));
    const { x, y, z } = nodePositionOf(this.agent);
    this.driver.setPosition(x, y + this.agent.originHeight, z);
    this.writeVelocityAndAngles();
    this.node.reset_physics_interpolation();
  }

  /** As its node leaves the tree. */
  close(): void {
    this.joints.straighten();
    this.driver.free();
  }

  /** A game that moves a node once may well do so on every step, which no stride could follow. */
  private yieldToGame(): void {
    this.agent.sim.schedule.unsettle(this.agent);
    this.read();
  }

  /** True if its size may have changed. */
  private measure(): boolean {
    const { agent } = this;
    const { originHeight } = agent;
    // Each size in 2D needs a navmesh, so those that a squash or a pop passes through are let go by.
    const isResized = this.dimension.is2D
      ? this.size.updateOnceHeld(this.node, agent, agent.sim.clock.now)
      : this.size.update(this.node, agent);
    if (!isResized) return false;
    agent.body.noteResize(agent.originHeight - originHeight);
    return true;
  }

  /** Treats what the game's mover did as the result of the mob's own last step. */
  private followMover(): void {
    const { agent, intent, intentSeconds: seconds } = this;
    const { body, velocity } = agent;
    this.intentSeconds = 0;
    const contacts = this.driver.contacts();
    const noticed = contacts.position;
    noticed.y -= agent.originHeight;
    if (distance(noticed, agent.position) > TELEPORT_DISTANCE + length(intent) * seconds) return;
    const pushedUp = velocity.y - intent.y;
    this.takeIn(contacts);
    // A mover that only sets the position leaves the engine with no contacts to tell of.
    if (!body.onFloor && intent.y <= 0 && !agent.moveControl.isAtHomeInAir)
      body.onFloor = !Number.isNaN(agent.sim.rays.floorAt(noticed, 0.3, 0.02, body.collisionMask));
    if (pushedUp > 0) body.onFloor = false;
    velocity.y = intent.y;
    body.arriveAt(noticed, seconds);
    velocity.y += pushedUp;
  }

  private takeIn({ onFloor, onWall, wallNormal }: Contacts): void {
    const { body } = this.agent;
    body.onFloor = onFloor;
    body.onWall = onWall;
    if (onWall) copy(body.wallNormal, wallNormal);
  }

  private writeVelocityAndAngles(): void {
    const { agent } = this;
    const turns = agent.yaw !== this.yaw && !this.isUpright;
    this.driver.setMotion(copy(this.velocity, agent.velocity), turns, agent.yaw);
    this.yaw = agent.yaw;
    this.joints.write(1);
  }
}

/**
 * The engine frees a body from a surface in nudges of less than its `safe_margin`, 1 mm by default. At 8 km
 * a coordinate moves in steps of that size, so the nudges round away and the body sticks.
 */
function leastMarginAt({ x, y, z }: ReadonlyVec3): number {
  return Math.min(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) * MARGIN_SHARE, WIDEST_MARGIN);
}
