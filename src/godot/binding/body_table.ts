import type { Node, Object as GodotObject } from "godot";
import { widen } from "../../core/base/lists";
import type { ReadonlyVec3 } from "../../core/base/math/vec3";
import { perDimension, type Dimension } from "../dimension";
import { newDriver } from "./driver";

const ROW = 7;

/** The one `body_driver.gd` of a dimension, with a slot for each body. Rows of one kind are added one by one, and sent together. */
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

  /** Returns where the row starts. */
  addRow(slot: number): number {
    const at = ROW * this.count++;
    if (at === this.rows.length) this.rows = widen(this.rows, new Float64Array(2 * at));
    this.rows[at] = slot;
    return at;
  }

  /** Returns how many of the rows' bodies the game has changed. */
  findDisturbed(): number {
    return this.send("find_disturbed");
  }

  /** With no `velocity` it only moves the body, and with NaN for `yaw` it does not turn it. */
  addGlide(
    slot: number,
    feet: ReadonlyVec3,
    lift: number,
    velocity: ReadonlyVec3 | null,
    yaw: number,
  ): void {
    const at = this.addRow(slot);
    const { rows } = this;
    rows[at + 1] = feet.x;
    rows[at + 2] = feet.y + lift;
    rows[at + 3] = feet.z;
    rows[at + 4] = velocity === null ? NaN : velocity.x;
    rows[at + 5] = velocity === null ? NaN : velocity.z;
    rows[at + 6] = yaw;
  }

  /** Returns how many bodies it left alone, as the game has moved them. */
  sendGlides(): number {
    return this.send("glide");
  }

  addWalk(slot: number, x: number, z: number): void {
    const at = this.addRow(slot);
    this.rows[at + 1] = x;
    this.rows[at + 3] = z;
  }

  /** Returns how many are not over open, level ground, or are of bodies that the game has changed. */
  testWalks(): number {
    return this.send("test_walks");
  }

  /** The slot of one of those that the last sending counted. */
  refusedSlot(index: number): number {
    return this.script.call("refused_slot", index) as number;
  }

  private send(method: string): number {
    const { count } = this;
    this.count = 0;
    return count === 0 ? 0 : (this.script.call(method, this.rows.buffer, count) as number);
  }
}

export const bodyTable = perDimension((dimension) => new BodyTable(dimension));
