import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { measureBody } from "../../src/core/tooling/scene/measure_body";
import { Sandbox, SceneError } from "../../src/sandbox";
import { Project } from "../../src/sandbox/format/project";
import { findUnmodelled } from "../../src/sandbox/unmodelled";
import { Level, resource } from "../support/level";
import { makeProject } from "../support/projects";
import { COW, placing, read, ROOT, scene } from "../support/scene_text";

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const filesOf = (count, extension, make) =>
  Object.fromEntries(times(count, (i) => [`${i}.${extension}`, make(i)]));
const instances = (count) =>
  times(count, (i) => `[node name="n${i}" parent="." instance=ExtResource("1")]`).join("\n");
const refusal = (message) =>
  expect.toSatisfy((error) => error instanceof SceneError && message.test(error.message));

test("64 scenes may hold one another, and no more", () => {
  const chain = filesOf(64, "tscn", (i) =>
    i < 63 ? placing(`path="${i + 1}.tscn"`) : scene(ROOT),
  );
  expect(read(placing('path="1.tscn"'), chain).descendants()).toHaveLength(64);
  expect(() => read(placing('path="0.tscn"'), chain)).toThrow(
    refusal(/main.tscn nests scenes and resources over 64 deep, down to res:\/\/63.tscn/),
  );
});

test("a long chain of resource files is refused", () => {
  const link = (i) => `[ext_resource type="Resource" path="${i}.tres" id="1"]`;
  const chain = filesOf(70, "tres", (i) =>
    ['[gd_resource type="Resource"]', link(i + 1), '[resource]\na = ExtResource("1")'].join("\n"),
  );
  expect(() => read(scene(link(0), ROOT, 'a = ExtResource("1")'), chain)).toThrow(
    refusal(/over 64 deep/),
  );
});

test("a tree's depth counts through its instances", () => {
  const deep = (i) =>
    scene(
      `[ext_resource type="PackedScene" path="${i + 1}.tscn" id="1"]`,
      ROOT,
      ...times(150, (depth) => `[node name="a" type="Node" parent=".${"/a".repeat(depth)}"]`),
      `[node name="b" parent=".${"/a".repeat(150)}" instance=ExtResource("1")]`,
    );
  const files = { ...filesOf(50, "tscn", deep), "50.tscn": scene(ROOT) };
  expect(() => read(placing('path="0.tscn"'), files)).toThrow(
    refusal(/1.tscn:\d+: nodes nest over 200 deep in res:\/\/main.tscn/),
  );
});

test("few nodes with a great many properties are refused", () => {
  const wordy = scene(ROOT, times(3000, (i) => `p${i} = 1`).join("\n"));
  expect(() => read(placing('path="a.tscn"', instances(3000)), { "a.tscn": wordy })).toThrow(
    refusal(/main.tscn has over 2000000 entries/),
  );
});

test("a brain whose deciders each hold the next ten times is cut short and reported", async () => {
  let brain = resource("AttackAction");
  for (let depth = 0; depth < 7; depth++)
    brain = resource("AIController", { actions: Array(10).fill(brain) });
  const folder = makeProject({
    "main.tscn": String(new Level().floor().mob("Hydra", "res://cow.tscn", [0, 0, 0], { brain })),
    "cow.tscn": COW,
  });
  const sandbox = await Sandbox.open(join(folder, "main.tscn"));
  onTestFinished(() => sandbox.close());
  expect(sandbox.problems[0]).toMatch(/Hydra > brain .*actions\[0\] holds over 20000 resources/);
});

test.each([
  [23, []],
  [24, [/actions\[23\].* nests resources and tasks over 24 deep/, /actions\[23\].* no action/]],
])(
  "a chain of %d resources counts in full where its links were met before",
  async (count, problems) => {
    const actions = [resource("WaitAction")];
    while (actions.length < count)
      actions.push(resource("SpecialAbility", { action: actions.at(-1) }));
    const brain = resource("AIController", { actions });
    const folder = makeProject({
      "main.tscn": String(new Level().floor().mob("Totem", "res://cow.tscn", [0, 0, 0], { brain })),
      "cow.tscn": COW,
    });
    const sandbox = await Sandbox.open(join(folder, "main.tscn"));
    onTestFinished(() => sandbox.close());
    expect(sandbox.problems).toEqual(problems.map((pattern) => expect.stringMatching(pattern)));
  },
);

test("a convex shape of 200,000 points is measured", () => {
  const main = scene(
    '[sub_resource type="ConvexPolygonShape3D" id="1"]',
    `points = PackedVector3Array(${Array(600_000).fill(2)})`,
    ROOT,
    '[node name="Shape" type="CollisionShape3D" parent="."]\nshape = SubResource("1")',
  );
  expect(measureBody(read(main))).toMatchObject({ radius: 2, height: 4 });
});

test("instances share a large value", () => {
  const heavy = scene(ROOT, `points = PackedVector3Array(${Array(90_000).fill(1)})`);
  const { nodes } = read(placing('path="a.tscn"', instances(5000)), { "a.tscn": heavy });
  expect(nodes[0].get("points")).toHaveLength(30_000);
  expect(nodes[5000].get("points")).toBe(nodes[0].get("points"));
});

test("a script at the end of 20,000 linked resources is still named", () => {
  const main = scene(
    '[ext_resource type="Script" path="own.gd" id="1"]',
    '[sub_resource type="Resource" id="0"]\nscript = ExtResource("1")',
    times(
      20_000,
      (i) => `[sub_resource type="Resource" id="${i + 1}"]\nnext = [SubResource("${i}")]`,
    ).join("\n"),
    ROOT,
    'first = SubResource("20000")',
  );
  expect(findUnmodelled(read(main, { "own.gd": "" }))).toEqual([
    expect.stringContaining("own.gd is not run"),
  ]);
});

test("folders that each link twice to the next are listed once, and a nested project not at all", () => {
  const files = Object.fromEntries(times(40, (i) => [`${i}/a.tres`, ""]));
  const folder = makeProject({ ...files, "other/project.godot": "", "other/a.tres": "" });
  for (let i = 0; i < 39; i++)
    for (const name of ["x", "y"]) symlinkSync(`../${i + 1}`, join(folder, `${i}/${name}`));
  expect(new Project(folder).files()).toEqual(
    [...Object.keys(files), "project.godot"].map((path) => `res://${path}`).sort(),
  );
});
