import { expect, test } from "vitest";
import { Sandbox } from "../../src/sandbox";
import { engineTest } from "../support/engine";
import { makeGame, once, runForResult } from "../support/game";
import { Level } from "../support/level";

// The crowd setting has an override and no value of its own, as the editor writes one that is at its default.
const SETTINGS = `config_version=5
[physics]
3d/default_gravity=20.0
3d/default_gravity.mobile=50.0
3d/default_gravity.debug=2.0
3d/default_gravity_vector=Vector3(0.5, -1, 0)
[mobmind]
crowd/full_count.debug=-3
crowd/small_crowd.mobile=-4
`;
const REFUSAL = [expect.stringMatching(/full_count is -3/)];

const DROP = `extends SceneTree
func _initialize() -> void:
	var level: Node = load("res://main.tscn").instantiate()
	root.add_child(level)
	await create_timer(1.0, false, true).timeout
	var at: Vector3 = level.get_node("Mob").position
	print("@@result ", JSON.stringify({"x": at.x, "y": at.y}))
	quit()
`;

const game = once(() =>
  makeGame({
    "project.godot": SETTINGS,
    "drop.gd": DROP,
    "main.tscn": String(new Level().floor().mob("Mob", "blank", [0, 10, 0])),
  }),
);

const AFTER_A_SECOND = { x: expect.closeTo(0.5, 1), y: expect.closeTo(9, 1) };

engineTest("the engine's mobs follow the gravity vector and feature overrides", async () => {
  const { seen, problems } = await runForResult(game(), ["--fixed-fps", "60", "-s", "drop.gd"]);
  expect([seen, problems]).toEqual([AFTER_A_SECOND, REFUSAL]);
});

test("and so do the sandbox's", async () => {
  await Sandbox.load();
  const sandbox = new Sandbox("res://main.tscn", { project: game() });
  sandbox.run(1);
  const { x, y } = sandbox.mob("Mob").position;
  expect([{ x, y }, sandbox.problems]).toEqual([AFTER_A_SECOND, REFUSAL]);
  sandbox.close();
});
