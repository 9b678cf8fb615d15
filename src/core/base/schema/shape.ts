import type { Entity } from "../entity";
import { BadValue, isRecord, own, under, type Json, type JsonRecord } from "./json";

/** A save that is being written. The kernel adds the simulation and the mob. */
export interface Saving {
  /** Those that the mob being written may be keeping notes on. */
  readonly acquaintances: readonly Entity[];
  /** Null for one that has left the scene. */
  keyOf(entity: Entity): string | null;
  /** How a save names an object that it cannot hold. Undefined if it cannot do that either. */
  referTo(value: object): Json | undefined;
  /** Names something that cannot be saved, in words that follow "without". */
  leaveOut(what: string): void;
}

/** A save that is being read. */
export interface Loading {
  /** Of the format that it was written in. */
  readonly version: number;
  /** What it has had to leave out, each in words that follow "loaded without". */
  readonly lost: Set<string>;
  find(key: string): Entity | null;
  /** What `referTo` named, or null. */
  resolve(reference: JsonRecord): object | null;
}

/** How one kind of value is saved. A whole save is checked before any of it is read. */
export interface Shape<Value = unknown> {
  write(value: Value, saving: Saving): Json;
  /** Throws a BadValue. It looks at nothing but the JSON. */
  check(json: Json): void;
  /** It may fill in `current` and return that. */
  read(json: Json, current: Value | undefined, loading: Loading): Value;
}

/** Where an entry of a save lives in an object. */
export interface Field<Holder = unknown> {
  readonly shape: Shape;
  /** The properties that lead to it. With none it is the object itself. Null if it is worked out. */
  readonly path: readonly string[] | null;
  /** Whether its keys stand among the object's own, and not under one of them. */
  readonly isInline?: boolean;
  /** Undefined leaves it out of the save. */
  get?(this: void, holder: Holder, saving: Saving): unknown;
  set?(this: void, holder: Holder, value: unknown, loading: Loading): void;
}

/** By the key in the save, which must never change. A bare shape is the field of the same name. */
export type Entries<Holder> = Readonly<Record<string, Shape | Field<Holder>>>;

export interface Rules<Holder> {
  /** The fields that are constants, scratch, or follow from others. A test wants each to be listed. */
  readonly unsaved?: readonly string[];
  /** The keys without which a save is refused. Any other that is missing leaves its field alone. */
  readonly required?: readonly string[];
  /** Makes one to be filled in, where there is none yet. */
  blank?(loading: Loading): Holder;
  /** Throws a BadValue for entries that contradict one another. */
  check?(json: JsonRecord): void;
  /** Runs after it is read, to bring its fields into line with each other and with the scene. */
  afterLoad?(holder: Holder, loading: Loading): void;
}

/** An entry whose field has another name than its key, or lies deeper: `at("body.leap", …)`. */
export function at(path: string, shape: Shape): Field {
  return { shape, path: path === "" ? [] : path.split(".") };
}

/** A field whose own keys are merged into those of its holder. With no path, it is the holder itself. */
export function inline(path: string, shape: Shape): Field {
  return { ...at(path, shape), isInline: true };
}

/** Entries that are fields of the object's `state`. */
export function inState(shapes: Readonly<Record<string, Shape>>): Record<string, Field> {
  return Object.fromEntries(
    Object.entries(shapes).map(([key, shape]) => [key, at(`state.${key}`, shape)]),
  );
}

/** An entry that holds further entries of the same object. */
export function group<Holder>(entries: Entries<Holder>, rules?: Rules<Holder>): Field<Holder> {
  return { shape: fields(entries, rules), path: [] };
}

/** An entry that is no one field. */
export function computed<Holder, Value>(
  shape: Shape<Value>,
  get: (holder: Holder, saving: Saving) => Value | undefined,
  set: (holder: Holder, value: Value, loading: Loading) => void,
): Field<Holder> {
  return { shape, path: null, get, set };
}

export function fields<Holder>(entries: Entries<Holder>, rules?: Rules<Holder>): Fields<Holder> {
  return new Fields(entries, rules ?? {});
}

/** An object, saved as some of its fields. Keys that it does not know are passed over. */
export class Fields<Holder> implements Shape<Holder> {
  readonly entries: readonly (Field<Holder> & { readonly key: string })[];

  constructor(
    entries: Entries<Holder>,
    readonly rules: Rules<Holder>,
  ) {
    // All have the same fields in the same order, which makes them far quicker to go through.
    this.entries = Object.entries(entries).map(([key, entry]) => {
      const field: Field<Holder> = "path" in entry ? entry : { shape: entry, path: [key] };
      const { shape, path, isInline = false, get, set } = field;
      return { key, shape, path, isInline, get, set };
    });
  }

