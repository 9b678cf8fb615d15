import { existsSync, readdirSync, readFileSync, realpathSync, statSync, type Stats } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { LONGEST_FILE, parseSections, SceneError, type Section, type Value } from "./parse";

const RES = "res://";

/** A folder with a project.godot: its settings, and its files by `res://` path. */
export class Project {
  readonly root: string;
  private readonly settings: Section[];
  private uids: Map<string, string> | null = null;

  /** The project that holds a file or folder. */
  static around(path: string): Project {
    for (let folder = resolve(path); ; folder = dirname(folder)) {
      if (existsSync(join(folder, "project.godot"))) return new Project(folder);
      if (folder === dirname(folder)) {
        throw new SceneError(
          `${path} is not inside a Godot project: no project.godot is above it.`,
        );
      }
    }
  }

  constructor(folder: string) {
    this.root = resolve(folder);
    if (!existsSync(join(this.root, "project.godot"))) {
      throw new SceneError(`${folder} is not a Godot project: it has no project.godot.`);
    }
    this.settings = parseSections(this.read(`${RES}project.godot`), join(folder, "project.godot"));
  }

  /** By its full name, such as `physics/3d/default_gravity`. */
  setting(name: string): Value | undefined {
    const [tag, ...rest] = name.split("/");
    return this.settings.find((section) => section.tag === tag)?.properties.get(rest.join("/"))
      ?.value;
  }

  fileOf(resPath: string): string {
    return join(this.root, resPath.slice(RES.length));
  }

  resPathOf(file: string): string {
    return RES + relative(this.root, resolve(file)).split(sep).join("/");
  }

  has(resPath: string): boolean {
    return statOf(this.fileOf(resPath))?.isFile() === true;
  }

  /** The file's text, with any byte-order mark still on it. */
  read(resPath: string): string {
    if (!this.has(resPath)) throw new SceneError(`${resPath} does not exist in ${this.root}.`);
    if (statSync(this.fileOf(resPath)).size > LONGEST_FILE) {
      throw new SceneError(
        `${resPath} is over ${LONGEST_FILE / 2 ** 20} MiB, the most that is read.`,
      );
    }
    const bytes = readFileSync(this.fileOf(resPath));
    try {
      if (!bytes.includes(0))
        return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    } catch {
      // Reported below, together with binary and UTF-16 files.
    }
    throw new SceneError(
      `${resPath} is not UTF-8 text. Save it as UTF-8, or as a .tscn or .tres from Godot.`,
    );
  }

  /** Follows a reference from the file `from`. A uid finds a file that has since been moved. */
  resolve(path: string, from: string, uid?: string): string {
    if (path.startsWith("uid://")) return this.findUid(path) ?? path;
    const written = path.startsWith(RES)
      ? path
      : this.resPathOf(join(dirname(this.fileOf(from)), path));
    return uid === undefined || this.has(written) ? written : (this.findUid(uid) ?? written);
  }

  /** Every file that Godot would see. Links are followed, except back to a folder `above`. */
  files(folder = RES, above: readonly string[] = []): string[] {
    const real = realpathSync(this.fileOf(folder));
    const names = readdirSync(real);
    if (above.includes(real) || names.includes(".gdignore")) return [];
    return names
      .filter((name) => !name.startsWith(".") && name !== "node_modules")
      .flatMap((name) => {
        const stats = statOf(join(real, name));
        if (stats?.isDirectory()) return this.files(`${folder}${name}/`, [...above, real]);
        return stats?.isFile() ? folder + name : [];
      })
      .sort();
  }

  private findUid(uid: string): string | undefined {
    this.uids ??= new Map(
      this.files().flatMap((path): [string, string][] => {
        if (!/\.(tscn|tres|uid)$/.test(path)) return [];
        const firstLine = readFileSync(this.fileOf(path), "utf8").trimStart().split("\n", 1)[0];
        const own = /uid:\/\/\w+/.exec(firstLine);
        return own === null ? [] : [[own[0], path.replace(/\.uid$/, "")]];
      }),
    );
    return this.uids.get(uid);
  }
}

/** Null for anything out of reach: a scene may name a path that no file could have. */
function statOf(path: string): Stats | null {
  try {
    return statSync(path);
  } catch {
    return null;
  }
}
