import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { ExitCode, Failure } from "../failure";
import { filesUnder } from "../files";

export const ENGINE_TAG = "v1.1.0.beta1-4.6.1";

export const HOW_TO_GET_AN_ENGINE = `No GodotJS engine was found. To get one, do any of these:
  - run "npx mobmind engine install", which downloads the official editor
  - download it from https://github.com/godotjs/GodotJS/releases/tag/${ENGINE_TAG} and set GODOT to it
  - put it on PATH as "godotjs"`;

export interface Engine {
  readonly path: string;
  readonly version: string;
  readonly foundThrough: string;
}

// GodotJS prints the same version as a stock Godot, so it has to be asked.
const PROBE = `extends SceneTree
func _init():
	print("mobmind-probe ", ClassDB.class_exists("GodotJSScript"), " ", Engine.get_version_info().string)
	quit()
`;

/** In seconds. Node fires a longer timer at once. */
const LONGEST_TIMER = 2_000_000;

/** How long the engine may stay silent before it counts as hung. */
export function patienceInSeconds(): number {
  const given = process.env.MOBMIND_ENGINE_TIMEOUT || "60";
  if (Number(given) > 0) return Math.min(Math.ceil(Number(given)), LONGEST_TIMER);
  throw new Failure(
    `MOBMIND_ENGINE_TIMEOUT is ${given}; it must be a number of seconds above 0.`,
    ExitCode.badInput,
  );
}

export function cacheFolder(): string {
  const { MOBMIND_CACHE, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  const base =
    MOBMIND_CACHE || join(LOCALAPPDATA || XDG_CACHE_HOME || join(homedir(), ".cache"), "mobmind");
  return join(base, ENGINE_TAG);
}

/** Looks at GODOT, then for godotjs on PATH, then in the cache. One that is unusable is an error. */
export function findEngine(): Engine | null {
  const { GODOT } = process.env;
  if (GODOT)
    return identify(existsSync(GODOT) ? resolve(GODOT) : (onPath(GODOT) ?? GODOT), "GODOT");
  const named = onPath("godotjs");
  if (named !== undefined) return identify(named, "PATH");
  return existsSync(cacheFolder())
    ? identify(executableIn(cacheFolder()), "the download cache")
    : null;
}

export function describeEngine(): void {
  const engine = findEngine();
  if (engine === null) throw new Failure(HOW_TO_GET_AN_ENGINE, ExitCode.noEngine);
  console.log(
    `Godot ${engine.version} with GodotJS, found through ${engine.foundThrough}:\n${engine.path}`,
  );
}

/** The editor is by far the largest file of a release, whatever it is called. */
export function executableIn(folder: string): string {
  const files = filesUnder(folder).map((file) => join(folder, file));
  return files.sort((a, b) => statSync(b).size - statSync(a).size).at(0) ?? folder;
}

export function identify(path: string, foundThrough: string): Engine {
  const subject = `${path} (from ${foundThrough})`;
  const folder = mkdtempSync(join(tmpdir(), "mobmind-probe-"));
  try {
    writeFileSync(join(folder, "project.godot"), "");
    writeFileSync(join(folder, "probe.gd"), PROBE);
    const { stdout, error, signal, status } = spawnSync(
      path,
      ["--headless", "--path", folder, "--script", "probe.gd"],
      {
        encoding: "utf8",
        timeout: patienceInSeconds() * 1000,
        killSignal: "SIGKILL",
      },
    );
    const code = error !== undefined && "code" in error ? String(error.code) : "";
    if (code === "ETIMEDOUT")
      throw new Failure(`${subject} hung on starting, and was stopped.`, ExitCode.engineFailed);
    if (error !== undefined)
      throw new Failure(
        `${subject} cannot be run (${code}). Point it at the GodotJS executable.`,
        ExitCode.noEngine,
      );
    const [, hasJs, version] = /mobmind-probe (true|false) (\S+)/i.exec(stdout) ?? [];
    if (hasJs === "true") return { path, version, foundThrough };
    if (hasJs !== undefined) {
      throw new Failure(
        `${subject} is a stock Godot ${version}, which cannot run JavaScript. Mobmind needs the ` +
          'GodotJS build: point GODOT at one, or unset it and run "npx mobmind engine install".',
        ExitCode.noEngine,
      );
    }
    if (signal !== null || status !== 0) {
      throw new Failure(
        `${subject} crashed on starting (${signal ?? `exit code ${status}`}).`,
        ExitCode.engineFailed,
      );
    }
    throw new Failure(
      `${subject} does not answer as Godot 4 does. Point it at the GodotJS executable.`,
      ExitCode.noEngine,
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function onPath(name: string): string | undefined {
  const file = process.platform === "win32" && !name.endsWith(".exe") ? `${name}.exe` : name;
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => folder !== "")
    .map((folder) => resolve(folder, file))
    .find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}
