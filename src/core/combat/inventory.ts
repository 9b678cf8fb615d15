import { sameValue, type Definition } from "../declaration/definition";
import type { Agent } from "../runtime/agent";
import type { Weapon, WeaponStats } from "./weapon";

/** A weapon by value, so that a save needs no file to bring it back. */
export interface CarriedWeapon {
  readonly name: string;
  readonly stats: WeaponStats;
  loaded: number;
  reserve: number;
}

/** The weapons that a mob carries. The first is in its hands. */
export class Inventory {
  readonly state = { weapons: [] as CarriedWeapon[] };

  constructor(private readonly mob: Agent) {}

  get held(): CarriedWeapon | null {
    return this.state.weapons.length > 0 ? this.state.weapons[0] : null;
  }

  get holdsRanged(): boolean {
    return this.held?.stats.type === "ranged";
  }

  /** The rounds in the held weapon. */
  get ammo(): number {
    return this.holdsRanged ? (this.mob.supplier.getAmmo?.() ?? this.held?.loaded ?? 0) : 0;
  }

  get reserveAmmo(): number {
    if (!this.holdsRanged) return 0;
    const { supplier } = this.mob;
    return supplier.getReserveAmmo?.() ?? (supplier.getAmmo ? Infinity : (this.held?.reserve ?? 0));
  }

  /** Takes a weapon and draws it. */
  add(weapon: Definition<typeof Weapon>): void {
    this.state.weapons.unshift(carry(weapon));
    this.announce();
  }

  /** Follows a change to the mob's `weapons`. */
  restock(
    before: readonly Definition<typeof Weapon>[],
    after: readonly Definition<typeof Weapon>[],
  ): void {
    if (sameValue(before, after)) return;
    this.state.weapons = after.map(carry);
    this.announce();
  }

  spendRound(): void {
    if (this.held !== null && !this.mob.supplier.getAmmo) this.held.loaded--;
  }

  reload(): void {
    const { held, mob } = this;
    if (held === null) return;
    const rounds = Math.min(held.stats.magazineSize - held.loaded, held.reserve);
    held.loaded += rounds;
    held.reserve -= rounds;
    mob.sim.callGame(() => mob.supplier.reload?.());
    mob.emit("reloaded");
  }

  /** Drops a gun that can never fire again, which draws the next weapon. */
  update(): void {
    if (!this.holdsRanged || this.ammo > 0 || this.reserveAmmo > 0) return;
    this.state.weapons.shift();
    this.announce();
  }

  private announce(): void {
    this.mob.emit("weapon_changed", this.held?.name ?? "");
  }
}

function carry({ name, params }: Definition<typeof Weapon>): CarriedWeapon {
  return { name, stats: params, loaded: params.magazineSize, reserve: params.reserveAmmo };
}
