import { cpSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Project } from "../sandbox/format/project";
import { ExitCode, Failure } from "./failure";
import { writeWhole } from "./files";
import { enablePlugin } from "./project_settings";

export function install(folder: string): void {
  const source = fileURLToPath(new URL("../addons/mobmind", import.meta.url));
  if (!existsSync(join(source, "plugin.cfg"))) {
    throw new Failure("The addon has not been built. Run npm run build first.", ExitCode.badInput);
  }
  const project = new Project(folder);
  const before = project.read("res://project.godot");
  const after = enablePlugin(before, join(folder, "project.godot"));
  copyOver(source, project.fileOf("res://addons/mobmind"));
  if (after !== before) writeWhole(realpathSync(project.fileOf("res://project.godot")), after);
  console.log(
    `Mobmind is installed and enabled in ${project.root}. If the editor is open, reload the project.`,
  );
}

/** Builds the new folder beside the old and swaps them, so an interruption loses nothing. */
function copyOver(source: string, destination: string): void {
  const target = existsSync(destination) ? realpathSync(destination) : destination;
  const staging = join(dirname(target), ".mobmind-new");
  const backup = join(dirname(target), ".mobmind-old");
  const remove = (path: string): void => rmSync(path, { recursive: true, force: true });
  if (existsSync(backup) && !existsSync(target)) renameSync(backup, target);
  remove(backup);
  remove(staging);
  try {
    mkdirSync(staging, { recursive: true });
    // Files that the user keeps in the addon's folder carry over.
    if (existsSync(target)) cpSync(target, staging, { recursive: true });
    cpSync(source, staging, { recursive: true });
    if (existsSync(target)) renameSync(target, backup);
    renameSync(staging, target);
    remove(backup);
  } finally {
    remove(staging);
  }
}
