import { Callable, ConfirmationDialog, EditorInterface, Node, print, push_error } from "godot";
import type { ProjectFiles } from "../../upgrade/project_files";
import { outdatedFiles } from "../../upgrade/script_paths";

const MOST_LISTED = 12;
const CHECKED = ["mobmind", "has_no_old_paths"];

/** Kept in the project's .godot folder, so that each checkout is searched once. */
export function isKnownUpToDate(): boolean {
  return (
    EditorInterface.get_editor_settings().call("get_project_metadata", ...CHECKED, false) === true
  );
}

function noteUpToDate(isSo: boolean): void {
  EditorInterface.get_editor_settings().call("set_project_metadata", ...CHECKED, isSo);
}

/** Asks before it rewrites the files that name version 1's scripts. False if there are none. */
export function offerNewPaths(files: ProjectFiles, parent: Node): boolean {
  const outdated = Array.from(outdatedFiles(files), ([path]) => path);
  noteUpToDate(outdated.length === 0);
  if (outdated.length === 0) return false;
  print(
    `${outdated.length} file(s) name scripts of Mobmind 1. Project > Tools > Upgrade Mobmind Files updates them.`,
  );
  const rest = outdated.length - MOST_LISTED;
  const dialog = new ConfirmationDialog();
  dialog.set("auto_translate_mode", Node.AutoTranslateMode.AUTO_TRANSLATE_MODE_DISABLED);
  dialog.title = "Upgrade to Mobmind 2";
  dialog.ok_button_text = "Update Files";
  // The editor may have a dialog of its own open, over a scene that it could not load.
  dialog.exclusive = false;
  dialog.dialog_text = [
    "Mobmind's scripts now end in .gd, not .js. These files name the old ones.",
    "Update those paths? Nothing else in the files changes.",
    "",
    ...outdated.slice(0, MOST_LISTED),
    ...(rest > 0 ? [`and ${rest} more`] : []),
  ].join("\n");
  dialog.connect(
    "confirmed",
    Callable.create(() => update(files, outdated)),
  );
  for (const signal of ["confirmed", "canceled"])
    dialog.connect(signal, new Callable(dialog, "queue_free"));
  parent.add_child(dialog);
  dialog.call_deferred("popup_centered");
  return true;
}

function update(files: ProjectFiles, paths: readonly string[]): void {
  for (const [path, bytes] of outdatedFiles(files, [...paths])) {
    try {
      files.write(path, bytes);
      print(`Updated the script paths in ${path}.`);
    } catch (error) {
      push_error(
        `${(error as Error).message} Then choose Project > Tools > Upgrade Mobmind Files.`,
      );
    }
  }
  EditorInterface.get_resource_filesystem().scan();
}
