import { expect, test } from "vitest";
import { Checker } from "../../src/cli/check/checker";
import { Project } from "../../src/sandbox/format/project";
import { SceneReader } from "../../src/sandbox/scene/scene_reader";
import { Scripts } from "../../src/sandbox/scene/scripts";
import { findUnmodelled } from "../../src/sandbox/unmodelled";
import { makeProject } from "../support/projects";
import { COW, placing, read, ROOT, scene } from "../support/scene_text";

const pathsOf = (root) => root.descendants().map(({ path }) => path);
const withUid = (name) => scene(ROOT, `from = "${name}"`).replace("]", ' uid="uid://same"]');

test("of two copies with one uid, the one at the written path is taken", () => {
  const copies = { "a.tscn": withUid("a"), "b.tscn": withUid("b") };
  for (const name of ["a", "b"]) {
    const root = read(placing(`uid="uid://same" path="res://${name}.tscn"`), copies);
    expect(root.find("Daisy").get("from")).toBe(name);
  }
});

test("a moved script and a moved model are found by the uids beside them", () => {
  const main = placing(
    'uid="uid://model" path="res://old.glb"',
    'script = ExtResource("2")',
  ).replace("[node", '[ext_resource type="Script" uid="uid://own" path="res://old.gd" id="2"]\n$&');
  const daisy = read(main, {
    "新 cow.glb": "",
    "新 cow.glb.import": '[remap]\r\n\r\nimporter="scene"\r\nuid="uid://model"\r\n',
    "new.gd": "",
    "new.gd.uid": "\uFEFFuid://own\r\n",
  }).find("Daisy");
  expect([daisy.sceneFile, daisy.script.path]).toEqual(["res://新 cow.glb", "res://new.gd"]);
});

test("a model's editable children are kept, and the model is named as left out", () => {
  const main = placing(
    'path="res://cow.glb"',
    '[node name="Skeleton3D" parent="Daisy/Rig" index="0"]\nvisible = false',
    '[node name="Bell" type="Node3D" parent="Daisy/Rig/Skeleton3D"]',
    '[editable path="Daisy"]',
  );
  const root = read(main, { "cow.glb": "" });
  expect(pathsOf(root).at(-1)).toBe("Root/Daisy/Rig/Skeleton3D/Bell");
  expect(findUnmodelled(root)).toEqual(["res://main.tscn, Daisy: this ImportedScene is left out."]);
});

test("a renamed node is found by its id, but not as a parent once an heir has its old name", () => {
  const base = scene(ROOT, '[node name="Limb" type="Node3D" parent="." unique_id=7]');
  const heir = scene(
    '[ext_resource type="PackedScene" path="base.tscn" id="1"]',
    '[node name="Heir" instance=ExtResource("1")]',
    '[node name="Leg" parent="." unique_id=7]\nvisible = false',
  );
  const files = { "base.tscn": base, "heir.tscn": heir };
  const shoeOn = (file) =>
    placing(
      `path="${file}"`,
      '[node name="Shoe" type="Node" parent="Daisy/Leg" parent_id_path=PackedInt32Array(3, 7)]',
    ).replace(" instance=", " unique_id=3$&");
  expect(read(heir, files).find("Limb").get("visible")).toBe(false);
  expect(pathsOf(read(shoeOn("base.tscn"), files)).at(-1)).toBe("Root/Daisy/Limb/Shoe");
  expect(pathsOf(read(shoeOn("heir.tscn"), files)).at(-1)).toBe("Root/Daisy_Leg#Shoe");
});

test("what a scene says of nodes that are gone is warned of once, and the rest is read", () => {
  const heir = placing(
    'path="base.tscn"',
    '[node name="Leg" parent="Daisy"]\nvisible = false',
    '[node name="Foot" parent="Daisy/Leg"]',
    '[node name="Shoe" type="Node" parent="Daisy/Leg"]',
    '[node name="Bell" type="Node" parent="Daisy"]',
  );
  const project = new Project(makeProject({ "heir.tscn": heir, "base.tscn": scene(ROOT) }));
  const reader = new SceneReader(project, new Scripts(project));
  reader.instantiate("res://heir.tscn");
  expect(pathsOf(reader.instantiate("res://heir.tscn"))).toEqual([
    "Root",
    "Root/Daisy",
    "Root/Daisy/Bell",
    "Root/Daisy_Leg#Shoe",
  ]);
  expect(reader.warnings.map(({ file, line, text }) => `${file}:${line}: ${text}`)).toEqual([
    expect.stringContaining("res://heir.tscn:5: Leg is gone"),
    expect.stringContaining("res://heir.tscn:7: Foot is gone"),
    expect.stringContaining('res://heir.tscn:8: the parent of Shoe, "Daisy/Leg", does not exist'),
  ]);
});

