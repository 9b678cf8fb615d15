import { Node3D, type CharacterBody3D, type InstanceId, type NodePath } from "godot";
import { Tier } from "../../core/crowd/detail";
import { angleBetween } from "../../core/math/angles";
import { copy, distance, set, vec3 } from "../../core/math/vec3";
import type { Agent } from "../../core/runtime/agent";
import { nodeWithId, toEngine, vectorToEngine } from "../binding/values";

/** In radians. Turning a head takes several calls into the engine. */
const UNNOTICED_TURN = 0.005;

const noticed = vec3();

/** Carries a mob's pose between its agent and its CharacterBody3D, writing only what changed. */
export class MobBody {
  private yaw = 0;
  private pitch = 0;
  private headYaw = 0;
  private headPitch = 0;
  private readonly velocity = vec3();
  private parts: { head?: InstanceId; model?: InstanceId } = {};
  private partsFor: object | null = null;

  /** The node is safe to hold, as a MobBody lasts only while its node is in the tree. */
  constructor(
    readonly node: CharacterBody3D,
    readonly agent: Agent,
  ) {
    agent.yaw = this.yaw = node.global_rotation.y;
    copy(this.velocity, node.velocity);
    this.read();
  }

  /** Takes in what the game did to the node since the last step. */
  read(): void {
    const { node, agent } = this;
    copy(agent.position, node.global_position).y -= agent.originHeight;
    if (!agent.detail.coasts) {
      agent.body.collisionMask = node.collision_mask;
      const yaw = node.global_rotation.y;
      if (Math.abs(angleBetween(yaw, this.yaw)) > 1e-3) agent.yaw = this.yaw = yaw;
    }

    copy(noticed, node.velocity);
    if (agent.suspended) {
      copy(agent.velocity, noticed);
    } else if (distance(noticed, this.velocity) > 0.01) {
      agent.body.push(set(this.velocity, noticed.x, noticed.y - agent.velocity.y, noticed.z));
    }
    copy(this.velocity, noticed);
  }

  move(seconds: number): void {
    const { node, agent } = this;
    node.velocity = vectorToEngine(agent.velocity);
    node.move_and_slide();
    copy(noticed, node.global_position).y -= agent.originHeight;
    agent.body.onFloor = node.is_on_floor();
    agent.body.onWall = node.is_on_wall();
    if (agent.body.onWall) copy(agent.body.wallNormal, node.get_wall_normal());
    agent.body.arriveAt(noticed, seconds);
    if (agent.detail.coasts) copy(this.velocity, node.velocity);
    else this.writeVelocityAndAngles();
  }

  glide(): void {
    const { position, originHeight } = this.agent;
    this.node.global_position = toEngine(position.x, position.y + originHeight, position.z);
    this.writeVelocityAndAngles();
  }

  place(): void {
    this.glide();
    this.node.reset_physics_interpolation();
  }

  private writeVelocityAndAngles(): void {
    const { node, agent } = this;
    node.velocity = vectorToEngine(copy(this.velocity, agent.velocity));
    if (agent.yaw !== this.yaw) node.global_rotation = toEngine(0, (this.yaw = agent.yaw), 0);
    if (agent.detail.tier === Tier.Minimal) return;
    const { pitch } = agent.body.state;
    if (pitch !== this.pitch && agent.params.model !== "")
      this.turn("model", (this.pitch = pitch), 0);
    const { headYaw, headPitch } = agent.lookControl.state;
    if (
      Math.abs(headYaw - this.headYaw) + Math.abs(headPitch - this.headPitch) > UNNOTICED_TURN &&
      agent.params.head !== ""
    ) {
      this.turn("head", (this.headPitch = headPitch), (this.headYaw = headYaw));
    }
  }

  private turn(property: "head" | "model", pitch: number, yaw: number): void {
    const { params } = this.agent;
    if (params !== this.partsFor) this.parts = {};
    this.partsFor = params;
    const part =
      nodeWithId(this.parts[property] ?? 0) ??
      this.node.get_node_or_null(this.node.get(property) as NodePath);
    this.parts[property] ??= part?.get_instance_id();
    if (part instanceof Node3D) part.rotation = toEngine(pitch, yaw, 0);
    else
      this.agent.report(
        `${property} does not lead to a Node3D. Pick one of its children, or clear it.`,
      );
  }
}
