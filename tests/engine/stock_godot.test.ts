import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installAddon } from "../../src/cli/install/install_addon";
import { ourProblemsIn } from "../support/game";
import { contentsOf, makeProject } from "../support/projects";
import { dumpInSandbox, roughly } from "../support/scene_dump";

const stock = process.env.STOCK_GODOT ?? "godot-stock";

function problemsOf(project, args) {
  const { status, stderr } = spawnSync(stock, ["--headless", "--path", project, ...args], {
    encoding: "utf8",
  });
  expect(status, stderr).toBe(0);
  return ourProblemsIn(stderr);
}

const MESSAGE = expect.stringMatching(/^Mobmind needs the GodotJS build .* Get the editor from/);

const RESAVE = `extends SceneTree
func _initialize() -> void:
	for path in OS.get_cmdline_user_args():
		var scene := PackedScene.new()
		var level: Node = load(path).instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
		scene.pack(level)
		ResourceSaver.save(scene, path)
		level.free()
	quit()
`;

test("a stock Godot keeps every value of a scene that it saves, and says once why mobs do not run", (context) => {
  if (spawnSync(stock, ["--version"]).error)
    context.skip("neither STOCK_GODOT nor godot-stock on PATH is a Godot 4.6 without GodotJS");
  const project = makeProject({ "resave.gd": RESAVE });
  cpSync("tests/fixtures/v1/scenes", join(project, "frozen"), { recursive: true });
  installAddon("addons/mobmind", project);
  const [before, files] = [dumpInSandbox(project, "res://frozen"), contentsOf(project)];
  const scenes = Object.keys(before).filter((path) => path.endsWith(".tscn"));

  expect(problemsOf(project, ["--import"])).toEqual([MESSAGE]);
  expect(problemsOf(project, ["--quit-after", "9", "res://frozen/level.tscn"])).toEqual([MESSAGE]);
  expect(problemsOf(project, ["--script", "resave.gd", "--", ...scenes])).toEqual([MESSAGE]);
  expect(contentsOf(project)["frozen/level.tscn"]).not.toBe(files["frozen/level.tscn"]);
  expect(dumpInSandbox(project, "res://frozen")).toEqual(roughly(before));
});
