import type { Node, Object as GodotObject } from "godot";
import { widen } from "../../core/base/lists";
import type { ReadonlyVec3 } from "../../core/base/math/vec3";
import { perDimension, type Dimension } from "../dimension";
import { newDriver } from "./driver";

const ROW = 7;

/** The one `body_driver.gd` of a dimension, with a slot for each body. Glides are added one by one, and sent together. */
export class BodyTable {
  readonly script: GodotObject;
  private readonly freeSlots: number[] = [];
  private slots = 0;
  private rows = new Float64Array(16 * ROW);
  private count = 0;

  constructor(dimension: Dimension) {
    this.script = newDriver(dimension.driver("body_driver.gd"));
  }

  /** Returns its slot. */
  enrol(node: Node): number {
    const slot = this.freeSlots.pop() ?? this.slots++;
    this.script.call("enrol", slot, node);
    return slot;
  }

  release(slot: number): void {
    this.script.call("release", slot);
    this.freeSlots.push(slot);
  }

  /** With no `velocity` it only moves the body, and with NaN for `yaw` it does not turn it. */
  addGlide(
    slot: number,
    feet: ReadonlyVec3,
    lift: number,
    velocity: ReadonlyVec3 | null,
    yaw: number,
  ): void {
    const at = ROW * this.count++;
    if (at === this.rows.length) this.rows = widen(this.rows, new Float64Array(2 * at));
    const { rows } = this;
    rows[at] = slot;
    rows[at + 1] = feet.x;
    rows[at + 2] = feet.y + lift;
    rows[at + 3] = feet.z;
    rows[at + 4] = velocity === null ? NaN : velocity.x;
    rows[at + 5] = velocity === null ? NaN : velocity.z;
    rows[at + 6] = yaw;
  }

  /** Returns how many bodies it left alone, as the game has moved them. */
  sendGlides(): number {
    const { count } = this;
    this.count = 0;
    return count === 0 ? 0 : (this.script.call("glide", this.rows.buffer, count) as number);
  }

  /** The slot of one of those. */
  refusedSlot(index: number): number {
    return this.script.call("refused_slot", index) as number;
  }
}

export const bodyTable = perDimension((dimension) => new BodyTable(dimension));
