// Reading the long arrays of shapes and navmeshes, which may be damaged.
import { isFiniteVec3, vec3, type ReadonlyVec3 } from "../../core/base/math/vec3";
import { Construct, type SceneError } from "../format/parse";
import type { SceneResource } from "./scene_objects";
import { faultAt } from "./values";

export function damaged(holder: SceneResource, property: string, problem: string): SceneError {
  return faultAt(
    holder.origins.get(property) ?? holder.origin,
    `the ${holder.className}'s ${property} ${problem}; make it again in Godot`,
  );
}

/** The items of a packed array or a plain one, or null for any other value. */
export function itemsOf(value: unknown): readonly unknown[] | null {
  if (value instanceof Construct) return value.name.startsWith("Packed") ? value.args : null;
  return Array.isArray(value) ? value : null;
}

export function numbersIn(holder: SceneResource, property: string): readonly number[] {
  const items = itemsOf(holder.get(property) ?? []);
  if (items?.every((item) => typeof item === "number")) return items;
  throw damaged(holder, property, "must be a list of numbers");
}

export function pointsIn(holder: SceneResource, property: string): readonly ReadonlyVec3[] {
  const items = itemsOf(holder.get(property) ?? []);
  if (items?.every(isFiniteVec3)) return items;
  throw damaged(holder, property, "must be a list of finite points");
}

/** A PackedVector2Array, as points whose z is 0. */
export function outlineIn(holder: SceneResource, property: string): ReadonlyVec3[] {
  const all = numbersIn(holder, property);
  if (all.length % 2 !== 0 || !all.every(Number.isFinite))
    throw damaged(holder, property, "must be pairs of finite numbers");
  return Array.from({ length: all.length / 2 }, (_, i) => vec3(all[2 * i], all[2 * i + 1]));
}
