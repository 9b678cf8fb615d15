import { bool, int, metres, type ParamValues } from "../../declaration/params";
import { Prop } from "../../services/prop";

const specs = {
  lit: bool(true, { help: "Whether it is burning." }),
  strength: int(1, { min: 1, max: 3, help: "From 1 for a small fire to 3 for a raging one." }),
  isTorch: bool(false, { help: "A torch in someone's hand, which alarms far more than a fire." }),
  lightRadius: metres(6, "How far it lights things up for mobs to see."),
};

export class Fire extends Prop {
  static override readonly specs = specs;
  static override help =
    "A fire or a torch, which creatures react to and see by. It does no damage.";
  declare params: ParamValues<typeof specs>;
}