  write(holder: Holder, saving: Saving): JsonRecord {
    const json: JsonRecord = {};
    for (let i = 0; i < this.entries.length; i++) {
      const entry = this.entries[i];
      const { key, path, shape } = entry;
      const value = path === null ? entry.get?.(holder, saving) : follow(holder, path, path.length);
      try {
        if (entry.isInline) Object.assign(json, shape.write(value, saving));
        else if (value !== undefined) json[key] = shape.write(value, saving);
      } catch (error) {
        throw under(key, error);
      }
    }
    return json;
  }

  check(json: Json): void {
    if (!isRecord(json)) throw new BadValue("must be an object");
    for (let i = 0; i < this.entries.length; i++) {
      const { key, shape, isInline } = this.entries[i];
      const item = isInline ? json : own(json, key);
      try {
        if (item !== undefined) shape.check(item);
        else if (this.rules.required?.includes(key)) throw new BadValue("is missing");
      } catch (error) {
        throw isInline ? error : under(key, error);
      }
    }
    this.rules.check?.(json);
  }

  read(json: Json, current: Holder | undefined, loading: Loading): Holder {
    const holder = current ?? this.rules.blank?.(loading) ?? ({} as Holder);
    for (let i = 0; i < this.entries.length; i++) {
      const entry = this.entries[i];
      const { path, shape } = entry;
      const item = entry.isInline ? json : own(json as JsonRecord, entry.key);
      if (item === undefined) continue;
      const before = path === null ? undefined : follow(holder, path, path.length);
      const value = shape.read(item, before, loading);
      if (path === null) entry.set?.(holder, value, loading);
      else if (!Object.is(value, before))
        Reflect.set(follow(holder, path, path.length - 1) as object, path[path.length - 1], value);
    }
    this.rules.afterLoad?.(holder, loading);
    return holder;
  }
}

function follow(holder: unknown, path: readonly string[], steps: number): unknown {
  for (let i = 0; i < steps; i++) holder = (holder as Record<string, unknown>)[path[i]];
  return holder;
}

export function optional<Value>(shape: Shape<Value>): Shape<Value | null> {
  return {
    write: (value, saving) => (value === null ? null : shape.write(value, saving)),
    check: (json) => (json === null ? undefined : shape.check(json)),
    read: (json, current, loading) =>
      json === null ? null : shape.read(json, current ?? undefined, loading),
  };
}

/** An array, refilled in place with new items. */
export function listOf<Item>(item: Shape<Item>, most = Infinity): Shape<Item[]> {
  const each = <From, To>(items: readonly From[], convert: (from: From) => To): To[] => {
    if (items.length > most) throw new BadValue(`must have at most ${most} items`);
    let index = 0;
    try {
      return items.map((from, place) => ((index = place), convert(from)));
    } catch (error) {
      throw under(index, error);
    }
  };
  return {
    write: (items, saving) => each(items, (value) => item.write(value, saving)),
    check(json) {
      if (!Array.isArray(json)) throw new BadValue("must be a list");
      each(json, (value) => item.check(value));
    },
    read(json, current = [], loading) {
      current.length = 0;
      for (const value of json as Json[]) current.push(item.read(value, undefined, loading));
      return current;
    },
  };
}

/** An object whose keys are names, such as ids. It is read by whoever knows what they name. */
export function tableOf(item: Pick<Shape, "check">): Shape<JsonRecord> {
  return {
    write: (table) => table,
    check(json) {
      if (!isRecord(json)) throw new BadValue("must be an object");
      for (const key of Object.keys(json)) {
        try {
          item.check(json[key]);
        } catch (error) {
          throw under(key, error);
        }
      }
    },
    read: (json) => json as JsonRecord,
  };
}

/** Of an object that may be of several classes, the entry for one. It is passed over for the rest. */
export function ifKind<Holder, Kind>(
  pick: (holder: Holder) => Kind | false,
  shape: Shape<Kind>,
): Field<Holder> {
  const unread: Shape = {
    write: (value, saving) => shape.write(value as Kind, saving),
    check: (json) => shape.check(json),
    read: (json) => json,
  };
  return computed(
    unread,
    (holder: Holder) => pick(holder) || undefined,
    (holder, json, loading) => {
      const value = pick(holder);
      if (value !== false) shape.read(json as Json, value, loading);
    },
  );
}
