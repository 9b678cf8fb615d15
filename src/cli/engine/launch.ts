import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import {
  JOURNAL_PREFIX,
  SEED_FLAG,
  TRACE_FLAG,
  type JournalEntry,
} from "../../core/tooling/journal";
import type { Project } from "../../sandbox/format/project";
import { ExitCode, Failure } from "../failure";
import type { RunSettings } from "../run";
import { patienceInSeconds, type Engine } from "./find";

const FRAMES_PER_SECOND = 60;

export interface EngineRun {
  readonly events: JournalEntry[];
  readonly errors: number;
}

/** Runs as fast as the machine allows, and collects the mobs' signals. */
export async function runHeadless(
  engine: Engine,
  project: Project,
  scene: string,
  settings: RunSettings,
): Promise<EngineRun> {
  const args = [
    "--headless",
    "--no-header",
    "--path",
    project.root,
    scene,
    ...timed(settings.seconds),
  ];
  const child = spawn(engine.path, [...args, "--", TRACE_FLAG, `${SEED_FLAG}=${settings.seed}`], {
    stdio: ["ignore", "pipe", "pipe"],
  });
  const events: JournalEntry[] = [];
  let errors = 0;
  let hung = false;
  const watchdog = setTimeout(() => {
    hung = true;
    child.kill("SIGKILL");
    // A process that it started may still hold the pipes open.
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  }, patienceInSeconds() * 1000);
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on("line", (line) => {
      const entry = readEntry(line);
      if (entry !== null) {
        events.push(entry);
        // Only the passing of game time shows life: a script stuck in a loop may well be printing.
        if (entry.mob === undefined) watchdog.refresh();
        return;
      }
      if (/^(SCRIPT |USER )?ERROR:/.test(line)) errors++;
      if (line !== "" && !line.startsWith("[jsb][Debug]")) console.error(line);
    });
  }
  const ending = await once(child, "close").finally(() => clearTimeout(watchdog));
  if (hung) {
    throw new Failure(
      `The engine hung in ${scene}: no game time passed for ${patienceInSeconds()} s, so it was ` +
        "stopped. If the scene is only slow, raise MOBMIND_ENGINE_TIMEOUT.",
      ExitCode.engineFailed,
    );
  }
  checkEnding(ending, scene);
  return { events, errors };
}

/** Runs until the window is closed, or for `seconds`. */
export async function runInWindow(
  engine: Engine,
  project: Project,
  scene: string | undefined,
  { seconds, seed }: Partial<RunSettings>,
): Promise<void> {
  if (scene === undefined && project.setting("application/run/main_scene") === undefined) {
    throw new Failure(
      `${project.root} has no main scene. Name the scene to run.`,
      ExitCode.badInput,
    );
  }
  const args = [
    ...["--path", project.root, ...(scene === undefined ? [] : [scene])],
    ...(seconds === undefined ? [] : ["--max-fps", String(FRAMES_PER_SECOND), ...timed(seconds)]),
    ...(seed === undefined ? [] : ["--", `${SEED_FLAG}=${seed}`]),
  ];
  checkEnding(
    await once(spawn(engine.path, args, { stdio: "inherit" }), "close"),
    scene ?? "the main scene",
  );
}

function timed(seconds: number): string[] {
  return [
    "--fixed-fps",
    String(FRAMES_PER_SECOND),
    "--quit-after",
    String(Math.ceil(seconds * FRAMES_PER_SECOND)),
  ];
}

function readEntry(line: string): JournalEntry | null {
  if (!line.startsWith(JOURNAL_PREFIX)) return null;
  try {
    return JSON.parse(line.slice(JOURNAL_PREFIX.length)) as JournalEntry;
  } catch {
    return null;
  }
}

function checkEnding([code, signal]: unknown[], scene: string): void {
  if (code === 0) return;
  const how = typeof signal === "string" ? signal : `exit code ${String(code)}`;
  throw new Failure(
    `The engine crashed in ${scene} (${how}). Its last output is above.`,
    ExitCode.engineFailed,
  );
}
