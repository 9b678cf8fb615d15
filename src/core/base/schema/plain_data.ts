import { Entity } from "../entity";
import { isFiniteVec3 } from "../math/vec3";
import { BadValue, isRecord, under, type Json, type JsonRecord } from "./json";
import { entity, isTagged } from "./references";
import type { Loading, Saving, Shape } from "./shape";

const DEEPEST = 32;

type State = Record<string, unknown>;

/**
 * A behaviour's state or a variable, whose shape is its author's affair. What JSON cannot say is written as
 * `{ "$": kind, "is": … }`. These recurse through loops, to spare QuickJS's stack.
 */
export const plainData: Shape = {
  write: (value, saving) => write(value, saving, 0),
  check: (json) => check(json, 0),
  read: (json, _, loading) => read(json, loading),
};

export const plainRecord: Shape<State> = {
  ...(plainData as Shape<State>),
  check(json) {
    if (fieldsOf(json) === null) throw new BadValue("must be an object");
    check(json, 0);
  },
};

function write(value: unknown, saving: Saving, depth: number): Json {
  if (depth > DEEPEST) throw new BadValue(`contains itself or nests over ${DEEPEST} deep`);
  if (value === null || value === undefined) return null;
  if (typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number")
    return Number.isFinite(value) ? value : { $: "number", is: String(value) };
  if (value instanceof Entity) return entity.write(value, saving);
  const isList = Array.isArray(value);
  if (!isList && !isRecord(value)) {
    const reference = saving.referTo(value);
    if (reference !== undefined) return reference;
    throw new BadValue(
      "is not plain data; keep only numbers, text, booleans, entities, arrays and plain objects in state",
    );
  }
  const written: [string | number, Json][] = [];
  for (const [key, item] of isList ? value.entries() : Object.entries(value)) {
    try {
      written.push([key, write(item, saving, depth + 1)]);
    } catch (error) {
      throw under(key, error);
    }
  }
  if (isList) return written.map(([, item]) => item);
  const record = Object.fromEntries(written);
  return Object.hasOwn(record, "$") ? { $: "record", is: record } : record;
}

/** Null unless it stands for a plain object. */
function fieldsOf(json: Json): JsonRecord | null {
  if (!isRecord(json)) return null;
  const inner = json.$ === "record" ? json.is : Object.hasOwn(json, "$") ? null : json;
  return isRecord(inner) ? inner : null;
}

function check(json: Json, depth: number): void {
  if (depth > DEEPEST) throw new BadValue(`nests over ${DEEPEST} deep`);
  if (typeof json !== "object" || json === null) return;
  const items = Array.isArray(json) ? json : fieldsOf(json);
  if (items === null) return checkTagged(json as JsonRecord);
  for (const [key, item] of Object.entries(items)) {
    try {
      check(item, depth + 1);
    } catch (error) {
      throw under(key, error);
    }
  }
}

function checkTagged(json: JsonRecord): void {
  if (json.$ === "entity" || json.$ === "gone") return entity.check(json);
  if (isTagged(json, "behavior")) return;
  const isNumber =
    json.$ === "number" && ["NaN", "Infinity", "-Infinity"].includes(json.is as string);
  if (!isNumber) throw new BadValue("is a value of an unknown kind");
}

function read(json: Json, loading: Loading): unknown {
  if (typeof json !== "object" || json === null) return json;
  const items = Array.isArray(json) ? json : fieldsOf(json);
  if (items === null) {
    const { $: kind, is } = json as JsonRecord;
    if (kind === "number") return Number(is);
    return kind === "behavior"
      ? loading.resolve(json as JsonRecord)
      : entity.read(json, undefined, loading);
  }
  const values: [string, unknown][] = [];
  for (const [key, item] of Object.entries(items)) values.push([key, read(item, loading)]);
  return Array.isArray(json) ? values.map(([, value]) => value) : Object.fromEntries(values);
}

/**
 * Gives a `state` its saved values. False, with nothing changed, if a field is of
 * another type than the code now expects.
 */
export function fillState(state: object, saved: State): boolean {
  if (!fits(state, saved, false)) return false;
  for (const key of Object.keys(saved)) if (key !== "__proto__") (state as State)[key] = saved[key];
  return true;
}

function fits(current: unknown, saved: unknown, isNested: boolean): boolean {
  if (current === null || current === undefined) return true;
  if (saved === null) return isNested;
  if (current instanceof Entity) return saved instanceof Entity;
  if (isFiniteVec3(current) && isNested) return isFiniteVec3(saved);
  if (isRecord(current)) {
    if (!isRecord(saved)) return false;
    for (const key of Object.keys(current))
      if (Object.hasOwn(saved, key) && !fits(current[key], saved[key], true)) return false;
    return true;
  }
  if (Number.isNaN(saved)) return Number.isNaN(current);
  return typeof current === "object"
    ? saved instanceof current.constructor
    : typeof current === typeof saved;
}
