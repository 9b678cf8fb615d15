import { Entity } from "../entity";
import { isFiniteVec3 } from "../math/vec3";
import { isRecord } from "./json";

type State = Record<string, unknown>;

/** By class, the fields that a `state` starts with. */
const firstFields = new WeakMap<object, readonly string[]>();

/** Call before any hook has run, so that a load can tell a field that play has added from a new one in the code. */
export function noteFirstFields(holder: { readonly state?: object }): void {
  if (!firstFields.has(holder.constructor))
    firstFields.set(holder.constructor, Object.keys(holder.state ?? {}));
}

/**
 * Gives a `state` its saved values. False, with nothing changed, if a field is of
 * another type than the code now expects.
 */
export function fillState(holder: { readonly state?: object }, saved: State): boolean {
  const state = (holder.state ?? {}) as State;
  const first = firstFields.get(holder.constructor);
  const added = first === undefined ? [] : Object.keys(state).filter((key) => !first.includes(key));
  for (const key of Object.keys(state))
    if (Object.hasOwn(saved, key) && !added.includes(key) && !fits(state[key], saved[key], 0))
      return false;
  for (const key of added) delete state[key];
  for (const key of Object.keys(saved)) if (key !== "__proto__") state[key] = saved[key];
  return true;
}

/** What lies deeper than this is taken on trust, as a state may contain itself. */
const DEEPEST_COMPARED = 4;

function fits(current: unknown, saved: unknown, depth: number): boolean {
  if (current === null || current === undefined || saved === null || saved === undefined)
    return true;
  if (current instanceof Entity) return saved instanceof Entity;
  if (isFiniteVec3(current))
    return isRecord(saved) && [saved.x, saved.y, saved.z].every((axis) => typeof axis === "number");
  if (!isRecord(current))
    return typeof current === "object"
      ? saved instanceof current.constructor
      : typeof current === typeof saved;
  if (!isRecord(saved)) return false;
  return (
    depth === DEEPEST_COMPARED ||
    Object.keys(current).every(
      (key) => !Object.hasOwn(saved, key) || fits(current[key], saved[key], depth + 1),
    )
  );
}
