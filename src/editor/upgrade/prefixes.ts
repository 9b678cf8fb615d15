import { ClassDB, EditorInterface, print, ProjectSettings } from "godot";
import { toStringArray } from "../../godot/binding/values";
import { prefixedClasses } from "../../godot/class_names";
import {
  applyPrefixes,
  describeClash,
  findClashes,
  PREFIXED_SETTING,
  takenNames,
} from "../../upgrade/class_names";
import type { ProjectFiles } from "../../upgrade/project_files";

/** Gives way to the project's own class names. `paths` are the files to look in for those. */
export function settleClassNames(files: ProjectFiles, paths: string[]): void {
  const known = prefixedClasses();
  const inFiles = findClashes(files, paths);
  const clashes = [
    ...new Map([
      ...takenNames((name) => ClassDB.class_exists(name)).map(
        (name) => [name, "An extension"] as const,
      ),
      ...takenNames((name) => ProjectSettings.has_setting(`autoload/${name}`)).map(
        (name) => [name, "An autoload"] as const,
      ),
      ...inFiles,
    ]),
  ].filter(([name]) => !known.includes(name));
  const prefixed = [...known, ...clashes.map(([name]) => name)];
  if (clashes.length > 0) {
    ProjectSettings.set_setting(PREFIXED_SETTING, toStringArray(prefixed));
    ProjectSettings.save();
    for (const [name, owner] of clashes) print(describeClash(name, owner));
  }
  const changed = applyPrefixes(files, prefixed).map((path) => `res://${path}`);
  if (changed.length === 0) return;
  // Theirs last, as ours may have taken its place in the editor's list.
  for (const path of [...changed, ...inFiles.values()])
    EditorInterface.get_resource_filesystem().update_file(path);
}
