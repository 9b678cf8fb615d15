import { snakeCase } from "../core/declaration/params";

export const ADDON_PATH = "res://addons/mobmind";
export const RUNTIME_SCRIPT = "lib/runtime_node.js";

/** The project setting that fixes the random seed. At 0, each run differs. */
export const SEED_SETTING = "mobmind/random_seed";

/** The project setting that has Mobmind's scripts loaded as the game starts. `preloader.gd` reads it. */
export const PRELOAD_SETTING = "mobmind/preload_scripts";

export function editorScriptPath(name: string): string {
  return `lib/editor/${snakeCase(name)}.js`;
}
export const GDSCRIPT_FOLDER = `${ADDON_PATH}/gdscript`;
