import { Callable, EditorInterface, print, type Resource } from "godot";
import { describeKept, retireStubs } from "../../upgrade/script_paths";
import type { ProjectFiles } from "../../upgrade/project_files";
import type { Feature } from "../feature";
import { EditorFiles } from "./editor_files";
import { isKnownUpToDate, offerNewPaths } from "./old_paths";
import { settleClassNames } from "./prefixes";

const MENU_ITEM = "Upgrade Mobmind Files";
const ONE_SHOT = 4;

/** Does what `mobmind install` does, for a project that got the addon from the zip. */
export const projectUpgrade: Feature = {
  scripts: {},
  install(plugin) {
    const files = new EditorFiles();
    const hadStubs = removeStubs(files);
    settleClassNames(files, files.list());
    if (hadStubs || !isKnownUpToDate()) offerNewPaths(files, plugin);

    const onSaved = Callable.create(({ resource_path }: Resource) => {
      if (/\.(gd|ts|js|cs)$/.test(resource_path))
        settleClassNames(files, [resource_path.replace("res://", "")]);
    });
    const onChosen = Callable.create(() => {
      if (!offerNewPaths(files, plugin)) print("No file names a script of Mobmind 1.");
    });
    plugin.connect("resource_saved", onSaved);
    plugin.add_tool_menu_item(MENU_ITEM, onChosen);
    return () => {
      plugin.remove_tool_menu_item(MENU_ITEM);
      plugin.call("disconnect", "resource_saved", onSaved);
    };
  },
};

/** Unpacking the zip leaves them, and they hold the uids by which scenes must now find the shells. */
function removeStubs(files: ProjectFiles): boolean {
  const { shells, kept } = retireStubs(files);
  for (const copy of kept) print(describeKept(copy));
  for (const shell of shells) {
    for (const path of [shell.replace(/\.gd$/, ".js"), shell])
      EditorInterface.get_resource_filesystem().update_file(`res://${path}`);
  }
  if (shells.length > 0)
    EditorInterface.get_resource_filesystem().connect(
      "filesystem_changed",
      Callable.create(() => void retireStubs(files)),
      ONE_SHOT,
    );
  return shells.length > 0;
}
