import {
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
  ({ nativeBase, name }) => nativeBase !== "Resource" && name !== "Goal",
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
  }

  _exit_tree(): void {
    for (const { name } of nodes) this.remove_custom_type(name);
  }
}

/** Read straight from the file, as a fresh install has not imported its icons yet. */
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
