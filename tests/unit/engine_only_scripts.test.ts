import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Sandbox } from "../../src/sandbox";
import { Level, ownResource, resource, file } from "../support/level";
import { makeProject } from "../support/projects";

const treeWith = (script) => `[gd_scene format=3]
[ext_resource type="Script" path="res://addons/mobmind/nodes/selector.gd" id="1"]
[ext_resource type="Script" path="${script}" id="2"]
[node name="Choose" type="Node"]
script = ExtResource("1")
[node name="Stare" type="Node" parent="."]
script = ExtResource("2")
`;

/** A level with a goal, a task and an action of the user's, which all hold `text`. */
async function open(extension, text) {
  const [goal, task, action] = ["goal", "task", "action"].map((name) => `${name}.${extension}`);
  const tree = file("res://tree.tscn");
  const actions = [ownResource(`res://${action}`, {})];
  const level = new Level()
    .floor()
    .mob("Cow", "blank", [0, 0, 0])
    .goals("Cow", [["Rest", `res://${goal}`, {}]])
    .mob("Guard", "blank", [3, 0, 0], { brain: resource("BehaviorTree", { tree }) })
    .mob("Raider", "blank", [6, 0, 0], { brain: resource("AIController", { actions }) });
  const project = makeProject({
    "level.tscn": String(level),
    "tree.tscn": treeWith(`res://${task}`),
    ...{ [goal]: text, [task]: text, [action]: text },
  });
  cpSync("addons/mobmind/presets", join(project, "addons/mobmind/presets"), { recursive: true });
  const sandbox = await Sandbox.open("res://level.tscn", { project });
  onTestFinished(() => sandbox.close());
  sandbox.run(0.2);
  return sandbox;
}

const naming = (lines, script) => lines.filter((line) => line.includes(script));

test("a behaviour in GDScript is named once as left out, and is no problem", async () => {
  const sandbox = await open("gd", "extends Node\n");
  expect(sandbox.problems).toEqual([]);
  for (const script of ["goal.gd", "task.gd", "action.gd"])
    expect(naming(sandbox.unmodelled, script)).toEqual([expect.stringContaining("is not run")]);
});

test("a behaviour whose TypeScript is broken is a problem, which gives the cause", async () => {
  const { problems } = await open("ts", 'throw new Error("oops");');
  for (const script of ["goal.ts", "task.ts", "action.ts"])
    expect(naming(problems, script)).toEqual([expect.stringContaining("oops")]);
});
