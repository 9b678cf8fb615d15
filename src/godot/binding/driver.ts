import {
  PackedFloat64Array,
  ResourceLoader,
  type Object as GodotObject,
  type Resource,
} from "godot";
import type { Vec3 } from "../../core/base/math/vec3";
import { GDSCRIPT_FOLDER } from "../addon";

// Each vector, dictionary or array that the engine hands to JavaScript is a new object with a finaliser,
// which is slow and swells V8's heap. A driver is a GDScript that takes and gives plain numbers instead.

const MOST_RESULTS = 12;

/** Packed arrays pass by reference, so this is the one that every driver writes to. */
export const results = new PackedFloat64Array();

/** Held for good, as the binding is upset if the cache hands out a resource that V8 is collecting. */
const scripts = new Map<string, Resource>();

export function newDriver(file: string, ...args: unknown[]): GodotObject {
  results.resize(MOST_RESULTS);
  const script = scripts.get(file) ?? ResourceLoader.load(`${GDSCRIPT_FOLDER}/${file}`);
  scripts.set(file, script);
  return script.call("new", ...args, results) as GodotObject;
}

export function takeVector(out: Vec3, at: number): void {
  out.x = results.get(at);
  out.y = results.get(at + 1);
  out.z = results.get(at + 2);
}
