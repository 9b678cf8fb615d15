import type { ParamSpecs } from "../declaration/params";

/** The declaration of the MobDebugger node. */
export class MobDebugger {
  static readonly specs: ParamSpecs = {};
  static readonly help = "Shows what mobs think and sense, over the running game.";
}
