import { existsSync } from "node:fs";
import type { Project } from "../../sandbox/format/project";
import { findClashes, takenNames } from "../../upgrade/class_names";
import { outdatedFiles } from "../../upgrade/script_paths";
import { filesUnder } from "../files";
import { DiskFiles } from "./disk_files";

/** The editor's lists, by which a game finds scripts until the editor next opens the project. */
const CACHES = [".godot/uid_cache.bin", ".godot/global_script_class_cache.cfg"];
const COMPILED = ".godot/GodotJS";

/** Our names that the project uses for something else, each with what has it. */
export function clashesIn(project: Project): Map<string, string> {
  const autoloads = takenNames((name) => project.autoloads.includes(name));
  return new Map([
    ...autoloads.map((name) => [name, "An autoload"] as const),
    ...findClashes(new DiskFiles(project.root)),
  ]);
}

/** Has the user's files name the shells in place of version 1's stubs. */
export function updateScriptPaths(project: Project, say: (note: string) => void): void {
  const files = new DiskFiles(project.root);
  const folder = project.fileOf(`res://${COMPILED}`);
  const compiled = existsSync(folder)
    ? filesUnder(folder).filter((path) => path.endsWith(".js"))
    : [];
  const generated = [...CACHES, ...compiled.map((file) => `${COMPILED}/${file}`)];
  for (const [path, bytes] of outdatedFiles(files, [...generated, ...files.list()])) {
    files.write(path, bytes);
    if (!generated.includes(path)) say(`Updated the script paths in ${path}.`);
  }
}
