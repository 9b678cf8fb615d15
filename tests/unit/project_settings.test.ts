import fc from "fast-check";
import { expect, test } from "vitest";
import { enablePlugin } from "../../src/cli/project_settings";
import { parseSettings, SceneError } from "../../src/sandbox/format/parse";
import { Project } from "../../src/sandbox/format/project";
import { damaged } from "../support/damage";
import { makeProject } from "../support/projects";

const OURS = '"res://addons/mobmind/plugin.cfg"';
const ENTRY = `enabled=PackedStringArray(${OURS})`;

// What is between the guillemets is what gets added.
test.each([
  ["no section", `config_version=5\n«\n[editor_plugins]\n\n${ENTRY}\n»`],
  ["no final newline", `; a comment«\n\n[editor_plugins]\n\n${ENTRY}\n»`],
  ["CRLF and a byte-order mark", `\uFEFFa="é"\r\n«\r\n[editor_plugins]\r\n\r\n${ENTRY}\r\n»`],
  ["the heading inside a string", `a="\n[editor_plugins]\n"\n«\n[editor_plugins]\n\n${ENTRY}\n»`],
  ["a space in a heading", `[My Addon é]\na=1\n[editor_plugins]«\n\n${ENTRY}»\n`],
  ["an empty section", `[editor_plugins]«\n\n${ENTRY}»\n\n[input]\nenabled={}\n`],
  ["an empty list", `[editor_plugins]\nenabled=PackedStringArray(«${OURS}»)\n`],
  ["another plugin", `[editor_plugins]\nenabled = PackedStringArray("a (1)"«, ${OURS}») ; mine\n`],
  ["ours commented out", `[editor_plugins]\n;${ENTRY}\nenabled=PackedStringArray(«${OURS}»)\n`],
  ["a trailing comma", `[editor_plugins]\nenabled=PackedStringArray("a"«, ${OURS}», )\n`],
  [
    "comments in the list",
    `[editor_plugins]\nenabled=PackedStringArray(\n"a"«, ${OURS}», ; "b"\n)\n`,
  ],
  ["a plain array", `[editor_plugins]\nenabled=["a"«, ${OURS}»]\n`],
  ["a typed array", `[editor_plugins]\nenabled=Array[String](["a"«, ${OURS}»])\n`],
  ["an empty typed array", `[editor_plugins]\nenabled=Array[String]([«${OURS}»])\n`],
  ["two sections", `[editor_plugins]\nenabled=["a"]\n[editor_plugins]\nenabled=["b"«, ${OURS}»]\n`],
])("with %s, it adds the plugin once and changes nothing else", (_, marked) => {
  const after = marked.replace(/[«»]/g, "");
  expect(enablePlugin(marked.replace(/«.*»/s, ""), "project.godot")).toBe(after);
  expect(enablePlugin(after, "project.godot")).toBe(after);
});

test.each(["true", '"a"', "Vector2(1, 2)", "Color()", "[1]"])("enabled=%s is refused", (value) => {
  expect(() => enablePlugin(`[editor_plugins]\nenabled=${value}\n`, "project.godot")).toThrow(
    "project.godot:2: enabled must be a PackedStringArray",
  );
});

test("a Godot 3 project is refused", () => {
  expect(() => enablePlugin("config_version=4\n", "project.godot")).toThrow(/:1: .*from Godot 3/);
});

test("the last section to give a setting wins, and override.cfg after that", () => {
  const project = new Project(
    makeProject({ "project.godot": "[a]\nb=1\nc=1\n[a]\nb=2\n", "override.cfg": "[a]\nc=3\n" }),
  );
  expect([project.setting("a/b"), project.setting("a/c")]).toEqual([2, 3]);
});

test("damaged settings are refused, or gain the plugin and keep every other value and byte", () => {
  const sample =
    '\uFEFF; é\r\nconfig_version=5\r\n[My Addon]\r\nname="a\\"\r\n[b]"\r\n[editor_plugins]\r\n' +
    'enabled=PackedStringArray("a", "b")\r\n[input]\r\ngo={\r\n"events": [Object(Key,"a":1)]\r\n}\r\n';
  const valuesOf = (text) =>
    Object.fromEntries(
      parseSettings(text, "").flatMap(({ tag, properties }) =>
        [...properties].map(([key, { value }]) => [`${tag}/${key}`, value?.args ?? value]),
      ),
    );
  const outcomes = new Set();
  const property = fc.property(damaged(sample), (before) => {
    let after;
    try {
      after = enablePlugin(before, "project.godot");
    } catch (error) {
      expect(error).toBeInstanceOf(SceneError);
      expect(error.message).toMatch(/^project.godot:\d+: /);
      return void outcomes.add("refused");
    }
    outcomes.add("edited");
    const old = valuesOf(before);
    const enabled = [...(old["editor_plugins/enabled"] ?? []), JSON.parse(OURS)];
    expect(valuesOf(after)).toEqual({ ...old, "editor_plugins/enabled": enabled });
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    expect(after.endsWith(before.slice(same))).toBe(true);
    expect(enablePlugin(after, "project.godot")).toBe(after);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(outcomes.size).toBe(2);
});
