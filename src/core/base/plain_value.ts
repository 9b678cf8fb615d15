import type { Entity } from "./entity";
import type { ReadonlyVec3 } from "./math/vec3";

/** What can be saved: numbers, text, flags and entities, in lists and records. */
export type PlainValue =
  | null
  | boolean
  | number
  | string
  | Entity
  | ReadonlyVec3
  | readonly PlainValue[]
  | { readonly [key: string]: PlainValue };
