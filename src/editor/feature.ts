import { ResourceLoader, type EditorPlugin, type Resource } from "godot";
import { ADDON_PATH, editorScriptPath } from "../godot/addon";
import type { ScriptClass } from "../godot/binding/script";

/** One thing that the plugin adds to the editor. */
export interface Feature {
  /** Classes that the engine has to see as scripts, by the names in the feature's `script_names.ts`. */
  readonly scripts: Readonly<Record<string, ScriptClass>>;
  /** Returns what takes it away again. */
  install(plugin: EditorPlugin): () => void;
}

/** `.call("new")` on the result makes an instance. */
export function loadEditorScript(name: string): Resource {
  return ResourceLoader.load(`${ADDON_PATH}/${editorScriptPath(name)}`);
}
