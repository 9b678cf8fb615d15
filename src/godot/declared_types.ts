import { Object as GodotObject } from "godot";
import type { DeclaredType } from "../core/declaration/definition";
import { whyNotExtend } from "../core/tooling/scene/gdscript_bases";
import type { Handle } from "./binding/handles";
import { objectDriver } from "./binding/object_driver";
import { typeOfScripted } from "./binding/script";
import { entryAmong } from "./shell_entries";

/** Why a user's GDScript is not run, if it extends a shell where it should extend a base of behaviours. */
export function baseProblem(scripts: readonly string[]): string | null {
  const own = scripts.at(0)?.replace(/\.js$/, ".gd") ?? "";
  const entry = entryAmong([own]) ? undefined : entryAmong(scripts);
  const why = entry && whyNotExtend(entry);
  return why ? `${scripts[0] || "its script"} is not run, as ${why}.` : null;
}

/** The type of a shell, of a GDScript that extends one, or of a user's TypeScript. */
export function declaredTypeOf(
  object: Handle,
  scripts = objectDriver().scriptsOf(object),
): DeclaredType | null {
  if (baseProblem(scripts) !== null) return null;
  const mayBeScripted = scripts.length > 0 && object instanceof GodotObject;
  return entryAmong(scripts)?.type ?? (mayBeScripted ? typeOfScripted(object) : null);
}
