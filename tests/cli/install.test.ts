import { chmodSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mobmind } from "../support/cli";
import { scratchFolder } from "../support/engine";
import { contentsOf, makeProject } from "../support/projects";

const ADDON = contentsOf("addons/mobmind");
const settings = (plugins) =>
  `\uFEFF; Mine\r\n[application]\r\nconfig/name = "Bêtes"\r\n[editor_plugins]\r\nenabled=PackedStringArray(${plugins})\r\n[z]\r\na=1.50`;

test("it copies the addon, adds only its entry to project.godot, and can be repeated", async () => {
  const project = makeProject({ "project.godot": settings('"other"') });
  expect(await mobmind(["install", project])).toMatchObject({ code: 0, stderr: "" });
  const installed = contentsOf(project);
  expect(installed["project.godot"]).toBe(settings('"other", "res://addons/mobmind/plugin.cfg"'));
  expect(contentsOf(join(project, "addons/mobmind"))).toEqual(ADDON);
  expect((await mobmind(["install", "."], { cwd: project })).code).toBe(0);
  expect(contentsOf(project)).toEqual(installed);
});

test.each([
  [
    "part of an install",
    { "addons/mobmind/mine.tres": "mine", "addons/mobmind/plugin.js": ADDON["plugin.js"] },
  ],
  [
    "one cut off while copying",
    { "addons/mobmind/mine.tres": "mine", "addons/.mobmind-new/half.js": "" },
  ],
  [
    "one cut off in the swap",
    { "addons/.mobmind-old/mine.tres": "mine", "addons/.mobmind-new/half.js": "" },
  ],
  [
    "one cut off while tidying",
    { "addons/mobmind/mine.tres": "mine", "addons/.mobmind-old/mine.tres": "stale" },
  ],
])("over %s, it keeps the user's files and leaves no litter", async (_, files) => {
  const project = makeProject(files);
  expect((await mobmind(["install", project])).code).toBe(0);
  expect(readdirSync(join(project, "addons"))).toEqual(["mobmind"]);
  expect(contentsOf(join(project, "addons/mobmind"))).toEqual({ ...ADDON, "mine.tres": "mine" });
});

test("a linked addon folder stays a link, and project.godot keeps its permissions", async () => {
  const [project, shared] = [makeProject({ "addons/other/a": "" }), scratchFolder()];
  symlinkSync(shared, join(project, "addons/mobmind"));
  chmodSync(join(project, "project.godot"), 0o660);
  await mobmind(["install", project]);
  expect(lstatSync(join(project, "addons/mobmind")).isSymbolicLink()).toBe(true);
  expect(contentsOf(shared)).toEqual(ADDON);
  expect(statSync(join(project, "project.godot")).mode & 0o777).toBe(0o660);
});

test.each([
  [
    "a merge conflict",
    { "project.godot": "a=1\n<<<<<<< HEAD\n" },
    /project.godot:2: .*merge conflict/,
  ],
  [
    "cut settings",
    { "project.godot": '[application]\nconfig/name="Bê' },
    /project.godot:2: .*cut short/,
  ],
  ["a file where addons/ belongs", { addons: "" }, /addons/],
])("with %s, it fails and writes nothing", async (_, files, message) => {
  const project = makeProject(files);
  const before = contentsOf(project);
  const { code, stderr } = await mobmind(["install", project]);
  expect(code).toBe(2);
  expect(stderr).toMatch(/^mobmind: .*\n$/);
  expect(stderr).toMatch(message);
  expect(contentsOf(project)).toEqual(before);
});

test("a project that does not exist is not made", async () => {
  const { code, stderr, cwd } = await mobmind(["install", "nowhere"]);
  expect([code, stderr]).toEqual([
    2,
    "mobmind: nowhere is not a Godot project: it has no project.godot.\n",
  ]);
  expect(existsSync(join(cwd, "nowhere"))).toBe(false);
});
