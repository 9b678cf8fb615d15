import { define, type Definition } from "../../declaration/definition";
import { bool, float, text, type ParamValues } from "../../declaration/params";

const RANGE = { min: -200, max: 200 };

const specs = {
  group: text("", { help: "Players and NPCs in this group have the trait." }),
  animalsOnly: bool(false, { help: "Works only on minds that have is_animal on." }),
  angerChange: float(0, { ...RANGE, help: "Added to the anger felt toward them." }),
  ifAngerAtLeast: float(-200, { ...RANGE, help: "The anger changes only from this anger up." }),
  moraleChange: float(0, { ...RANGE, help: "Added to the morale felt toward them." }),
  ifAngerBelow: float(200, {
    ...RANGE,
    help: "The morale changes only if the changed anger is below this.",
  }),
};

/** The declaration of the TargetTrait resource. */
export class TargetTrait {
  static readonly specs = specs;
  static readonly help = "How being in a group changes what creatures feel toward a player or NPC.";
  declare readonly params: ParamValues<typeof specs>;
}

/** Every mind knows these, unless it lists a trait of its own for the same group. */
export const STOCK_TRAITS: readonly Definition<typeof TargetTrait>[] = [
  define(TargetTrait, { group: "terrifying", moraleChange: -10 }),
  define(TargetTrait, {
    group: "animal_empathy",
    animalsOnly: true,
    angerChange: -10,
    ifAngerAtLeast: 10,
    moraleChange: 5,
    ifAngerBelow: 10,
  }),
];
