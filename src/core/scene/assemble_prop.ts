import type { Source } from "../declaration/source";
import { Destructible } from "../props/destructible";
import { WeaponPickup } from "../props/pickups";
import type { Prop, PropType } from "../props/prop";
import { measureBody } from "./measure_body";

/** Makes a prop match its node, and reports what is wrong with it. */
export function configureProp(prop: Prop, node: Source): void {
  const report = prop.report.bind(prop);
  const size = measureBody(node);
  Object.assign(prop, size, { name: node.name });
  prop.configure(prop.sim.compiler.compile(node, prop.constructor as PropType, report).params);
  if (prop instanceof Destructible && size === null) {
    report("it has no collision shape, so nothing can hit it. Add a CollisionShape3D child.");
  }
  if (prop instanceof WeaponPickup && !node.get("weapon"))
    report("it has no weapon, so mobs ignore it. Set its weapon.");
}
