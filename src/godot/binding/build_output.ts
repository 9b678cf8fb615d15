// What GodotJS and its build tool write into a project.
import { DirAccess, EditorInterface, FileAccess } from "godot";

/** Why a script cannot run, if it is TypeScript that has yet to be compiled. */
export function unbuiltProblem(path: string): string | null {
  const built = path.replace(/^res:\/\/(.*)\.ts$/, "res://.godot/GodotJS/$1.js");
  if (built === path || FileAccess.file_exists(built)) return null;
  return `${path} is not run, as it has not been built. Run npx godot-ts build.`;
}

/**
 * GodotJS writes TypeScript for each saved scene, then logs errors for it in a project that compiles
 * none. Its own TypeScript setup adds this same file, which a Mobmind user may never run.
 */
export function hideGeneratedTypings(): void {
  const setting = EditorInterface.get_editor_settings().get("GodotJS/codegen/autogen_path");
  if (typeof setting !== "string" || !/\w/.test(setting)) return;
  if (FileAccess.file_exists(`res://${setting}/.gdignore`)) return;
  DirAccess.make_dir_recursive_absolute(`res://${setting}`);
  FileAccess.open(`res://${setting}/.gdignore`, FileAccess.ModeFlags.WRITE)?.close();
}
