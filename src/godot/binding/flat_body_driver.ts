import type { Node2D } from "godot";
import { ZERO } from "../../core/base/math/scalar";
import type { ReadonlyVec3, Vec3 } from "../../core/base/math/vec3";
import type { Vec2 } from "../../core/base/plane";
import { BodyDriver, type Contacts, type Reading } from "./body_driver";

/** The typed face of `2d/body_driver.gd`. A node has no height, so that of a flier or a leaper is kept here. */
export class FlatBodyDriver extends BodyDriver {
  private height = 0;
  private climb = ZERO;
  private centre: Vec2 | null = null;

  override centreOn(centre: Vec2): void {
    if (centre !== this.centre) this.script.call("set_centre", this.slot, centre.x, centre.y);
    this.centre = centre;
  }

  override read(): Reading {
    const reading = super.read();
    reading.position.y = this.height;
    reading.velocity.y = this.climb;
    return reading;
  }

  override isUpsideDown(): boolean {
    return false;
  }

  override readGravity(_out: Vec3): boolean {
    return false;
  }

  override slide(velocity: ReadonlyVec3, leastMargin: number, seconds: number): Contacts {
    this.height = Math.max(0, this.height + velocity.y * seconds);
    return this.lifted(super.slide(velocity, leastMargin, seconds));
  }

  /** A move that nothing stops. */
  passOver(velocity: ReadonlyVec3, seconds: number): Contacts {
    const mask = this.script.call("swap_mask", this.slot, 0);
    const contacts = this.slide(velocity, 0, seconds);
    this.script.call("swap_mask", this.slot, mask);
    return contacts;
  }

  override fit(): void {}

  override contacts(): Contacts {
    return this.lifted(super.contacts());
  }

  override setMotion(velocity: ReadonlyVec3, turns: boolean, yaw: number): void {
    this.climb = velocity.y;
    super.setMotion(velocity, turns, yaw);
  }

  override setPosition(x: number, y: number, z: number): void {
    this.height = Math.max(0, y);
    super.setPosition(x, y, z);
  }

  /** `yaw` is in the world. */
  pointJoint(joint: Node2D, rest: number, yaw: number): void {
    this.script.call("turn_joint", joint, rest, yaw);
  }

  private lifted(contacts: Contacts): Contacts {
    contacts.position.y = this.height;
    contacts.onFloor = this.height === 0;
    return contacts;
  }
}
