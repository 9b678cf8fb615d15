import { bool, choice, int } from "../../../declaration/params";
import { Condition } from "../../../kernel/behavior/consideration";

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

  static describe({ comparison, amount, includeReserve }: AmmoCountCondition["params"]): string {
    return `${includeReserve ? "Total ammo" : "Ammo"} ${comparison} ${amount}`;
  }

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

  static describe({ type, fistsAreMelee }: WeaponTypeCondition["params"]): string {
    return `Holds a ${type} weapon${fistsAreMelee && type === "melee" ? " or none" : ""}`;
  }

  override test(): boolean {
    const { held } = this.mob.inventory;
    this.note("it holds {0}", held?.name ?? "nothing");
    return (held?.stats.type ?? (this.params.fistsAreMelee ? "melee" : null)) === this.params.type;
  }
}
