import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inject, test } from "vitest";

export const engine = inject("engine");

export function testProject(physics = "Jolt Physics") {
  return join(inject("projects"), physics);
}

/** A new empty folder that is removed after the run. */
export function scratchFolder() {
  return mkdtempSync(join(inject("projects"), "scratch-"));
}

export function engineTest(name, body) {
  test(name, (context) => (engine ? body() : context.skip("no GodotJS engine was found")));
}

/** Both streams go to one file, so that errors stay in order with what was printed. A `prelude` is for the shell. */
export async function runEngine(project, args, prelude = undefined) {
  const log = join(scratchFolder(), "log");
  const file = openSync(log, "w");
  const command = [engine.path, "--headless", "--path", project, ...args];
  if (prelude) command.unshift("sh", "-c", `${prelude}; exec "$@"`, "sh");
  const child = spawn(command[0], command.slice(1), {
    stdio: ["ignore", file, file],
    timeout: 540_000,
    killSignal: "SIGKILL",
  });
  const [code] = await once(child, "close");
  closeSync(file);
  return { code, output: readFileSync(log, "utf8") };
}

/** Jolt says this, waits and carries on, when a busy machine keeps its threads from running. */
const BUSY_MACHINE = /^Jolt Physics job system exceeded the maximum number of jobs/;

export function problemsIn(output) {
  return [...output.matchAll(/^(?:SCRIPT |USER )?(?:ERROR|WARNING): (.*)$/gm)]
    .map((match) => match[1])
    .filter((problem) => !BUSY_MACHINE.test(problem));
}
