import { PackedFloat64Array, ResourceLoader, type Object as GodotObject } from "godot";
import type { Vec3 } from "../../core/math/vec3";
import { GDSCRIPT_FOLDER } from "../addon";

// Each vector, dictionary or array that the engine hands to JavaScript is a new object with a finaliser,
// which is slow and swells V8's heap. A driver is a GDScript that takes and gives plain numbers instead.

const MOST_RESULTS = 8;

/** Packed arrays pass by reference, so this is the one that every driver writes to. */
export const results = new PackedFloat64Array();

export function newDriver(script: string, ...args: unknown[]): GodotObject {
  results.resize(MOST_RESULTS);
  return ResourceLoader.load(`${GDSCRIPT_FOLDER}/${script}`).call(
    "new",
    ...args,
    results,
  ) as GodotObject;
}

export function takeVector(out: Vec3, at: number): void {
  out.x = results.get(at);
  out.y = results.get(at + 1);
  out.z = results.get(at + 2);
}
