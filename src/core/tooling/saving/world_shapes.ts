import * as save from "../../base/schema";
import type { Json } from "../../base/schema/json";
import type { Entries, Fields, Shape } from "../../base/schema/shape";
import { isKindOf, namedTypes } from "../../declaration/definition";
import type { Agent } from "../../kernel/agent";
import { Simulation, systemTypes } from "../../kernel/simulation";
import { Detail } from "../../services/detail/detail";
import { Prop, type PropType } from "../../services/prop";

/** What a mob's save leaves out, as it means something only among the other mobs. */
export const mobInCrowd = save.fields<Agent>({
  serial: save.whole(0, 2 ** 40),
  detail: Detail.savedInCrowd,
});

/** The simulation and its systems. It is read after the mobs and props. */
export function sharedShape(): Shape<Simulation> {
  const systems = [...systemTypes].flatMap(([name, { saved }]) =>
    saved ? [[name, saved] as const] : [],
  );
  return save.fields<Simulation>({
    own: save.inline("", Simulation.saved),
    ...Object.fromEntries(systems),
  });
}

export function shapeOf(prop: Prop): Fields<Prop> {
  return shapeOfType(prop.constructor as PropType);
}

export function checkProp(json: Json): void {
  for (const type of namedTypes()) if (isKindOf(type, Prop)) shapeOfType(type).check(json);
}

const propShapes = new Map<PropType, Fields<Prop>>();

function shapeOfType(type: PropType): Fields<Prop> {
  const shape =
    propShapes.get(type) ?? save.fields(type.saved as Entries<Prop>, { unsaved: Prop.unsaved });
  propShapes.set(type, shape);
  return shape;
}
