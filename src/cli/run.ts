import { resolve } from "node:path";
import { createInterface } from "node:readline/promises";
import type { Project } from "../sandbox/format/project";
import { ensureClassList } from "./engine/class_list";
import { installEngine } from "./engine/download";
import { findEngine, HOW_TO_GET_AN_ENGINE, type Engine } from "./engine/find";
import { runHeadless, runInWindow } from "./engine/launch";
import { ExitCode, Failure } from "./failure";
import { writeWhole } from "./files";
import { replayPage } from "./replay/page";
import { record, type Recording } from "./replay/record";
import { findScene, findScenesWithMobs, openProject } from "./scenes";
import { printable, summarise } from "./summary";

const DEFAULT_SECONDS = 30;

export interface RunOptions {
  readonly project?: string;
  readonly headless?: boolean;
  readonly engine?: boolean;
  readonly sandbox?: boolean;
  readonly seconds?: number;
  readonly seed?: number;
  readonly replay: string;
}

export async function run(sceneName: string | undefined, options: RunOptions): Promise<void> {
  const project = openProject(options.project, sceneName);
  const scene = sceneName === undefined ? undefined : findScene(project, sceneName);
  const engine = options.sandbox === true ? null : await chooseEngine(options.engine === true);
  if (engine !== null) ensureClassList(engine, project);
  if (engine !== null && options.headless !== true && canOpenWindow()) {
    return runInWindow(engine, project, scene, options);
  }
  const scenes = scene === undefined ? findScenesWithMobs(project) : [scene];
  const settings = { seconds: options.seconds ?? DEFAULT_SECONDS, seed: options.seed ?? 1 };
  const problems =
    engine === null
      ? await runInSandbox(project, scenes, settings, options.replay)
      : await runInEngine(engine, project, scenes, settings);
  if (problems > 0)
    throw new Failure(`${problems} error(s) were logged; see above.`, ExitCode.sceneErrors);
}

export interface RunSettings {
  readonly seconds: number;
  readonly seed: number;
}

async function runInEngine(
  engine: Engine,
  project: Project,
  scenes: string[],
  settings: RunSettings,
): Promise<number> {
  let problems = 0;
  for (const scene of scenes) {
    console.log(
      `\n${printable(scene)}: ${settings.seconds} s in Godot ${engine.version}, with no window`,
    );
    const { events, errors } = await runHeadless(engine, project, scene, settings);
    console.log(summarise(events, settings.seconds));
    problems += errors;
  }
  return problems;
}

async function runInSandbox(
  project: Project,
  scenes: string[],
  settings: RunSettings,
  replay: string,
): Promise<number> {
  const recordings: Recording[] = [];
  let problems = 0;
  for (const scene of scenes) {
    process.stdout.write(`\n${printable(scene)}: ${settings.seconds} s in the sandbox `);
    const { recording, sandbox } = await record(project, scene, settings, () =>
      process.stdout.write("."),
    );
    console.log(
      `\n${summarise(
        sandbox.events,
        settings.seconds,
        sandbox.mobs.map((mob) => mob.name),
      )}`,
    );
    for (const line of sandbox.unmodelled) console.log(`  Not modelled: ${printable(line)}`);
    for (const line of sandbox.warnings) console.error(`Warning: ${printable(line)}`);
    for (const line of sandbox.problems) console.error(printable(line));
    problems += sandbox.problems.length;
    recordings.push(recording);
    sandbox.close();
  }
  writeWhole(replay, replayPage(recordings));
  console.log(`\nOpen the replay in a browser: ${resolve(replay)}`);
  return problems;
}

async function chooseEngine(required: boolean): Promise<Engine | null> {
  const found = findEngine();
  if (found !== null) return found;
  if (required) throw new Failure(HOW_TO_GET_AN_ENGINE, ExitCode.noEngine);
  console.log(HOW_TO_GET_AN_ENGINE);
  if (await agreesToDownload()) return installEngine();
  console.log("Running in the sandbox instead.");
  return null;
}

/** Silence means no, so that the command ends by itself. */
async function agreesToDownload(): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY || process.env.CI) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  terminal.on("SIGINT", () => process.exit(130));
  try {
    const answer = await terminal.question("Download it now? [y/N] ", {
      signal: AbortSignal.timeout(10_000),
    });
    return /^y/i.test(answer.trim());
  } catch {
    return false;
  } finally {
    terminal.close();
  }
}

function canOpenWindow(): boolean {
  const { CI, DISPLAY, WAYLAND_DISPLAY } = process.env;
  return !CI && (process.platform !== "linux" || Boolean(DISPLAY || WAYLAND_DISPLAY));
}
