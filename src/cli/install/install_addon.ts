import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Project } from "../../sandbox/format/project";
import { applyPrefixes, describeClash, PREFIXED_SETTING } from "../../upgrade/class_names";
import { ExitCode, Failure } from "../failure";
import { writeWhole } from "../files";
import { addToList, enablePlugin } from "../project_settings";
import { DiskFiles } from "./disk_files";
import { withLock } from "./lock";
import { clashesIn, updateScriptPaths } from "./update_project";
import { upgrade } from "./upgrade";

/** Puts the addon at `source` into a project. If it is cut off, running it again finishes the job. */
export function installAddon(
  source: string,
  folder: string,
  say: (note: string) => void = () => {},
): string {
  const project = new Project(folder);
  const settingsFile = join(folder, "project.godot");
  const before = project.read("res://project.godot");
  let after = enablePlugin(before, settingsFile);
  const clashes = [...clashesIn(project)].filter(
    ([name]) => !project.prefixedClasses.includes(name),
  );
  for (const [name] of clashes) after = addToList(after, settingsFile, PREFIXED_SETTING, name);
  const prefixed = [...project.prefixedClasses, ...clashes.map(([name]) => name)];
  withLock(project.fileOf("res://.mobmind-installing"), () => {
    const target = followLinks(project.fileOf("res://addons/mobmind"));
    if (target !== realpathSync(source))
      swapIn(source, target, prefixed).forEach((note) => say(note));
    else applyPrefixes(new DiskFiles(target), prefixed, ".");
    const settings = realpathSync(project.fileOf("res://project.godot"));
    if (after !== before) writeWhole(settings, after, join(dirname(settings), ".mobmind-settings"));
    for (const [name, owner] of clashes) say(describeClash(name, owner));
    updateScriptPaths(project, say);
  });
  return project.root;
}

/** Builds the new folder beside the old and swaps them, so that no project has half of each. */
function swapIn(source: string, target: string, prefixed: readonly string[]): string[] {
  const staging = join(dirname(target), ".mobmind-new");
  const backup = join(dirname(target), ".mobmind-old");
  if (existsSync(backup) && !existsSync(target)) renameSync(backup, target);
  if (existsSync(backup) && existsSync(staging)) {
    throw new Failure(
      `An install was cut off and left your files in ${backup}, and ${target} has been made ` +
        "since. Move what you need out of the first, delete it, and install again.",
      ExitCode.badInput,
    );
  }
  remove(backup);
  remove(staging);
  mkdirSync(staging, { recursive: true });
  try {
    if (existsSync(target))
      cpSync(target, staging, {
        recursive: true,
        verbatimSymlinks: true,
        preserveTimestamps: true,
      });
    const notes = upgrade(staging, source);
    applyPrefixes(new DiskFiles(staging), prefixed, ".");
    if (existsSync(target)) renameSync(target, backup);
    renameSync(staging, target);
    remove(backup);
    return notes;
  } catch (error) {
    if (existsSync(backup) && !existsSync(target)) renameSync(backup, target);
    remove(staging);
    throw error;
  }
}

/** A linked addon stays linked, even while the folder that it leads to is away. */
function followLinks(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() !== true) return path;
  return resolve(realpathSync(dirname(path)), readlinkSync(path));
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}
