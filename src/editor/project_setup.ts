import { DirAccess, EditorInterface, FileAccess, ProjectSettings } from "godot";
import { SEED_SETTING } from "../godot/addon";
import type { Feature } from "./feature";

export const projectSetup: Feature = {
  scripts: {},
  install() {
    if (!ProjectSettings.has_setting(SEED_SETTING)) ProjectSettings.set_setting(SEED_SETTING, 0);
    ProjectSettings.set_initial_value(SEED_SETTING, 0);
    ProjectSettings.set_as_basic(SEED_SETTING, true);
    hideGeneratedTypings();
    return () => {};
  },
};

/**
 * GodotJS writes TypeScript for each saved scene, then logs errors for it in a project that compiles
 * none. Its own TypeScript setup adds this same file, which a Mobmind user may never run.
 */
function hideGeneratedTypings(): void {
  const setting = EditorInterface.get_editor_settings().get("GodotJS/codegen/autogen_path");
  if (typeof setting !== "string" || !/\w/.test(setting)) return;
  if (FileAccess.file_exists(`res://${setting}/.gdignore`)) return;
  DirAccess.make_dir_recursive_absolute(`res://${setting}`);
  FileAccess.open(`res://${setting}/.gdignore`, FileAccess.ModeFlags.WRITE)?.close();
}