test("an override can move an instance and leave it turned", () => {
  const base = scene(ROOT, "transform = Transform3D(0, 0, 2, 0, 2, 0, -2, 0, 0, 1, 1, 1)");
  const daisy = read(placing('path="a.tscn"', "position = Vector3(5, 0, 0)"), { "a.tscn": base });
  const { x, y, z } = daisy.find("Daisy").toGlobal({ x: 0, y: 0, z: 1 });
  expect([x, y, z]).toEqual([7, 0, 0].map((value) => expect.closeTo(value)));
});

const mesh = (...lines) => ['[sub_resource type="NavigationMesh" id="m"]', ...lines].join("\n");
const BAKED = "polygons = []";
const REGION = '[node name="A" type="NavigationRegion3D" parent="."]\nnavigation_mesh = ';
const BOX = '[node name="B" type="CSGBox3D" parent="A"]\nuse_collision = true';
const node = (type, line = "") => `[node name="A" type="${type}" parent="."]\n${line}`;

test.each([
  ["its timeout signal", [ROOT, node("Timer"), '[connection signal="timeout" from="A" to="."]']],
  ["this Terrain3D is left out", [ROOT, node("Terrain3D")]],
  ["this PathFollow3D is left out", [ROOT, node("PathFollow3D")]],
  ["animations are not played", [ROOT, node("AnimationTree")]],
  ["this CSGMesh3D is left out", [ROOT, node("CSGMesh3D", "use_collision = true"), BOX]],
  [
    "constant_linear_velocity is ignored",
    [ROOT, node("StaticBody3D", "constant_linear_velocity = Vector3(1, 0, 0)")],
  ],
  ["gives no navmesh", [mesh(BAKED), ROOT, `${REGION}SubResource("m")`]],
  [
    "geometry_source_geometry_mode is ignored",
    [mesh(BAKED, "geometry_source_geometry_mode = 1"), ROOT, `${REGION}SubResource("m")`, BOX],
  ],
  [
    "res://a.res is not a .tres",
    [
      '[ext_resource type="NavigationMesh" path="a.res" id="m"]',
      ROOT,
      `${REGION}ExtResource("m")`,
      BOX,
    ],
  ],
])("the sandbox says: %s", (words, lines) => {
  expect(findUnmodelled(read(scene(...lines), { "a.res": "" }))).toEqual([
    expect.stringContaining(words),
  ]);
});

test("autoloads are named", () => {
  const project = new Project(makeProject({ "project.godot": '[autoload]\nGame="*res://a.gd"\n' }));
  expect(findUnmodelled(read(scene(ROOT)), project.autoloads)).toEqual([
    "project.godot: the autoload Game is not run.",
  ]);
});

test.each([
  ["Resource", "brain", "a.res", "RSRC\0", "it is not a .tscn or a .tres"],
  ["Script", "script", "a.ts", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"],
  [
    "Script",
    "script",
    "a.ts",
    'import "res://addons/mobmind/lib/core.js";\n<<<<<<< HEAD\n',
    "merge conflict",
  ],
])("check notes a %s as %s in %s that it cannot read", (type, property, file, content, why) => {
  const main = placing('path="cow.tscn"', `${property} = ExtResource("2")`).replace(
    "[node",
    `[ext_resource type="${type}" path="${file}" id="2"]\n$&`,
  );
  const project = new Project(makeProject({ "main.tscn": main, "cow.tscn": COW, [file]: content }));
  const checker = new Checker(project);
  checker.check("res://main.tscn");
  expect(checker.findings).toEqual([
    expect.objectContaining({ severity: "note", text: expect.stringContaining(why) }),
  ]);
});
