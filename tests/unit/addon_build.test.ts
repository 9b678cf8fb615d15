import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { catalogue } from "../../src/core";
import { contentsOf } from "../support/projects";

const addon = contentsOf("addons/mobmind");
const paths = Object.keys(addon);

test("each script has a uid of its own", () => {
  const scripts = paths.filter((path) => /^(?!script_templates).*\.(js|gd)$/.test(path));
  expect(scripts).toEqual(expect.arrayContaining(catalogue.map(({ script }) => script)));
  const uids = scripts.map((script) => addon[`${script}.uid`]);
  for (const uid of uids) expect(uid).toMatch(/^uid:\/\/[a-y0-8]{1,13}\n$/);
  expect(new Set(uids).size).toBe(scripts.length);
});

// Users' scenes hold these, so they can never change.
test.each([
  ["nodes/mob.gd", "uid://cbqovaxcp7x4s"],
  ["nodes/panic_goal.gd", "uid://cb5yhq4kdtcqe"],
  ["resources/zombie_ai.gd", "uid://bpiwykmoh8t7a"],
])("%s keeps its uid", (script, uid) => {
  expect(addon[`${script}.uid`].trim()).toBe(uid);
});

test("the zip holds the addon, ready to unpack into a project", () => {
  const zipped = Object.entries(unzipSync(readFileSync("dist/mobmind.zip")));
  expect(new Map(zipped.map(([path, bytes]) => [path, strFromU8(bytes)]))).toEqual(
    new Map(paths.map((path) => [`addons/mobmind/${path}`, addon[path]])),
  );
  expect(paths).toEqual(
    expect.arrayContaining(["plugin.cfg", "plugin.js", "LICENSE", "typings/mobmind.d.ts"]),
  );
});

test("the plugin has the package's version", () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(addon["plugin.cfg"]).toContain(`\nversion="${version}"\n`);
});

test("the presets need nothing from outside the addon", () => {
  const presets = paths.filter((path) => path.startsWith("presets/"));
  const needed = presets.flatMap((path) => addon[path].match(/res:\/\/[^"]+/g) ?? []);
  expect(needed).toContain("res://addons/mobmind/nodes/mob.gd");
  expect(needed.filter((path) => !(path.replace("res://addons/mobmind/", "") in addon))).toEqual(
    [],
  );
});

const scriptFiles = paths.filter((path) => /^lib\/\w+\.js$/.test(path));

test("each type is a shell, which names the others by path alone", () => {
  expect(paths.filter((path) => /^(nodes|resources)\/.*\.js/.test(path))).toEqual([]);
  const anyClass = new RegExp(`\\b(${catalogue.map(({ className }) => className).join("|")})\\b`);
  for (const path of paths.filter((one) => /^(nodes|resources|gdscript)\/.*\.gd$/.test(one))) {
    // A shell's base is a constant of its own, loaded by path.
    const base = /^extends (\w+)$[^]*^const \1 := preload/m.exec(addon[path])?.[1];
    const code = addon[path]
      .replace(/^class_name .*|".*?"|#.*/gm, "")
      .replace(new RegExp(`^(extends|const) ${base}\\b`, "gm"), "");
    expect(code, path).not.toMatch(anyClass);
  }
});

test.each([
  ["a global that GodotJS lacks", /\b(performance\.|new TextEncoder|structuredClone\()/],
  ["`import *` from godot, which throws", /_interopNamespace/],
  ["a Callable for a JS method, which collides with another object's", /Callable\.create\(this\b/],
  ["a bare import of a file, which logs warnings", /require\(["'](?!\.|godot(-jsb)?["'])/],
])("the scripts do not use %s", (_, pattern) => {
  expect(scriptFiles).toContain("lib/core.js");
  expect(scriptFiles.filter((path) => pattern.test(addon[path]))).toEqual([]);
});

test("nothing that a game loads requires the editor's code", () => {
  expect(scriptFiles.filter((path) => /require\(.*editor/.test(addon[path]))).toEqual([]);
});
