import { catalogue } from "../../core/catalogue";
import type { CatalogueEntry } from "../../core/kernel/feature";
import { classNameIn } from "../../upgrade/class_names";
import { baseIn, classesIn } from "../../upgrade/declared_classes";
import { ADDON_FOLDER } from "../../upgrade/project_files";
import { SceneError } from "../format/parse";
import type { Project } from "../format/project";

const shells = new Map(catalogue.map((entry) => [`res://${ADDON_FOLDER}/${entry.script}`, entry]));

/** Follows the `extends` lines of a project's GDScript. */
export class GdscriptBases {
  private classes: Map<string, string> | undefined;

  constructor(private readonly project: Project) {}

  /** The shell that a script leads to, if any. */
  shellUnder(path: string, text: string, seen = new Set<string>()): CatalogueEntry | undefined {
    const { path: written, name = "" } = baseIn(text);
    const base = written ? this.project.resolve(written, path) : this.scriptNamed(name);
    if (base === undefined || seen.has(base)) return undefined;
    return shells.get(base) ?? this.shellUnder(base, this.textOf(base), seen.add(base));
  }

  /** Empty for one that cannot be read, which then leads nowhere. */
  textOf(path: string): string {
    try {
      return this.project.read(path);
    } catch (error) {
      if (error instanceof SceneError) return "";
      throw error;
    }
  }

  private scriptNamed(name: string): string | undefined {
    const { project } = this;
    this.classes ??= new Map([
      ...[...shells].map(
        ([path, { className }]) => [classNameIn(project.prefixedClasses, className), path] as const,
      ),
      ...project
        .files()
        .filter((path) => /\.gd$/i.test(path) && !shells.has(path))
        .flatMap((path) => classesIn(path, this.textOf(path)).map((one) => [one, path] as const)),
    ]);
    return this.classes.get(name);
  }
}
