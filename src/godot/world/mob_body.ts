import type { CharacterBody3D } from "godot";
import { Tier } from "../../core/crowd/detail";
import { angleBetween } from "../../core/math/angles";
import { copy, distance, length, set, vec3, type ReadonlyVec3 } from "../../core/math/vec3";
import { loseBearings } from "../../core/movement/relocation";
import type { Agent } from "../../core/runtime/agent";
import { toEngine, vectorToEngine } from "../binding/values";
import { Authority } from "./authority";
import { MobJoints } from "./mob_joints";

/** A mob that turns up further than this from where it was left has been teleported. In metres. */
const TELEPORT_DISTANCE = 1;
const AT_REST = vec3();

const noticed = vec3();

/** Carries a mob's pose between its agent and its CharacterBody3D, writing only what changed. */
export class MobBody {
  private yaw = 0;
  private readonly velocity = vec3();
  private readonly joints: MobJoints;
  private readonly authority: Authority;
  /** With `intent_only`: the velocity that it last asked for, and for how long, until that is read back. */
  private readonly intent = vec3();
  private intentSeconds = 0;

  /** The node is safe to hold, as a MobBody lasts only while its node is in the tree. */
  constructor(
    readonly node: CharacterBody3D,
    readonly agent: Agent,
  ) {
    this.joints = new MobJoints(node, agent);
    this.authority = new Authority(node);
    agent.yaw = this.yaw = node.global_rotation.y;
    copy(this.velocity, node.velocity);
    this.read();
  }

  get wantedVelocity(): ReadonlyVec3 {
    const { agent } = this;
    if (agent.paused || agent.suspended || agent.remote || agent.rider.mounted) return AT_REST;
    return agent.params.intentOnly ? this.intent : agent.velocity;
  }

  /** Takes in all that happened since the mob last moved, at the start of a step. */
  catchUp(): void {
    const { agent } = this;
    if (this.intentSeconds > 0) this.followMover();
    this.read();
    if (this.authority.isRemote === agent.remote) return;
    if (!agent.remote) this.letGo();
    agent.remote = !agent.remote;
    agent.changeHands(agent.remote);
  }

  /** Takes in what the game did to the node. */
  read(): void {
    const { node, agent } = this;
    const { position } = agent;
    const isPuppet = agent.suspended || agent.remote;
    const { x, y, z } = node.global_position;
    const gap =
      (x - position.x) ** 2 + (y - agent.originHeight - position.y) ** 2 + (z - position.z) ** 2;
    set(position, x, y - agent.originHeight, z);
    const wasTeleported = gap > TELEPORT_DISTANCE ** 2 && !isPuppet && !agent.rider.mounted;
    if (wasTeleported) loseBearings(agent);
    if (!agent.detail.coasts) {
      agent.body.collisionMask = node.collision_mask;
      const yaw = node.global_rotation.y;
      // A mover turns the node after the mob's own facing, and may lag behind it.
      if (agent.params.intentOnly && !isPuppet && !wasTeleported) this.yaw = yaw;
      else if (Math.abs(angleBetween(yaw, this.yaw)) > 1e-3) agent.yaw = this.yaw = yaw;
    }

    copy(noticed, node.velocity);
    if (isPuppet) {
      copy(agent.velocity, noticed);
    } else if (distance(noticed, this.velocity) > 0.01 && !agent.params.intentOnly) {
      agent.body.push(set(this.velocity, noticed.x, noticed.y - agent.velocity.y, noticed.z));
    }
    copy(this.velocity, noticed);
  }

  /** Before the game or another peer takes over. A velocity that the game has just set is its own. */
  letGo(): void {
    const { node, agent } = this;
    if (agent.suspended || agent.remote) return;
    const isOwnVelocity = distance(node.velocity, this.velocity) < 0.01;
    if (isOwnVelocity) node.velocity = vectorToEngine(set(this.velocity, 0, 0, 0));
    else copy(this.velocity, node.velocity);
    copy(agent.velocity, this.velocity);
    set(this.intent, 0, 0, (this.intentSeconds = 0));
    agent.sim.atomically(() => {
      this.read();
      set(agent.body.state.shove, 0, 0, 0);
      agent.body.slider.stop();
    });
  }

  move(seconds: number): void {
    const { node, agent } = this;
    if (agent.params.intentOnly) {
      copy(this.intent, agent.velocity);
      this.intentSeconds = seconds;
      if (agent.detail.tier !== Tier.Minimal) this.joints.write();
      return;
    }
    node.velocity = vectorToEngine(agent.velocity);
    node.move_and_slide();
    copy(noticed, node.global_position).y -= agent.originHeight;
    this.readContacts();
    agent.body.arriveAt(noticed, seconds);
    this.writeVelocityAndAngles();
  }

  glide(): void {
    const { position, originHeight } = this.agent;
    this.node.global_position = toEngine(position.x, position.y + originHeight, position.z);
    this.writeVelocityAndAngles();
  }

  place(): void {
    set(this.intent, 0, 0, (this.intentSeconds = 0));
    this.glide();
    this.node.reset_physics_interpolation();
  }

  straighten(): void {
    this.joints.straighten();
  }

  /** Treats what the game's mover did as the result of the mob's own last step. */
  private followMover(): void {
    const { node, agent, intent, intentSeconds: seconds } = this;
    const { body, velocity } = agent;
    this.intentSeconds = 0;
    copy(noticed, node.global_position).y -= agent.originHeight;
    if (distance(noticed, agent.position) > TELEPORT_DISTANCE + length(intent) * seconds) return;
    const pushedUp = velocity.y - intent.y;
    this.readContacts();
    // A mover that only sets the position leaves the engine with no contacts to tell of.
    if (!body.onFloor && intent.y <= 0 && !agent.moveControl.isAtHomeInAir)
      body.onFloor = !Number.isNaN(agent.sim.rays.floorAt(noticed, 0.3, 0.02, body.collisionMask));
    if (pushedUp > 0) body.onFloor = false;
    velocity.y = intent.y;
    body.arriveAt(noticed, seconds);
    velocity.y += pushedUp;
  }

  private readContacts(): void {
    const { node } = this;
    const { body } = this.agent;
    body.onFloor = node.is_on_floor();
    body.onWall = node.is_on_wall();
    if (body.onWall) copy(body.wallNormal, node.get_wall_normal());
  }

  private writeVelocityAndAngles(): void {
    const { node, agent } = this;
    node.velocity = vectorToEngine(copy(this.velocity, agent.velocity));
    if (agent.yaw !== this.yaw) node.global_rotation = toEngine(0, (this.yaw = agent.yaw), 0);
    if (agent.detail.tier !== Tier.Minimal && !agent.detail.coasts) this.joints.write();
  }
}
