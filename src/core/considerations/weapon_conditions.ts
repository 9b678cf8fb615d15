import { Condition } from "../behavior/consideration";
import { Weapon } from "../combat/weapon";
import { bool, choice, int, list, metres } from "../declaration/params";
import { distance } from "../math/vec3";
import { WeaponPickup } from "../props/weapon_pickup";

export class EmptyHandCondition extends Condition {
  static override help = "Whether the mob holds no weapon.";

  override test(): boolean {
    const { held } = this.mob.inventory;
    this.note("it holds {0}", held?.name ?? "nothing");
    return held === null;
  }
}

export class AmmoCountCondition extends Condition.with({
  comparison: choice(["above", "below"], {
    help: "Which side of the amount passes. The amount itself does not.",
  }),
  amount: int(0, { min: 0, help: "A number of rounds." }),
  includeReserve: bool(false, { help: "Counts the spare rounds as well as those in the weapon." }),
}) {
  static override help = "Whether the held weapon has more, or fewer, rounds than an amount.";

  override test(): boolean {
    const { inventory } = this.mob;
    const { comparison, amount, includeReserve } = this.params;
    const rounds = inventory.ammo + (includeReserve ? inventory.reserveAmmo : 0);
    this.note("it has {0} rounds", rounds);
    return comparison === "above" ? rounds > amount : rounds < amount;
  }
}

export class WeaponTypeCondition extends Condition.with({
  type: choice(["melee", "ranged"], { help: "The kind of weapon that passes." }),
  fistsAreMelee: bool(false, { help: "Counts empty hands as a melee weapon." }),
}) {
  static override help = "Whether the held weapon is melee, or ranged.";

  override test(): boolean {
    const { held } = this.mob.inventory;
    this.note("it holds {0}", held?.name ?? "nothing");
    return (held?.stats.type ?? (this.params.fistsAreMelee ? "melee" : null)) === this.params.type;
  }
}

export class ItemToPickCondition extends Condition.with({
  priorities: list(() => Weapon, {
    help: "Weapons from best to worst, matched by name. Of equals, the nearest wins.",
  }),
  onlyListed: bool(false, {
    help: "Leaves weapons that are not in the list, rather than ranking them last.",
  }),
  searchRadius: metres(15, "How far it looks."),
}) {
  static override help =
    "Whether a weapon is free to be picked up. It reserves the best for its action.";

  private found: WeaponPickup | null = null;

  override test(): boolean {
    const { mob, params } = this;
    // Once on its way, it keeps to what it reserved.
    if (this.guards?.running && mob.claim.thing?.alive) return true;
    this.found = null;
    let best = Infinity;
    for (const pickup of mob.sim.props.all(WeaponPickup)) {
      const cost =
        this.rankOf(pickup) * (params.searchRadius + 1) + distance(mob.position, pickup.position);
      if (cost >= best || !pickup.isAvailableTo(mob, params.searchRadius)) continue;
      best = cost;
      this.found = pickup;
    }
    if (this.found === null)
      return this.lacks("no weapon is free within {0} m", params.searchRadius);
    this.note("{0} is free", this.found.name);
    return true;
  }

  override commit(): void {
    if (this.found !== null) this.mob.claim.take(this.found.position, this.found);
  }

  private rankOf({ params: { weapon } }: WeaponPickup): number {
    const { priorities, onlyListed } = this.params;
    const rank = priorities.findIndex(({ name }) => name === weapon?.name);
    return rank >= 0 ? rank : onlyListed ? Infinity : priorities.length;
  }
}
