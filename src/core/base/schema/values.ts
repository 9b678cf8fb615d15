import { clamp } from "../math/scalar";
import { set, vec3, type Vec3 } from "../math/vec3";
import { BadValue, isRecord, under, type Json, type JsonRecord } from "./json";
import type { Shape } from "./shape";

// A number out of its range is brought into it and not refused, as a game can get there: a mob may fall for hours.

/** In metres. */
export const FURTHEST = 1e6;
const LATEST = 1e12;

function isNumber(value: unknown): boolean {
  return typeof value === "number" && !Number.isNaN(value);
}

export function number(min: number, max: number): Shape<number> {
  const check = (value: unknown): void => {
    if (!isNumber(value)) throw new BadValue("must be a number");
  };
  return {
    write: (value) => (check(value), clamp(value, min, max)),
    check,
    read: (json) => clamp(json as number, min, max),
  };
}

export function whole(min: number, max = Number.MAX_SAFE_INTEGER): Shape<number> {
  return { ...number(min, max), read: (json) => Math.round(clamp(json as number, min, max)) };
}

/** Lets a number also be one that JSON cannot say, such as "never". */
export function or(shape: Shape<number>, ...unsayable: number[]): Shape<number> {
  const named = (json: Json): number | undefined =>
    isRecord(json) && json.$ === "number"
      ? unsayable.find((value) => json.is === String(value))
      : undefined;
  return {
    write: (value, saving) =>
      unsayable.includes(value) ? { $: "number", is: String(value) } : shape.write(value, saving),
    check: (json) => (named(json) === undefined ? shape.check(json) : undefined),
    read: (json, current, loading) => named(json) ?? shape.read(json, current, loading),
  };
}

export const real = number(-FURTHEST, FURTHEST);
export const size = number(0, FURTHEST);
export const share = number(0, 1);
export const amount = number(0, 1e300);
export const count = whole(0);
/** A count or an index that is -1 until there is one. */
export const countOrNone = whole(-1);
export const layerMask = whole(-(2 ** 31), 2 ** 32);
/** Game time in seconds. */
export const moment = or(number(-LATEST, LATEST), -Infinity, Infinity);
export const duration = number(0, LATEST);
export const speed = number(0, 1000);

function exactly<Value extends Json>(
  requirement: string,
  holds: (json: Json) => boolean,
): Shape<Value> {
  const check = (json: Json): void => {
    if (!holds(json)) throw new BadValue(`must be ${requirement}`);
  };
  return { write: (value) => (check(value), value), check, read: (json) => json as Value };
}

export const flag: Shape<boolean> = {
  ...exactly("true or false", (json) => typeof json === "boolean"),
  // A game may have passed anything truthy.
  write: Boolean,
};

export const text = exactly<string>("text", (json) => typeof json === "string");

export function oneOf<Name extends string>(names: readonly Name[]): Shape<Name> {
  return exactly(`one of ${names.join(", ")}`, (json) => names.includes(json as Name));
}

/** A save is not to be trusted with any file but the game's own. Empty is none. */
export const scenePath: Shape<string> = {
  ...exactly("a res:// path", (json) => json === "" || isOwnFile(json)),
  write(path, saving) {
    if (path === "" || isOwnFile(path)) return path;
    saving.leaveOut(`scene ${path}, which is outside res://`);
    return "";
  },
};

export function isOwnFile(path: Json): boolean {
  return typeof path === "string" && /^res:\/\/[^/\\]/.test(path) && !/[/\\]\.\.[/\\]/.test(path);
}

function vector(limit: number): Shape<Vec3> {
  const check = (value: unknown): void => {
    if (typeof value !== "object" || value === null) throw new BadValue("must have x, y and z");
    const { x, y, z } = value as JsonRecord;
    const bad = !isNumber(x) ? "x" : !isNumber(y) ? "y" : !isNumber(z) ? "z" : null;
    if (bad !== null) throw under(bad, new BadValue("must be a number"));
  };
  const limited = (axis: number): number => clamp(axis, -limit, limit);
  return {
    write(value) {
      check(value);
      return { x: limited(value.x), y: limited(value.y), z: limited(value.z) };
    },
    check,
    read(json, current = vec3()) {
      const { x, y, z } = json as unknown as Vec3;
      return set(current, limited(x), limited(y), limited(z));
    },
  };
}

export const point = vector(FURTHEST);
export const velocity = vector(1000);
export const direction = vector(2);
