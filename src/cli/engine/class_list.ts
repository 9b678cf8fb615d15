import { spawnSync } from "node:child_process";
import { catalogue } from "../../core/catalogue";
import type { Project } from "../../sandbox/format/project";
import { classNameIn } from "../../upgrade/class_names";
import { ADDON_FOLDER } from "../../upgrade/project_files";
import { DiskFiles } from "../install/disk_files";
import { patienceInSeconds, type Engine } from "./find";

const CLASS_LIST = ".godot/global_script_class_cache.cfg";

/** A game knows `Mob` only from a list that the editor writes. Has it written, if the project's GDScript needs it. */
export function ensureClassList(engine: Engine, project: Project): void {
  const files = new DiskFiles(project.root);
  const listed = files.read(CLASS_LIST) ?? "";
  const { prefixedClasses } = project;
  const unlisted = catalogue
    .map(({ className }) => classNameIn(prefixedClasses, className))
    .filter((name) => !listed.includes(`"class": &"${name}"`));
  if (unlisted.length === 0) return;
  const use = new RegExp(`^[^#"\\n]*\\b(${unlisted.join("|")}|Mobmind[A-Z]\\w+)\\b`, "m");
  const isNeeded = files
    .list()
    .some(
      (path) =>
        path.endsWith(".gd") && !path.startsWith(ADDON_FOLDER) && use.test(files.read(path) ?? ""),
    );
  if (!isNeeded) return;
  console.log("Importing the project, so that Godot knows Mobmind's classes.");
  spawnSync(engine.path, ["--headless", "--path", project.root, "--import"], {
    stdio: "ignore",
    timeout: 10 * patienceInSeconds() * 1000,
  });
}
