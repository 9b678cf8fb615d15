import { statSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { readHead } from "../../sandbox/format/disk";
import { Project } from "../../sandbox/format/project";
import { ExitCode, Failure } from "../failure";
import { printable } from "../summary";
import { Checker, type Finding } from "./checker";

const CHECKED = /\.(tscn|tres)$/i;
const MOST_SCRIPTS_NAMED = 3;

interface CheckFlags {
  readonly project?: string;
  readonly strict?: boolean;
}

export function check(path: string, flags: CheckFlags): void {
  const { project, files } = findFiles(path, flags.project);
  const checker = new Checker(project);
  for (const file of files) checker.check(file);

  const { findings } = checker;
  for (const { file, line, severity, text } of findings)
    console.log(printable(`${shortPath(project.fileOf(file))}:${line}: ${severity}: ${text}`));
  // These are checked like any other file, but the engine's own parser stops at the mark.
  for (const file of files.filter((file) => readHead(project.fileOf(file)).startsWith("\uFEFF")))
    console.error(
      printable(`${file} has a byte-order mark. Save it without one, or Godot will not open it.`),
    );
  if (checker.otherScripts.size > 0)
    console.log(printable(describeOtherScripts([...checker.otherScripts])));
  const count = (kind: Finding["severity"]): number =>
    findings.filter(({ severity }) => severity === kind).length;
  const [errors, warnings] = [count("error"), count("warning")];
  console.log(
    `Checked ${counted(files.length, "file")}: ${counted(errors, "error")}, ${counted(warnings, "warning")}.`,
  );
  if (errors > 0 || (flags.strict === true && warnings > 0))
    process.exitCode = ExitCode.sceneErrors;
}

function findFiles(path: string, folder?: string): { project: Project; files: string[] } {
  const given = folder === undefined ? undefined : new Project(folder);
  const onDisk = path.startsWith("res://") ? (given ?? Project.around(".")).fileOf(path) : path;
  const stats = statSync(onDisk, { throwIfNoEntry: false });
  if (stats === undefined) throw new Failure(`${path} does not exist.`, ExitCode.badInput);
  const project = given ?? Project.around(onDisk);
  const resPath = project.resPathOf(onDisk);
  if (/^res:\/\/\.\.(\/|$)/.test(resPath))
    throw new Failure(`${path} is not inside ${project.root}.`, ExitCode.badInput);
  const all = stats.isDirectory() ? project.files(resPath.replace(/(?<!\/)$/, "/")) : [resPath];
  const files = all.filter((file) => CHECKED.test(file));
  if (files.length > 0) return { project, files };
  const problem = stats.isDirectory()
    ? "holds no .tscn or .tres file that Godot would see"
    : "is not a .tscn or a .tres. Only Godot's text formats can be checked";
  throw new Failure(`${path} ${problem}.`, ExitCode.badInput);
}

/** From the current folder if it is inside that, so that a terminal can link to it. */
function shortPath(file: string): string {
  const path = relative(".", file);
  return path.startsWith("..") || isAbsolute(path) ? file : path;
}

function describeOtherScripts(scripts: readonly string[]): string {
  const rest = scripts.length - MOST_SCRIPTS_NAMED;
  const named = scripts.slice(0, MOST_SCRIPTS_NAMED).join(", ");
  return `Not checked, as only the engine can run them: ${named}${rest > 0 ? ` and ${counted(rest, "more script")}` : ""}.`;
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
