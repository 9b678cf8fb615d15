import { Condition } from "../behavior/consideration";
import { percent, shortNumber } from "../declaration/label";
import { choice, float, metres, seconds, text } from "../declaration/params";
import { distance } from "../math/vec3";
import { ATTITUDES, TEMPERAMENTS } from "../mind/attitude";
import { MOOD_LIMIT } from "../mind/creature_mind";
import { RELATIONS } from "../mind/faction";
import { Fire } from "../props/fire";
import { lightAt } from "../senses/light";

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

export class AttitudeCondition extends Condition.with({
  attitude: choice(ATTITUDES, { help: "The attitude that passes." }),
  group: text("", { help: "Asks about the nearest member in sight. If empty, about the target." }),
}) {
  static override help = "Whether the mob has some attitude to its target, or to someone it sees.";

  static describe({ attitude, group }: AttitudeCondition["params"]): string {
    return `Attitude to ${group || "target"} is ${attitude}`;
  }

  override test(): boolean {
    const { mob, params } = this;
    const other =
      params.group === "" ? mob.target : mob.sight.nearestIn(params.group, mob.params.sightRange);
    if (other === null) return this.lacks("there is nobody to have an attitude to");
    const attitude = mob.regard.attitudeTo(other);
    this.note("its attitude to {0} is {1}", other.name, attitude);
    return attitude === params.attitude;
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
    const { target, regard } = this.mob;
    if (target === null) return this.lacks("it has no target");
    const relation = regard.relationTo(target);
    this.note("its relation to {0} is {1}", target.name, relation ?? "not set");
    return relation === this.params.relation;
  }
}

export class HeardSoundCondition extends Condition.with({
  minVolume: float(0, { min: 0, help: "How loud it must have been where the mob heard it." }),
  within: seconds(0, "How recent it must be. At 0, for as long as the mob would follow it."),
}) {
  static override help = "Whether the mob has a sound in mind.";

  static describe({ minVolume, within }: HeardSoundCondition["params"]): string {
    const loudness = minVolume > 0 ? ` of volume ${shortNumber(minVolume)}` : "";
    return `Heard a sound${loudness}${within > 0 ? ` within ${shortNumber(within)} s` : ""}`;
  }

  override test(): boolean {
    const { hearing, now } = this.mob;
    if (!hearing.hasSound) return this.lacks("it has heard nothing");
    const { volume, heardAt } = hearing.state;
    const { minVolume, within } = this.params;
    this.note("it heard a volume of {0}, {1} s ago", volume, now - heardAt);
    return volume >= minVolume && (within === 0 || now - heardAt <= within);
  }
}

export class ScentCondition extends Condition.with({
  minStrength: float(0, { min: 0, help: "How strong it must be, beyond what its nose needs." }),
}) {
  static override help = "Whether the mob smells a player or an NPC.";

  static describe({ minStrength }: ScentCondition["params"]): string {
    return `Smells someone${minStrength > 0 ? ` at ${shortNumber(minStrength)} or more` : ""}`;
  }

  override test(): boolean {
    const { strength } = this.mob.smell;
    if (strength === 0) return this.lacks("it smells nothing");
    this.note("the scent is {0}", strength);
    return strength >= this.params.minStrength;
  }
}

export class LightCondition extends Condition.with({
  atLeast: float(0.5, { min: 0, max: 1, help: "From 0 for darkness to 1 for noon." }),
  where: choice(["mob", "target"], { help: "Whose place is measured." }),
}) {
  static override help = "Whether the mob, or its target, stands in the light.";

  static describe({ atLeast, where }: LightCondition["params"]): string {
    return `Light on ${where} at least ${percent(atLeast)}`;
  }

  override test(): boolean {
    const { mob, params } = this;
    const subject = params.where === "mob" ? mob : mob.target;
    if (subject === null) return this.lacks("it has no target");
    const light = lightAt(mob.sim, subject.position);
    this.note("the light is {0}, against {1}", light, params.atLeast);
    return light >= params.atLeast;
  }
}

export class FireNearbyCondition extends Condition.with({
  radius: metres(3, "How near it must be."),
}) {
  static override help = "Whether a fire or a torch is burning close by.";

  static describe({ radius }: FireNearbyCondition["params"]): string {
    return `Fire within ${shortNumber(radius)} m`;
  }

  override test(): boolean {
    const { position, sim } = this.mob;
    const { radius } = this.params;
    const fires = sim.props.all(Fire);
    for (let i = 0; i < fires.length; i++) {
      const fire = fires[i];
      if (!fire.params.lit || distance(position, fire.position) > radius) continue;
      this.note("{0} is burning close by", fire.name);
      return true;
    }
    return this.lacks("no fire is within {0} m", radius);
  }
}
