import {
  EditorInterface,
  FileAccess,
  Image,
  ImageTexture,
  ResourceLoader,
  type Resource,
} from "godot";
import { catalogue, type CatalogueEntry } from "../core/catalogue";
import { ADDON_PATH } from "../godot/addon";
import type { Feature } from "./feature";

const nodes = catalogue.filter(
  ({ nativeBase, name }) => nativeBase !== "Resource" && name !== "Goal" && name !== "Task",
);

/** Lists the nodes in Create Node. */
export const nodeTypes: Feature = {
  scripts: {},
  install(plugin) {
    for (const entry of nodes) {
      const script = ResourceLoader.load(`${ADDON_PATH}/${entry.script}`);
      plugin.add_custom_type(entry.name, entry.nativeBase, script, iconOf(entry));
    }
    return () => {
      for (const { name } of nodes) plugin.remove_custom_type(name);
    };
  },
};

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
