import type { ParamSpecs } from "../declaration/params";

/** The declaration of the WorldSaver node. */
export class WorldSaver {
  static readonly specs: ParamSpecs = {};
  static readonly help = "Saves and loads every mob, prop and horde. Add one to the level's scene.";
  static readonly signals = { spawned: ["node"], loaded: [] };
}
