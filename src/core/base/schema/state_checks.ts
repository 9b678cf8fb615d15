import { Entity } from "../entity";
import { isFiniteVec3 } from "../math/vec3";
import { FURTHEST } from "./values";

/**
 * By field of a behaviour's state: what a saved value must pass for the behaviour to run on it. It is needed
 * only where the first value does not show what else the field may hold, as with null.
 */
export type StateChecks = Readonly<Record<string, (value: unknown, now: number) => boolean>>;

export function isEntityOrNull(value: unknown): boolean {
  return value === null || value instanceof Entity;
}

export function isTimeOrNull(value: unknown): boolean {
  return value === null || typeof value === "number";
}

export function isPoint(value: unknown): boolean {
  return isFiniteVec3(value) && Math.hypot(value.x, value.y, value.z) < 1000 * FURTHEST;
}
