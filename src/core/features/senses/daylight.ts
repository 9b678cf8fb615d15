import { float, type ParamValues } from "../../declaration/params";
import { Prop } from "../../services/prop";

const specs = { level: float(1, { min: 0, max: 1, help: "From 0 at night to 1 at noon." }) };

export class Daylight extends Prop {
  static override readonly specs = specs;
  static override help = "Tells mobs how light it is. With none in the scene, it is noon.";

  declare params: ParamValues<typeof specs>;
}
