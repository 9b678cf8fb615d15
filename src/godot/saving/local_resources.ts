// A Local to Scene resource is given its values in place, so that the game's references to it hold.
import type { Loading } from "../../core/base/schema/shape";
import {
  objectIn,
  variantDriver,
  type ObjectId,
  type Packed,
  type Values,
} from "../binding/variant_driver";
import type { MadeResource } from "./value_writer";

/** By load and resource, the first object that was seen to hold it. Any other that shares it gets a new one. */
const holders = new WeakMap<Loading, Map<ObjectId, ObjectId>>();

export function noteHolder(loading: Loading, holder: ObjectId, values: Values["set"]): void {
  const known = holders.get(loading) ?? new Map<ObjectId, ObjectId>();
  holders.set(loading, known);
  for (const name in values) {
    const id = objectIn(values[name]);
    if (id !== null && !known.has(id)) known.set(id, holder);
  }
}

/** The resource that a property has now, if it can stand for a saved one. */
export function refillable(
  loading: Loading,
  holder: ObjectId,
  current: Packed,
  saved: MadeResource,
): ObjectId | null {
  const id = objectIn(current);
  const known = holders.get(loading);
  if (id === null || known?.get(id) !== holder) return null;
  const found = variantDriver().describe(id);
  if (found?.isLocal !== true || found.base !== saved.base || (found.script ?? "") !== saved.script)
    return null;
  known.set(id, "");
  return id;
}
