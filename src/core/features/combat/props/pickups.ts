import { distance } from "../../../base/math/vec3";
import { float, int, resource, type ParamValues } from "../../../declaration/params";
import { signal } from "../../../declaration/signals";
import type { Agent } from "../../../kernel/agent";
import { Prop } from "../../../services/prop";
import { Claims } from "../claims";
import { Weapon } from "../weapon";

/** Something lying about. The first mob to go for it reserves it. */
export class Pickup extends Prop {
  static override readonly signals = {
    picked_up: signal("A mob has taken it, and it is about to be freed.", { mob: "entity" }),
  };

  /** Whether it is there to be had, within `radius`, and `mob` has a use for it and can get to it. */
  isAvailableTo(mob: Agent, radius: number): boolean {
    return (
      this.alive &&
      !this.paused &&
      !this.remote &&
      this.isUsefulTo(mob) &&
      distance(mob.position, this.position) <= radius &&
      !Claims.isTaken(mob, this) &&
      mob.moveControl.canGetTo(this.position)
    );
  }

  giveTo(mob: Agent): void {
    this.vanish("picked_up", mob);
  }

  protected isUsefulTo(_mob: Agent): boolean {
    return true;
  }
}

const weaponSpecs = {
  weapon: resource(() => Weapon, { help: "What a mob gets by picking it up." }),
};

export class WeaponPickup extends Pickup {
  static override readonly specs = weaponSpecs;
  static override help = "A weapon lying about. The first mob to go for it reserves it.";
  declare params: ParamValues<typeof weaponSpecs>;

  override giveTo(mob: Agent): void {
    if (this.params.weapon !== null) mob.inventory.add(this.params.weapon);
    super.giveTo(mob);
  }

  protected override isUsefulTo(): boolean {
    return this.params.weapon !== null;
  }
}

const healthSpecs = { amount: float(25, { min: 0, help: "The health that it gives back." }) };

export class HealthPickup extends Pickup {
  static override readonly specs = healthSpecs;
  static override help = "Heals the mob that picks it up.";
  declare params: ParamValues<typeof healthSpecs>;

  override giveTo(mob: Agent): void {
    mob.heal(this.params.amount);
    super.giveTo(mob);
  }

  protected override isUsefulTo({ health }: Agent): boolean {
    return health.isHealable;
  }
}

const ammoSpecs = {
  magazines: int(2, {
    min: 0,
    help: "How many magazines it gives for each gun, up to what that came with.",
  }),
  grenades: int(1, {
    min: 0,
    help: "How many grenades it gives, up to what the mob started with.",
  }),
};

export class AmmoPickup extends Pickup {
  static override readonly specs = ammoSpecs;
  static override help = "Tops up the guns and grenades of the mob that picks it up.";
  declare params: ParamValues<typeof ammoSpecs>;

  override giveTo(mob: Agent): void {
    mob.inventory.resupply(this.params.magazines, this.params.grenades);
    super.giveTo(mob);
  }

  protected override isUsefulTo({ inventory }: Agent): boolean {
    return inventory.lowestAmmoShare < 1;
  }
}
