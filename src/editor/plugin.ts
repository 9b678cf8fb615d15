import {
  DirAccess,
  EditorInterface,
  EditorPlugin,
  FileAccess,
  Image,
  ImageTexture,
  ProjectSettings,
  ResourceLoader,
  type Resource,
} from "godot";
import { catalogue, type CatalogueEntry } from "../core/catalogue";
import { ADDON_PATH, SEED_SETTING } from "../godot/addon";
import { asStub, native, type ScriptClass } from "../godot/binding/script";

const nodes = catalogue.filter(
  ({ nativeBase, name }) => nativeBase !== "Resource" && name !== "Goal" && name !== "Task",
);

/** Lists the nodes in Create Node. Scenes run without it. */
class MobmindPlugin extends native(EditorPlugin) {
  _enter_tree(): void {
    for (const entry of nodes) {
      const script = ResourceLoader.load(`${ADDON_PATH}/${entry.script}`);
      this.add_custom_type(entry.name, entry.nativeBase, script, iconOf(entry));
    }
    if (!ProjectSettings.has_setting(SEED_SETTING)) ProjectSettings.set_setting(SEED_SETTING, 0);
    ProjectSettings.set_initial_value(SEED_SETTING, 0);
    ProjectSettings.set_as_basic(SEED_SETTING, true);
    hideGeneratedTypings();
  }

  _exit_tree(): void {
    for (const { name } of nodes) this.remove_custom_type(name);
  }
}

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

/** Read straight from the file, so that the icons need no import. */
function iconOf({ script }: CatalogueEntry): Resource {
  const own = `${ADDON_PATH}/icons/${script.replace(/^nodes\/|\.js$/g, "")}.svg`;
  const path = FileAccess.file_exists(own) ? own : `${ADDON_PATH}/icons/goal.svg`;
  const image = new Image();
  image.load_svg_from_string(
    FileAccess.get_file_as_string(path),
    EditorInterface.get_editor_scale(),
  );
  return ImageTexture.create_from_image(image);
}

export function pluginScript(): ScriptClass {
  return asStub(MobmindPlugin, "0MobmindPlugin");
}
