import { cpSync } from "node:fs";
import { problemsIn, runEngine, scratchFolder, testProject } from "./engine";

export function projectWith(folder, physics = undefined) {
  const project = scratchFolder();
  cpSync(testProject(physics), project, { recursive: true });
  cpSync(`tests/fixtures/${folder}`, project, { recursive: true });
  return project;
}

/** Runs a script, and returns what it printed with `see` and what the engine logged. A crash counts as logged. */
export async function seenIn(project, script, args, prelude = undefined) {
  const pace = ["--fixed-fps", "60", "--quit-after", "400000"];
  const { code, output } = await runEngine(
    project,
    [...pace, "--script", script, "--", ...args],
    prelude,
  );
  const seen = [...output.matchAll(/^@@(\w+) (.*)$/gm)].map(([, key, json]) => [
    key,
    JSON.parse(json),
  ]);
  return {
    ...Object.fromEntries(seen),
    problems: [...problemsIn(output), ...(code === 0 ? [] : [`exit ${code}`])],
  };
}
