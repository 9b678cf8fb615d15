import type { ParamSpecs } from "../../declaration/params";
import { signal } from "../../declaration/signals";

/** The declaration of the WorldSaver node. */
export class WorldSaver {
  static readonly specs: ParamSpecs = {};
  static readonly help = "Saves and loads every mob, prop and horde. Add one to the level's scene.";
  static readonly signals = {
    spawned: signal("A load has added this node, and is about to give it its state.", {
      node: "node",
    }),
    loaded: signal("A load has restored everything."),
  };
}
