import type { Entity } from "../../base/entity";
import type { ReadonlyVec3 } from "../../base/math/vec3";

/** The parts of combat that a game runs itself. Mobmind does whatever is left out. */
export interface Supplier {
  getHealth?(): number;
  hurt?(amount: number, attacker: Entity | null): void;
  heal?(amount: number): void;
  getAmmo?(): number;
  getReserveAmmo?(): number;
  reload?(): void;
  /** `direction` is a unit vector with the aim error already in it. */
  fire?(origin: ReadonlyVec3, direction: ReadonlyVec3): void;
}
