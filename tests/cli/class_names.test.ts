import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { baseIn, classesIn, localTypesIn } from "../../src/upgrade/declared_classes";
import { mobmind } from "../support/cli";
import { contentsOf, makeProject } from "../support/projects";

test.each([
  ["a.gd", "\xEF\xBB\xBFclass_name Mob\r\nextends Node", ["Mob"]],
  ["a.GD", '@icon("a#b") class_name  Mob extends Node', ["Mob"]],
  ["a.gd", '# class_name Mob\nvar a := """\nclass_name Goal\n"""\nclass Weapon: pass', []],
  ["a.ts", "export default class Mob extends Node {}", ["Mob"]],
  ["a.ts", "export class Mob {}", []],
  ["a.js", "class Mob extends Node {}\nexports.default = Mob;", ["Mob"]],
  [
    "a.cs",
    "[GlobalClass, Tool]\npublic partial class Weapon : Resource {}\nclass Mob {}",
    ["Weapon"],
  ],
  ["a.gdextension", '[icons]\nGoal = "a.svg"\n[libraries]\nlinux = "a.so"', ["Goal"]],
  ["a.gdextension", '[configuration]\nentry_symbol = "limboai_init"', ["BehaviorTree"]],
])("%s with %j declares %j", (path, text, names) => expect(classesIn(path, text)).toEqual(names));

test.each([
  ["\uFEFFextends Mob\r\n", { name: "Mob" }],
  ["@tool\nclass_name Guard extends Mob", { name: "Mob" }],
  ["# extends Node\n## It extends Goal.\nextends 'é x.gd' # or Mob", { path: "é x.gd" }],
  ["class Inner extends Mob:\n\tpass\nclass Other:\n\textends Mob", {}],
])("%j extends %j", (text, base) => expect(baseIn(text)).toEqual(base));

test.each([
  ["class Goal:\n\tpass", ["Goal"]],
  ["enum Faction { RED }\nvar side: Faction = Faction.RED", ["Faction"]],
  ['const Mob = preload("res://mine.gd")\nvar all: Array[Mob]', ["Mob"]],
  ["enum Faction { RED }\nvar side := Faction.RED", []],
  ['const Mob = preload("res://addons/mobmind/nodes/mob.gd")\nvar mob: Mob', []],
])("a global name would break %j for %j", (text, names) =>
  expect(localTypesIn("a.gd", text)).toEqual(names),
);

test("install prefixes only the names that are taken, and later installs keep that", async () => {
  const project = makeProject({
    "project.godot": 'config_version=5\n[autoload]\nFaction="*res://sides.gd"\n',
    "mob.gd": "class_name Mob\n",
    "gun.gd": "class_name Weapon\n",
  });
  const { stdout } = await mobmind(["install", project]);
  expect(stdout).toContain("res://mob.gd has the name Mob, so Mobmind's Mob is MmMob");
  const installed = contentsOf(project);
  expect(installed["project.godot"]).toContain(
    'prefixed_classes=PackedStringArray("Faction", "Weapon", "Mob")',
  );
  expect(installed["addons/mobmind/nodes/mob.gd"]).toMatch(
    /^class_name MmMob$[^]*"MmFaction"[^]*:MmWeapon"/m,
  );
  expect(installed["addons/mobmind/nodes/goal.gd"]).toMatch(/^class_name Goal$/m);

  rmSync(join(project, "mob.gd"));
  delete installed["mob.gd"];
  for (const isAddonDeleted of [false, true]) {
    if (isAddonDeleted) rmSync(join(project, "addons"), { recursive: true });
    expect((await mobmind(["install", project])).stdout).toMatch(/^Mobmind \S+ is installed.*\n$/);
    expect(contentsOf(project)).toEqual(installed);
  }
});
