import { Weapon } from "../combat/weapon";
import { resource, type ParamValues } from "../declaration/params";
import { distance } from "../math/vec3";
import type { Agent } from "../runtime/agent";
import { Prop } from "./prop";

const specs = { weapon: resource(() => Weapon, { help: "What a mob gets by picking it up." }) };

export class WeaponPickup extends Prop {
  static override readonly specs = specs;
  static override help = "A weapon lying about. The first mob to go for it reserves it.";
  static override readonly signals = { picked_up: ["mob"] };

  declare params: ParamValues<typeof specs>;

  /** Whether it is there to be had, within `radius`, and `mob` can get to it. */
  isAvailableTo(mob: Agent, radius: number): boolean {
    return (
      this.alive &&
      this.params.weapon !== null &&
      distance(mob.position, this.position) <= radius &&
      !mob.claim.isTaken(this) &&
      mob.moveControl.canGetTo(this.position)
    );
  }

  giveTo(mob: Agent): void {
    if (this.params.weapon !== null) mob.inventory.add(this.params.weapon);
    this.vanish("picked_up", mob);
  }
}
