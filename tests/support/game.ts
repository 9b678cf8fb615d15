import { execFileSync, spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "vitest";
import { engine, problemsIn, runEngine } from "./engine";
import { makeProject } from "./projects";
import { writeTemplates } from "./templates";

/** A project with the addon, the filled script templates in `own/`, and its TypeScript built. */
export function makeGame(files, fixtures = []) {
  const project = makeProject(files);
  cpSync("addons/mobmind", join(project, "addons/mobmind"), { recursive: true });
  for (const fixture of fixtures) cpSync(fixture, project, { recursive: true });
  writeTemplates(join(project, "own"));
  buildTypeScript(project);
  return project;
}

export function buildTypeScript(project) {
  const compiler = resolve("node_modules/@godot-js/godot-ts/dist/index.js");
  execFileSync(process.execPath, [compiler, "build"], { cwd: project });
}

/** Runs a script that prints its result as JSON. The limit ends one that broke off. */
export async function runForResult(project, args) {
  const { code, output } = await runEngine(project, ["--quit-after", "20000", ...args]);
  const result = /^@@result (.*)$/m.exec(output);
  expect([code, result !== null], output).toEqual([0, true]);
  return { seen: JSON.parse(result[1]), problems: ourProblemsIn(output), output };
}

/** An editor that was built without some of its modules always logs these. */
const MISSING_MODULES = /^(Some locales|Occlusion culling)/;

export function ourProblemsIn(output) {
  return problemsIn(output).filter((problem) => !MISSING_MODULES.test(problem));
}

export const isV8 = once(() => {
  const project = makeProject({ "idle.gd": "extends SceneTree\n" });
  const args = ["--headless", "--verbose", "--quit", "--path", project, "--script", "idle.gd"];
  return /Runtime: v8/i.test(spawnSync(engine.path, args, { encoding: "utf8" }).stdout);
});

/** For a run of the engine that several tests share. */
export function once(make) {
  let made;
  return () => (made ??= make());
}
