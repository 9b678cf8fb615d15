import type { Entity } from "../../core/base/entity";
import { ZERO } from "../../core/base/math/scalar";
import { measureBody } from "../../core/tooling/scene/measure_body";
import { sizeDriver } from "../binding/size_driver";
import { dimensionOf, type Spatial } from "../dimension";
import { EngineSource } from "../engine_source";

/** In seconds. */
const MOMENT = 0.25;

/** Keeps an entity's size in step with its node. Godot sends no word of a new scale or shape. */
export class SizeWatch {
  private stamp = NaN;
  private seen = NaN;
  private seenAt = ZERO;

  /** As `update`, but only for a size that the node has had for a moment. */
  updateOnceHeld(node: Spatial, entity: Entity, now: number): boolean {
    const stamp = sizeDriver(dimensionOf(node)).stampOf(node);
    if (stamp !== this.seen || now < this.seenAt) this.seenAt = now;
    this.seen = stamp;
    return now - this.seenAt >= MOMENT && this.measure(node, entity, stamp);
  }

  /** True if it measured the node again. The node must be in the tree. */
  update(node: Spatial, entity: Entity): boolean {
    return this.measure(node, entity, sizeDriver(dimensionOf(node)).stampOf(node));
  }

  /** Takes the node as it is now to have been measured. */
  accept(node: Spatial): this {
    this.stamp = sizeDriver(dimensionOf(node)).stampOf(node);
    return this;
  }

  private measure(node: Spatial, entity: Entity, stamp: number): boolean {
    if (stamp === this.stamp) return false;
    this.stamp = stamp;
    Object.assign(entity, measureBody(new EngineSource(node)));
    return true;
  }
}
