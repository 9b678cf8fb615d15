import { cpSync } from "node:fs";
import { expect } from "vitest";
import { problemsIn, runEngine, scratchFolder, testProject } from "./engine";

/** Runs a script of a folder of fixtures. Returns what it printed with `see`, and what the engine logged. */
export async function seenIn(folder, script, args, physics = undefined) {
  const project = scratchFolder();
  cpSync(testProject(physics), project, { recursive: true });
  cpSync(`tests/fixtures/${folder}`, project, { recursive: true });
  const pace = ["--fixed-fps", "60", "--quit-after", "400000"];
  const { code, output } = await runEngine(project, [...pace, "--script", script, "--", ...args]);
  expect(code, output.slice(-2000)).toBe(0);
  const seen = [...output.matchAll(/^@@(\w+) (.*)$/gm)].map(([, key, json]) => [
    key,
    JSON.parse(json),
  ]);
  return { ...Object.fromEntries(seen), problems: problemsIn(output) };
}
