// A component that is as new is left out of a save, just as one that the mob has never used.
import * as save from "../../base/schema";
import { fillState } from "../../base/schema/fill_state";
import { own, type Json, type JsonRecord } from "../../base/schema/json";
import type { Entries, Fields, Loading, Saving } from "../../base/schema/shape";
import { sameValue } from "../../declaration/definition";
import { Agent, mobFields } from "../../kernel/agent";
import type { Component, ComponentType } from "../../kernel/component";
import { stockComponents, typeOf } from "../../kernel/components";
import { SaveContext } from "../../kernel/save_context";
import { tabulate } from "./behavior_save";

/** Where the components that declare no shape keep their `state`, by key. */
const STATES = "components";

const shapes = new Map<ComponentType, Fields<Component>>();
const blanks = new Map<ComponentType, JsonRecord>();
const statesShape = save.fields({ [STATES]: save.tableOf(save.plainRecord) });

export function writeComponents(mob: Agent, saving: Saving): JsonRecord {
  const json: JsonRecord = {};
  const states = { ...mob.components.pending };
  for (const component of mob.components.all) {
    const type = typeOf(component);
    if (type.saved === undefined) {
      if (component.state !== undefined)
        states[type.key] = component.state as Record<string, unknown>;
      continue;
    }
    const own = shapeOf(type).write(component, saving);
    if (mobFields.has(type.key) || !sameValue(own, blankOf(type, saving))) Object.assign(json, own);
  }
  const keys = Object.keys(states).sort();
  if (keys.length === 0) return json;
  const table = new Map(keys.map((key) => [key, states[key]]));
  return {
    ...json,
    [STATES]: tabulate(table, (state, key) => save.writeState(state, `${key}.state`, saving)),
  };
}

export function checkComponents(json: Json): void {
  for (const type of stockComponents) shapeOf(type).check(json);
  statesShape.check(json);
}

/** `lose` is told the key of a state that its component no longer takes. */
export function readComponents(
  mob: Agent,
  json: JsonRecord,
  loading: Loading,
  lose: (key: string) => void,
): void {
  for (const type of stockComponents) {
    const { entries } = shapeOf(type);
    const isSaved = entries.some(({ key }) => Object.hasOwn(json, key));
    const component = isSaved ? mob.use(type) : mob.find(type);
    if (component === null || entries.length === 0 || (!isSaved && mobFields.has(type.key)))
      continue;
    shapeOf(type).read(
      isSaved ? json : blankOf(type, new SaveContext(mob.sim)),
      component,
      loading,
    );
  }
  readStates(mob, (own(json, STATES) ?? {}) as JsonRecord, loading, lose);
}

function readStates(
  mob: Agent,
  table: JsonRecord,
  loading: Loading,
  lose: (key: string) => void,
): void {
  const states = new Map(
    Object.entries(table).map(([key, json]) => [
      key,
      save.plainRecord.read(json, undefined, loading),
    ]),
  );
  for (const type of stockComponents) if (states.has(type.key)) mob.use(type);
  for (const component of mob.components.all) {
    const [type, state] = [typeOf(component), component.state];
    if (type.saved !== undefined || state === undefined) continue;
    Object.assign(state, new type(mob).state);
    if (!fillState(component, states.get(type.key) ?? {})) lose(type.key);
    states.delete(type.key);
  }
  mob.components.pending = states.size === 0 ? null : Object.fromEntries(states);
}

function shapeOf(type: ComponentType): Fields<Component> {
  const shape = shapes.get(type) ?? save.fields((type.saved ?? {}) as Entries<Component>);
  shapes.set(type, shape);
  return shape;
}

function blankOf(type: ComponentType, { sim }: Saving): JsonRecord {
  const blank =
    blanks.get(type) ?? shapeOf(type).write(new type(new Agent(sim, 0)), new SaveContext(sim));
  blanks.set(type, blank);
  return blank;
}
