import type { ParamSpecs } from "../declaration/params";

/** The declaration of the WaterVolume node. Its water is its box shapes, which the host reads. */
export class WaterVolume {
  static readonly specs: ParamSpecs = {};
  static readonly help = "Water for mobs: each CollisionShape3D child with a BoxShape3D is filled.";
  static readonly needsBox = "it holds no water. Add a CollisionShape3D child with a BoxShape3D.";
}
