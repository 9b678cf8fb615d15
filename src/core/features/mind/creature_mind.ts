import {
  bool,
  choice,
  float,
  inGroup,
  list,
  metres,
  type ParamValues,
} from "../../declaration/params";
import { TEMPERAMENTS } from "./attitude";
import { MoodTrigger } from "./mood_trigger";
import { TargetTrait } from "./target_trait";

export const MOOD_LIMIT = 100;
const RANGE = { min: -MOOD_LIMIT, max: MOOD_LIMIT };

const specs = {
  anger: float(0, {
    ...RANGE,
    help: "Where its anger starts and drifts back to. It attacks at 10.",
  }),
  morale: float(0, {
    ...RANGE,
    help: "Where its morale starts and drifts back to. It flees below 0.",
  }),
  temperament: choice(TEMPERAMENTS, {
    help: "Tame fights for the player, docile does nothing, and pacified only follows the player.",
  }),
  isAnimal: bool(false, { help: "Whether traits such as animal empathy work on it." }),
  ...inGroup("Senses", {
    darkSightRange: metres(
      4,
      "How far it sees what is unlit. Light extends this to its sight_range.",
    ),
    hearing: choice(["normal", "good", "none"], {
      help: "Good hearing doubles each sound's volume, and follows it six times as long.",
    }),
    smell: choice(["none", "normal", "keen"], {
      help: "A normal nose tracks a scent of 10, and a keen one a scent of 1.",
    }),
  }),
  ...inGroup("Triggers", {
    angerTriggers: list(() => MoodTrigger, { help: "What raises its anger." }),
    fearTriggers: list(() => MoodTrigger, { help: "What lowers its morale." }),
    placateTriggers: list(() => MoodTrigger, { help: "What lowers its anger." }),
    traits: list(() => TargetTrait, {
      help: "Traits that it reacts to, besides terrifying and animal_empathy.",
    }),
  }),
};

export type MindParams = ParamValues<typeof specs>;

/** The declaration of the CreatureMind resource. */
export class CreatureMind {
  static readonly specs = specs;
  static readonly help = "Senses, anger and morale, for whichever brain the mob has.";
  declare readonly params: MindParams;
}
