import { pointAhead } from "../../core/base/math/angles";
import type { ReadonlyVec3 } from "../../core/base/math/vec3";
import type { Entity } from "../../core/base/entity";

/** Props that are children of something that moves, such as a torch. */
export class CarriedProps {
  private readonly holds = new Map<Entity, { carrier: Entity; offset: ReadonlyVec3 }>();

  add(prop: Entity, carrier: Entity, offset: ReadonlyVec3): void {
    this.holds.set(prop, { carrier, offset });
  }

  remove(prop: Entity): void {
    this.holds.delete(prop);
  }

  followCarriers(): void {
    for (const [{ position }, { carrier, offset }] of this.holds) {
      pointAhead(position, carrier.position, carrier.yaw, -offset.z);
      pointAhead(position, position, carrier.yaw - Math.PI / 2, offset.x);
      position.y += offset.y + carrier.originHeight;
    }
  }
}
