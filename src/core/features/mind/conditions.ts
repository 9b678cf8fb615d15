import { shortNumber } from "../../declaration/label";
import { choice, float } from "../../declaration/params";
import { Condition } from "../../kernel/behavior/consideration";
import { TEMPERAMENTS } from "./attitude";
import { MOOD_LIMIT } from "./creature_mind";
import { RELATIONS } from "./faction";

const RANGE = { min: -MOOD_LIMIT, max: MOOD_LIMIT };

export class AngerCondition extends Condition.with({
  atLeast: float(10, { ...RANGE, help: "The least anger that passes." }),
}) {
  static override help = "Whether the mob is angry enough.";

  static describe({ atLeast }: AngerCondition["params"]): string {
    return `Anger at least ${shortNumber(atLeast)}`;
  }

  override test(): boolean {
    const { anger } = this.mob.mood;
    const { atLeast } = this.params;
    this.note(anger < atLeast ? "anger {0} < {1}" : "anger {0} ≥ {1}", anger, atLeast);
    return anger >= atLeast;
  }
}

export class MoraleCondition extends Condition.with({
  below: float(0, { ...RANGE, help: "A morale under this passes." }),
}) {
  static override help = "Whether the mob's morale is low.";

  static describe({ below }: MoraleCondition["params"]): string {
    return `Morale below ${shortNumber(below)}`;
  }

  override test(): boolean {
    const { morale } = this.mob.mood;
    const { below } = this.params;
    this.note(morale < below ? "morale {0} < {1}" : "morale {0} ≥ {1}", morale, below);
    return morale < below;
  }
}

export class TemperamentCondition extends Condition.with({
  temperament: choice(TEMPERAMENTS, { help: "The temperament that passes." }),
}) {
  static override help = "Whether the mob is wild, tame, docile or pacified.";

  static describe({ temperament }: TemperamentCondition["params"]): string {
    return `Is ${temperament}`;
  }

  override test(): boolean {
    this.note("it is {0}", this.mob.mood.temperament);
    return this.mob.mood.temperament === this.params.temperament;
  }
}

export class FactionRelationCondition extends Condition.with({
  relation: choice(RELATIONS, { help: "The relation that passes." }),
}) {
  static override help = "Whether the mob's faction has some relation to its target's.";

  static describe({ relation }: FactionRelationCondition["params"]): string {
    return `Target's faction is ${relation.replaceAll("_", " ")}`;
  }

  override test(): boolean {
    const { target, relations } = this.mob;
    if (target === null) return this.lacks("it has no target");
    const relation = relations.relationTo(target);
    this.note("its relation to {0} is {1}", target.name, relation ?? "not set");
    return relation === this.params.relation;
  }
}
