import * as save from "../../base/schema";
import { sameValue, type Definition } from "../../declaration/definition";
import type { MobParams } from "../../kernel/agent";
import { Component, type Fact } from "../../kernel/component";
import { carry, savedWeapon, type CarriedWeapon } from "./carried_weapon";
import type { Weapon } from "./weapon";

/** The weapons that a mob carries. The first is in its hands. */
export class Inventory extends Component {
  static override section = "Body";
  /** @internal */
  static readonly saved = {
    inventory: save.group(
      save.inState({
        weapons: save.listOf(savedWeapon, 1000),
        grenades: save.count,
        wanted: save.text,
        drawnAt: save.moment,
      }),
    ),
  };

  /** @internal */
  static isNeededBy({ weapons, grenades }: MobParams): boolean {
    return weapons.length + grenades > 0;
  }

  override readonly state = {
    weapons: [] as CarriedWeapon[],
    grenades: 0,
    /** The name of the weapon that it would rather hold. */
    wanted: "",
    drawnAt: 0,
  };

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

  /** @internal Follows a change to the mob's `weapons` or `grenades`. It keeps what it was given or has picked up. */
  override configure(before: MobParams): void {
    const after = this.mob.params;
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

  /** @internal */
  override facts(): Fact[] {
    return this.held === null ? [] : [["weapon", this.held.name]];
  }

  /** @internal Drops a gun that can never fire again, which draws the next weapon. */
  override tick(): void {
    if (!this.holdsRanged || this.ammo > 0 || this.reserveAmmo > 0) return;
    if (!this.mob.params.dropsSpentWeapons) return;
    this.state.weapons.shift();
    this.announce();
  }

  private announce(): void {
    this.mob.emit("weapon_changed", this.held?.name ?? "");
  }
}
