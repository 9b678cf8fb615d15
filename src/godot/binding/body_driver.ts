import type { Node, Node3D, Object as GodotObject, Quaternion } from "godot";
import { vec3, type ReadonlyVec3, type Vec3 } from "../../core/base/math/vec3";
import type { Vec2 } from "../../core/base/plane";
import type { Landing } from "../../core/kernel/world";
import type { Dimension } from "../dimension";
import { bodyTable, type BodyTable } from "./body_table";
import { results, takeVector } from "./driver";

const ON_FLOOR = 1;
const ON_WALL = 2;

/** What `testMove` found: no plain way, level ground with nothing near, or a landing. */
export const Way = { Blocked: 0, Open: 1, Tested: 2 } as const;

const reading = {
  position: vec3(),
  velocity: vec3(),
  yaw: 0,
  collisionMask: 0,
  authority: 0,
  isRescaled: false,
};
const contacts = { position: vec3(), onFloor: false, onWall: false, wallNormal: vec3() };

export type Reading = typeof reading;
export type Contacts = typeof contacts;

/** The typed face of `body_driver.gd`, for one body. What a method returns is good until its next call on any body. */
export class BodyDriver {
  readonly table: BodyTable;
  readonly slot: number;
  protected readonly script: GodotObject;

  constructor(node: Node, dimension: Dimension) {
    this.table = bodyTable(dimension);
    this.script = this.table.script;
    this.slot = this.table.enrol(node);
  }

  /** Gives the point of a 2D node's own that stands for it. */
  centreOn(_centre: Vec2): void {}

  /** Whether anything but this driver has changed what `read` gives. */
  isDisturbed(): boolean {
    return this.script.call("is_disturbed", this.slot) as boolean;
  }

  read(): Reading {
    reading.isRescaled = this.script.call("read", this.slot) as boolean;
    takeVector(reading.position, 0);
    takeVector(reading.velocity, 3);
    reading.yaw = results.get(6);
    reading.collisionMask = results.get(7);
    reading.authority = results.get(8);
    return reading;
  }

  isUpsideDown(): boolean {
    return this.script.call("is_upside_down", this.slot) as boolean;
  }

  /** False if the engine gives it none. */
  readGravity(out: Vec3): boolean {
    this.script.call("read_gravity", this.slot);
    takeVector(out, 0);
    return true;
  }

  /** `leastMargin` stands in for a `safe_margin` that is less, for this move only. */
  slide({ x, y, z }: ReadonlyVec3, leastMargin: number, _seconds: number): Contacts {
    return takeContacts(this.script.call("slide", this.slot, x, y, z, leastMargin) as number);
  }

  /** Readies `testMove` for a body of this size, and moves no longer than `longest`. */
  fit(radius: number, height: number, originHeight: number, longest: number): void {
    this.script.call("fit", this.slot, radius, height, originHeight, longest);
  }

  /** It fills in `out`, with the node's origin, only for `Way.Tested`. */
  testMove(x: number, z: number, leastMargin: number, isThorough: boolean, out: Landing): number {
    const way = this.script.call("test_move", this.slot, x, z, leastMargin, isThorough) as number;
    if (way !== Way.Tested) return way;
    takeVector(out.position, 0);
    takeVector(out.floorNormal, 3);
    return way;
  }

  /** Has the node's `get_real_velocity()` give about this. */
  showPace(x: number, z: number, leastMargin: number): void {
    this.script.call("show_pace", this.slot, x, z, leastMargin);
  }

  contacts(): Contacts {
    return takeContacts(this.script.call("contacts", this.slot) as number);
  }

  setMotion(velocity: ReadonlyVec3, turns: boolean, yaw: number): void {
    this.script.call("set_motion", this.slot, velocity.x, velocity.y, velocity.z, turns, yaw);
  }

  setPosition(x: number, y: number, z: number): void {
    this.script.call("set_position", this.slot, x, y, z);
  }

  turnJoint(joint: Node3D, rest: Quaternion, pitch: number, yaw: number): void {
    this.script.call("turn_joint", this.slot, joint, rest, pitch, yaw);
  }

  free(): void {
    this.table.release(this.slot);
  }
}

function takeContacts(flags: number): Contacts {
  takeVector(contacts.position, 0);
  contacts.onFloor = (flags & ON_FLOOR) !== 0;
  contacts.onWall = (flags & ON_WALL) !== 0;
  if (contacts.onWall) takeVector(contacts.wallNormal, 3);
  return contacts;
}
