import { Node3D, type InstanceId, type NodePath } from "godot";
import type { Agent } from "../../core/runtime/agent";
import { nodeWithId, toEngine } from "../binding/values";

/** In radians, by tier. Turning a head takes several calls into the engine. */
const UNNOTICED_TURN = [0.005, 0.1, 0.1];

/** Turns a mob's `head` and pitches its `model`, when they have changed. */
export class MobJoints {
  private pitch = 0;
  private headYaw = 0;
  private headPitch = 0;
  private parts: { head?: InstanceId; model?: InstanceId } = {};
  private partsFor: object | null = null;

  constructor(
    private readonly node: Node3D,
    private readonly agent: Agent,
  ) {}

  write(): void {
    const { agent } = this;
    const { pitch } = agent.body.state;
    if (pitch !== this.pitch && agent.params.model !== "")
      this.turn("model", (this.pitch = pitch), 0);
    const { headYaw, headPitch } = agent.lookControl.state;
    if (
      Math.abs(headYaw - this.headYaw) + Math.abs(headPitch - this.headPitch) >
        UNNOTICED_TURN[agent.detail.tier] &&
      agent.params.head !== ""
    ) {
      this.turn("head", (this.headPitch = headPitch), (this.headYaw = headYaw));
    }
  }

  /** So that a mob does not come out of a pool looking over its shoulder. */
  straighten(): void {
    for (const id of Object.values(this.parts)) {
      const part = nodeWithId(id ?? 0);
      if (part !== null) part.rotation = toEngine(0, 0, 0);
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
