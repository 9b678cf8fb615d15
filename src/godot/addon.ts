import { snakeCase } from "../core/declaration/params";

export const ADDON_PATH = "res://addons/mobmind";
export const BRIDGE_SCRIPT = "lib/bridge.js";
export const RUNTIME_SCRIPT = "lib/runtime_node.js";

/** The project setting that fixes the random seed. At 0, each run differs. */
export const SEED_SETTING = "mobmind/random_seed";

/** The editor wants a class name for every script, even one that is the addon's own business. */
export function stubName(name: string): string {
  return `_Mobmind${name}`;
}

export function editorScriptPath(name: string): string {
  return `lib/editor/${snakeCase(name)}.js`;
}
export const GDSCRIPT_FOLDER = `${ADDON_PATH}/gdscript`;
