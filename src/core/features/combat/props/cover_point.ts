import { Prop } from "../../../services/prop";

export class CoverPoint extends Prop {
  static override help = "A place to hide. Mobs prefer it to cover that they find by themselves.";
}
