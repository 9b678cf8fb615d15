import type { Compiler, Report } from "../../declaration/compile";
import { isKindOf } from "../../declaration/definition";
import type { Source } from "../../declaration/source";
import { Destructible } from "../../features/combat/props/destructible";
import { WeaponPickup } from "../../features/combat/props/pickups";
import type { Prop, PropType } from "../../services/prop";
import { measureBody } from "./measure_body";

/** A prop's parameters. It reports what is wrong with the node. */
export function readProp(node: Source, type: PropType, compiler: Compiler, report: Report): object {
  const { params } = compiler.compile(node, type, report);
  if (isKindOf(type, Destructible) && measureBody(node) === null) {
    report("it has no collision shape, so nothing can hit it. Add a CollisionShape3D child.");
  }
  if (isKindOf(type, WeaponPickup) && !node.get("weapon"))
    report("it has no weapon, so mobs ignore it. Set its weapon.");
  return params;
}

/** Makes a prop match its node. */
export function configureProp(prop: Prop, node: Source): void {
  Object.assign(prop, measureBody(node), { name: node.name });
  const type = prop.constructor as PropType;
  prop.configure(readProp(node, type, prop.sim.compiler, prop.report.bind(prop)));
}
