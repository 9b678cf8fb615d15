import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { installAddon } from "../../src/cli/install/install_addon";
import { engineTest, problemsIn, runEngine } from "../support/engine";
import { makeProject } from "../support/projects";

const ASK = `extends SceneTree

func _initialize() -> void:
	var missing := []
	for member in JSON.parse_string(FileAccess.get_file_as_string("res://members.json")):
		var object: Object = load("res://addons/mobmind/" + member.script).new()
		if not object.call("has_" + member.kind, member.name):
			missing.append(member.name)
		if object is Node:
			object.free()
	print("@@missing ", JSON.stringify(missing))
	quit()
`;

// The snapshot is made with no engine, so this shows that it tells the truth.
engineTest("GDScript sees each method and signal in the snapshot of the public API", async () => {
  const snapshot = readFileSync("tests/fixtures/public_api.txt", "utf8");
  const scripts = new Map(
    [...snapshot.matchAll(/^godot (\w+) is \w+ \w+ (\S+)/gm)].map(([, type, path]) => [type, path]),
  );
  const members = [
    ...`${snapshot}godot Mob method invented`.matchAll(/^godot (\w+) (method|signal) (\w+)/gm),
  ].map(([, type, kind, name]) => ({ script: scripts.get(type), kind, name }));
  expect(members).toContainEqual({ script: "nodes/mob.gd", kind: "signal", name: "died" });
  const project = makeProject({ "ask.gd": ASK, "members.json": JSON.stringify(members) });
  installAddon("addons/mobmind", project);
  const { output } = await runEngine(project, ["--quit-after", "5", "--script", "ask.gd"]);
  expect(problemsIn(output)).toEqual([]);
  expect(output).toContain('@@missing ["invented"]');
});
