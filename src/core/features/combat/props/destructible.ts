import type { Entity } from "../../../base/entity";
import type { ReadonlyVec3 } from "../../../base/math/vec3";
import * as save from "../../../base/schema";
import { float, type ParamValues } from "../../../declaration/params";
import { signal } from "../../../declaration/signals";
import { Prop } from "../../../services/prop";

const specs = { health: float(30, { min: 0, help: "The damage that it takes to break." }) };

export class Destructible extends Prop {
  static override readonly specs = specs;
  static override help =
    "A static body that mobs can break. The navmesh above it is then baked again.";
  static override readonly signals = {
    damaged: signal("It has lost health. The attacker may be null.", {
      amount: "float",
      attacker: "entity",
    }),
    destroyed: signal("Its health has reached 0, and it is about to be freed."),
  };

  /** @internal */
  static override readonly saved = { destructible: save.group({ health: save.amount }) };

  declare params: ParamValues<typeof specs>;
  override blocksRays = true;
  health = specs.health.default;

  override configure(params: ParamValues<typeof specs>): void {
    super.configure(params);
    this.health = params.health;
  }

  hurt(amount: number, attacker: Entity | null = null): void {
    if (!this.accepts("hurt", "amount", amount) || !this.alive) return;
    this.sim.atomically(() => {
      this.health = Math.max(0, this.health - amount);
      this.sim.emit(this, "damaged", [amount, attacker]);
      if (this.health === 0) this.break(attacker);
    });
  }

  protected break(_attacker: Entity | null): void {
    this.vanish("destroyed");
  }

  /** From a point to the nearest part of its bounding box. */
  distanceTo(point: ReadonlyVec3): number {
    const { position, extent, yaw } = this;
    const x = point.x - position.x;
    const z = point.z - position.z;
    return Math.hypot(
      Math.max(0, Math.abs(x * Math.cos(yaw) - z * Math.sin(yaw)) - extent.x),
      Math.max(0, Math.abs(point.y - position.y - extent.y) - extent.y),
      Math.max(0, Math.abs(x * Math.sin(yaw) + z * Math.cos(yaw)) - extent.z),
    );
  }
}
