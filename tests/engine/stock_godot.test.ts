import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { enablePlugin } from "../../src/cli/project_settings";
import { problemsIn } from "../support/engine";
import { makeProject } from "../support/projects";

const stock = process.env.STOCK_GODOT ?? "godot-stock";

function problemsOf(project, args) {
  const { status, stderr } = spawnSync(stock, ["--headless", "--path", project, ...args], {
    encoding: "utf8",
  });
  expect(status, stderr).toBe(0);
  return problemsIn(stderr);
}

test("a stock Godot says once that it cannot run Mobmind, in the editor and in a game", (context) => {
  if (spawnSync(stock, ["--version"]).error)
    context.skip("neither STOCK_GODOT nor godot-stock on PATH is a Godot 4.6 without GodotJS");
  const project = makeProject({
    "project.godot": enablePlugin("config_version=5\n", "project.godot"),
    "main.tscn": '[gd_scene format=3]\n[node name="Main" type="Node"]\n',
  });
  cpSync("addons/mobmind", join(project, "addons/mobmind"), { recursive: true });
  const message = expect.stringMatching(
    /^Mobmind needs the GodotJS build .* Open the project with/,
  );
  expect(problemsOf(project, ["--import"])).toEqual([message]);
  expect(problemsOf(project, ["--quit", "res://main.tscn"])).toEqual([message]);
});
