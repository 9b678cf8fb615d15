import { Entity } from "../entity";
import { BadValue, isRecord, put, under, type Json, type JsonRecord } from "./json";
import { entity, isTagged } from "./references";
import type { Loading, Saving, Shape } from "./shape";

const DEEPEST = 32;

type State = Record<string, unknown>;

/** The values that JSON cannot say, by the kind and the text that stand for them. */
const UNSAYABLE: readonly (readonly [kind: string, text: string, value: unknown])[] = [
  ["number", "NaN", NaN],
  ["number", "Infinity", Infinity],
  ["number", "-Infinity", -Infinity],
  ["number", "-0", -0],
  ["undefined", "", undefined],
];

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

/** As `plainRecord` writes it, less each field that is not plain data. That is named as `owner`'s. */
export function writeState(state: object, owner: string, saving: Saving): JsonRecord {
  const written: JsonRecord = {};
  for (const key of Object.keys(state)) {
    try {
      put(written, key, write((state as State)[key], saving, 1));
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      saving.leaveOut(
        `${owner}.${[key, ...error.path.slice(0, 3)].join(".")}, which ${error.message}`,
      );
    }
  }
  return escaped(written);
}

/** Wraps a value in a host's own form, which only that host reads. */
export function hostValue(json: Json): JsonRecord {
  return { $: "host", is: json };
}

/** An object with these entries, in a form that is not taken for another kind of value. */
export function recordOf(entries: readonly [string | number, Json][]): JsonRecord {
  return escaped(Object.fromEntries(entries));
}

function escaped(record: JsonRecord): JsonRecord {
  return Object.hasOwn(record, "$") ? { $: "record", is: record } : record;
}

/** Null unless it stands for a plain object. */
export function fieldsOf(json: Json): JsonRecord | null {
  if (!isRecord(json)) return null;
  const inner = json.$ === "record" ? json.is : Object.hasOwn(json, "$") ? null : json;
  return isRecord(inner) ? inner : null;
}

function write(value: unknown, saving: Saving, depth: number): Json {
  if (depth > DEEPEST) throw new BadValue(`contains itself or nests over ${DEEPEST} deep`);
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (Number.isFinite(value) && !Object.is(value, -0)) return value as number;
  if (typeof value === "bigint") return { $: "bigint", is: String(value) };
  if (typeof value !== "object") {
    const [kind, text] = UNSAYABLE.find((row) => Object.is(row[2], value)) ?? refuse();
    return { $: kind, is: text };
  }
  if (value instanceof Entity) return entity.write(value, saving);
  if (value instanceof Map || value instanceof Set)
    return { $: value instanceof Map ? "map" : "set", is: write([...value], saving, depth + 1) };
  if (Array.isArray(value)) {
    const items: Json[] = [];
    for (let i = 0; i < value.length; i++) {
      try {
        items.push(write(value[i], saving, depth + 1));
      } catch (error) {
        throw under(i, error);
      }
    }
    return items;
  }
  if (!isRecord(value)) return saving.referTo(value) ?? refuse();
  const record: JsonRecord = {};
  for (const key of Object.keys(value)) {
    try {
      put(record, key, write(value[key], saving, depth + 1));
    } catch (error) {
      throw under(key, error);
    }
  }
  return escaped(record);
}

function refuse(): never {
  throw new BadValue("is not plain data, a Map, a Set or an entity");
}

function check(json: Json, depth: number): void {
  if (depth > DEEPEST) throw new BadValue(`nests over ${DEEPEST} deep`);
  if (typeof json !== "object" || json === null) return;
  const items = Array.isArray(json) ? json : fieldsOf(json);
  if (items === null) return checkTagged(json as JsonRecord, depth);
  for (const [key, item] of Object.entries(items)) {
    try {
      check(item, depth + 1);
    } catch (error) {
      throw under(key, error);
    }
  }
}

function checkTagged(json: JsonRecord, depth: number): void {
  const { $: kind, is } = json;
  if (kind === "entity" || kind === "gone") return entity.check(json);
  const isPair = (item: Json): boolean => Array.isArray(item) && item.length === 2;
  if (Array.isArray(is) && (kind === "set" || (kind === "map" && is.every(isPair))))
    return check(is, depth + 1);
  const isKnown =
    (kind === "host" && is !== undefined) ||
    isTagged(json, "behavior") ||
    (kind === "bigint" && typeof is === "string" && /^-?\d{1,1000}$/.test(is)) ||
    UNSAYABLE.some((row) => row[0] === kind && row[1] === is);
  if (!isKnown) throw new BadValue("is a value of an unknown kind");
}

function read(json: Json, loading: Loading): unknown {
  if (typeof json !== "object" || json === null) return json;
  if (Array.isArray(json)) {
    const items: unknown[] = [];
    for (const item of json) items.push(read(item, loading));
    return items;
  }
  const fields = fieldsOf(json);
  if (fields === null) return readTagged(json, loading);
  const record: State = {};
  for (const key of Object.keys(fields)) put(record, key, read(fields[key], loading));
  return record;
}

function readTagged(json: JsonRecord, loading: Loading): unknown {
  const { $: kind, is } = json;
  switch (kind) {
    case "entity":
    case "gone":
      return entity.read(json, undefined, loading);
    case "behavior":
      return loading.resolve(json);
    case "map":
      return new Map(read(is, loading) as [unknown, unknown][]);
    case "set":
      return new Set(read(is, loading) as unknown[]);
    case "bigint":
      return BigInt(is as string);
    default:
      return UNSAYABLE.find((row) => row[0] === kind && row[1] === is)?.[2];
  }
}
