import { Object as GodotObject } from "godot";
import { catalogue, type CatalogueEntry } from "../core/catalogue";
import type { DeclaredType } from "../core/declaration/definition";
import { whyNotExtend } from "../core/scene/gdscript_bases";
import { ADDON_PATH } from "./addon";
import type { Handle } from "./binding/handles";
import { objectDriver } from "./binding/object_driver";
import { typeOfScripted } from "./binding/script";

const byScript = new Map(catalogue.map((entry) => [`${ADDON_PATH}/${entry.script}`, entry]));

/** The nearest shell among a script and its bases. */
export function entryAmong(scripts: readonly string[]): CatalogueEntry | undefined {
  for (const path of scripts) if (byScript.has(path)) return byScript.get(path);
  return undefined;
}

/** Why a user's GDScript is not run, if it extends a shell where it should extend a base of behaviours. */
export function baseProblem(scripts: readonly string[]): string | null {
  const entry = byScript.has(scripts[0]) ? undefined : entryAmong(scripts);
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
