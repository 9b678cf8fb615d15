import { Behavior } from "../behavior/behavior";
import { Lifecycle } from "../behavior/lifecycle";
import type { Agent } from "../runtime/agent";
import { Entity } from "../runtime/entity";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export class SaveError extends Error {}

const DEEPEST = 32;
const SELF = ".";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype
  );
}

/** Converts state to JSON and back. What JSON cannot say is written as `{ "$": kind, "is": … }`. */
export class Codec {
  /** Nodes that a save names and the scene does not have. */
  readonly missing = new Set<string>();

  /** The behaviours that own a request in the save. */
  readonly owners = new Set<Lifecycle>();

  constructor(
    private readonly mob: Agent,
    readonly behaviors: ReadonlyMap<string, Lifecycle>,
  ) {}

  encode(value: unknown, path: string, depth = 0): Json {
    if (depth > DEEPEST)
      throw new SaveError(`${path} contains itself or nests over ${DEEPEST} deep`);
    if (value === null || value === undefined) return null;
    if (typeof value === "string" || typeof value === "boolean") return value;
    if (typeof value === "number") {
      return Number.isFinite(value) ? value : { $: "number", is: String(value) };
    }
    if (value instanceof Entity) {
      const key = value === this.mob ? SELF : value.present && this.mob.sim.world.keyOf(value);
      return typeof key === "string" ? { $: "entity", is: key } : null;
    }
    if (value instanceof Lifecycle) return { $: "behavior", is: value.id };
    if (Array.isArray(value)) {
      return value.map((item, index) => this.encode(item, `${path}[${index}]`, depth + 1));
    }
    if (!isRecord(value)) {
      throw new SaveError(
        `${path} is not plain data; keep only numbers, text, booleans, entities, arrays and ` +
          "plain objects in state",
      );
    }
    const record = mapValues(value, (item, key) => this.encode(item, `${path}.${key}`, depth + 1));
    return Object.hasOwn(record, "$") ? { $: "record", is: record } : record;
  }

  decode(json: unknown, depth = 0): unknown {
    if (depth > DEEPEST + 4) throw new SaveError(`it nests over ${DEEPEST} deep`);
    if (Array.isArray(json)) return json.map((item) => this.decode(item, depth + 1));
    if (!isRecord(json)) return json;
    const fields = json.$ === "record" ? json.is : Object.hasOwn(json, "$") ? null : json;
    if (isRecord(fields)) return mapValues(fields, (item) => this.decode(item, depth + 1));
    if (typeof json.is === "string") {
      if (json.$ === "number" && /^(NaN|-?Infinity)$/.test(json.is)) return Number(json.is);
      if (json.$ === "behavior") return this.findOwner(json.is);
      if (json.$ === "entity") return this.findEntity(json.is);
    }
    throw new SaveError("it holds a value of an unknown kind");
  }

  /** One that no longer exists gets a stand-in, so that its requests can be withdrawn. */
  private findOwner(id: string): Lifecycle {
    const owner = this.behaviors.get(id) ?? new Behavior(this.mob).life;
    this.owners.add(owner);
    return owner;
  }

  private findEntity(key: string): Entity | null {
    const entity = key === SELF ? this.mob : this.mob.sim.world.entityAt(key);
    if (entity === null) this.missing.add(key);
    return entity;
  }
}

function mapValues<Result>(
  record: Record<string, unknown>,
  convert: (value: unknown, key: string) => Result,
): Record<string, Result> {
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key, convert(value, key)]),
  );
}
