import { UtilityInput } from "../../deciders/utility/utility_input";

export class AngerInput extends UtilityInput {
  static override help = "The mob's anger, from -100 to 100.";

  override read(): number {
    return this.mob.mood.anger;
  }
}

export class MoraleInput extends UtilityInput {
  static override help = "The mob's morale, from -100 to 100.";

  override read(): number {
    return this.mob.mood.morale;
  }
}
