import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { filesUnder } from "../../src/cli/files";
import { scratchFolder } from "./engine";

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A new project, in a folder whose name has a space and an accent as users' folders do. */
export function makeProject(files = {}) {
  return writeFiles(join(scratchFolder(), "mon jeu é"), {
    "project.godot": "config_version=5\n",
    ...files,
  });
}

export function contentsOf(folder) {
  return Object.fromEntries(
    filesUnder(folder).map((path) => [path, readFileSync(join(folder, path), "utf8")]),
  );
}
