import { sameValue, type Definition } from "../declaration/definition";
import type { Agent } from "../runtime/agent";
import type { MobParams } from "../runtime/mob_specs";
import { respond } from "../utility/response_curve";
import type { Weapon, WeaponStats } from "./weapon";

const CURVE_STEPS = 16;

/** A weapon by value, so that a save needs no file to bring it back. */
export interface CarriedWeapon {
  readonly name: string;
  readonly stats: WeaponStats;
  /** Its range curve, at even steps from point-blank to its full range. */
  readonly suits: readonly number[];
  loaded: number;
  reserve: number;
}

/** The weapons that a mob carries. The first is in its hands. */
export class Inventory {
  readonly state = {
    weapons: [] as CarriedWeapon[],
    grenades: 0,
    /** The name of the weapon that it would rather hold. */
    wanted: "",
    drawnAt: 0,
  };

  constructor(private readonly mob: Agent) {}

  get held(): CarriedWeapon | null {
    return this.state.weapons.length > 0 ? this.state.weapons[0] : null;
  }

  get holdsRanged(): boolean {
    return this.held?.stats.type === "ranged";
  }

  /** How far the held gun reaches. 0 with none. */
  get gunRange(): number {
    return this.held?.stats.type === "ranged" ? this.held.stats.range : 0;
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

  get isDrawing(): boolean {
    return !this.mob.clock.reached(this.state.drawnAt);
  }

  /** Of its emptiest gun, the share that is left of the rounds that it came with. */
  get lowestAmmoShare(): number {
    const { weapons } = this.state;
    let lowest = 1;
    for (let i = 0; i < weapons.length; i++) {
      const { stats, loaded, reserve } = weapons[i];
      if (stats.type === "ranged")
        lowest = Math.min(lowest, (loaded + reserve) / (stats.magazineSize + stats.reserveAmmo));
    }
    return lowest;
  }

  /** Changes to a weapon that it carries, which cannot be used for its `drawTime`. */
  draw(name: string): void {
    const { weapons } = this.state;
    const index = weapons.findIndex((weapon) => weapon.name === name);
    if (index <= 0) return;
    weapons.unshift(...weapons.splice(index, 1));
    this.state.drawnAt = this.mob.now + weapons[0].stats.drawTime;
    this.announce();
  }

  resupply(magazines: number, grenades: number): void {
    const { state } = this;
    state.grenades = Math.max(
      state.grenades,
      Math.min(state.grenades + grenades, this.mob.params.grenades),
    );
    for (const weapon of state.weapons) {
      const { magazineSize, reserveAmmo } = weapon.stats;
      weapon.reserve = Math.min(
        weapon.reserve + magazines * magazineSize,
        reserveAmmo + magazineSize - weapon.loaded,
      );
    }
  }

  /** Takes a weapon and draws it. */
  add(weapon: Definition<typeof Weapon>): void {
    this.state.weapons.unshift(carry(weapon));
    this.announce();
  }

  /** Follows a change to the mob's `weapons` or `grenades`. It keeps what it was given or has picked up. */
  restock(before: MobParams, after: MobParams): void {
    if (before.grenades !== after.grenades) this.state.grenades = after.grenades;
    if (sameValue(before.weapons, after.weapons)) return;
    const acquired = this.state.weapons.filter(
      ({ name }) => ![...before.weapons, ...after.weapons].some((own) => own.name === name),
    );
    this.state.weapons = [...acquired, ...after.weapons.map(carry)];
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
    if (!this.mob.params.dropsSpentWeapons) return;
    this.state.weapons.shift();
    this.announce();
  }

  private announce(): void {
    this.mob.emit("weapon_changed", this.held?.name ?? "");
  }
}

export function hasRounds({ stats, loaded, reserve }: CarriedWeapon): boolean {
  return stats.type === "melee" || loaded + reserve > 0;
}

function carry({
  name,
  params: { rangeCurve, ...stats },
}: Definition<typeof Weapon>): CarriedWeapon {
  const suits =
    rangeCurve === null
      ? [0.5]
      : Array.from({ length: CURVE_STEPS + 1 }, (_, step) =>
          respond(rangeCurve.params, step / CURVE_STEPS),
        );
  return { name, stats, suits, loaded: stats.magazineSize, reserve: stats.reserveAmmo };
}
