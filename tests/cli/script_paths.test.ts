import { lstatSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withNewPaths } from "../../src/upgrade/script_paths";
import { mobmind } from "../support/cli";
import { scratchFolder } from "../support/engine";
import { contentsOf, makeProject, writeFiles } from "../support/projects";
import { stubsOfVersion1 } from "../support/version_1";

const MOB = "res://addons/mobmind/nodes/mob";

test.each([
  `path="${MOB}.@"`,
  'load("../addons/mobmind/resources/weapon.@")',
  'load("res://addons/mobmind/nodes/%s.@" % kind)',
  "load(`res://addons/mobmind/resources/${kind}.@`)",
  'const A := "res://addons/mobmind/"\nload(A + "nodes/wait.@")',
])("%j is updated", (text) => {
  expect(withNewPaths(text.replace("@", "js"))).toBe(text.replace("@", "gd"));
});

test.each([
  'import "res://addons/mobmind/lib/mobmind.js"',
  'load("res://addons/mobmind/nodes/mine.js")',
  `load("${MOB}.json")`,
  'load("nodes/mob.js")',
  'load("res://mine/nodes/mob.js"), load("res://addons/mobmind/presets/cow.tscn")',
  'load("nodes/%s.js"), load("res://addons/mobmind/presets/cow.tscn")',
  'import "res://addons/mobmind/lib/core.js"; load(MY_GAME + "/nodes/mob.js")',
  'const A := "res://addons/mobmind/"; load(MY_GAME + "/nodes/fire.js")',
])("%j is left alone", (text) => expect(withNewPaths(text, ["game/nodes/fire.js"])).toBe(text));

const bytes = (extension) =>
  Buffer.from(`\xEF\xBB\xBFa\r\n\xE9\0\xFF "${MOB}.${extension}" \r b`, "latin1");
const OWN_FILES = [
  "é x/Level.TSCN",
  "a.tres",
  "b.scn",
  "c.gd",
  "d.ts",
  "addons/mobmind/presets/cow.tscn",
];

test("install updates the user's files, names them, changes no other byte, and nothing the second time", async () => {
  const project = makeProject({
    ...stubsOfVersion1(),
    ...Object.fromEntries(
      [...OWN_FILES, "notes.md", ".godot/uid_cache.bin"].map((path) => [path, bytes("js")]),
    ),
  });
  const { code, stdout } = await mobmind(["install", project]);
  expect(code).toBe(0);
  expect(
    [...stdout.matchAll(/^Updated the script paths in (.*)\.$/gm)].map(([, path]) => path),
  ).toEqual([...OWN_FILES].sort());
  for (const path of [...OWN_FILES, ".godot/uid_cache.bin"])
    expect(readFileSync(join(project, path)), path).toEqual(bytes("gd"));
  expect(readFileSync(join(project, "notes.md"))).toEqual(bytes("js"));
  const after = contentsOf(project);
  expect(Object.keys(after).filter((path) => /(nodes|resources)\/.*\.js/.test(path))).toEqual([]);
  expect((await mobmind(["install", project])).stdout).not.toContain("Updated");
  expect(contentsOf(project)).toEqual(after);
});

test("a shell takes the uid that its stub had in this project, and an edited stub is kept", async () => {
  const project = makeProject({
    ...stubsOfVersion1(),
    "addons/mobmind/nodes/mob.js.uid": "\uFEFFuid://own\r\n",
    "addons/mobmind/nodes/fire.js": "mine",
  });
  const { stdout } = await mobmind(["install", project]);
  expect(stdout.match(/^Kept .*/gm)).toEqual([expect.stringContaining("nodes/fire.js.bak")]);
  expect(contentsOf(join(project, "addons/mobmind/nodes"))).toMatchObject({
    "mob.gd.uid": "uid://own\n",
    "fire.js.bak": "mine",
  });
});

test("a scene that is a link stays one", async () => {
  const [project, shared] = [makeProject(), writeFiles(scratchFolder(), { "a.tscn": `${MOB}.js` })];
  symlinkSync(join(shared, "a.tscn"), join(project, "a.tscn"));
  await mobmind(["install", project]);
  expect(lstatSync(join(project, "a.tscn")).isSymbolicLink()).toBe(true);
  expect(contentsOf(shared)).toEqual({ "a.tscn": `${MOB}.gd` });
});
