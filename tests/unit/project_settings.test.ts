import { expect, test } from "vitest";
import { enablePlugin } from "../../src/cli/project_settings";

const OURS = '"res://addons/mobmind/plugin.cfg"';
const ENTRY = `enabled=PackedStringArray(${OURS})`;

// What is between the guillemets is what gets added.
test.each([
  ["no section", `config_version=5\n«\n[editor_plugins]\n\n${ENTRY}\n»`],
  ["no final newline", `; a comment«\n\n[editor_plugins]\n\n${ENTRY}\n»`],
  ["CRLF and a byte-order mark", `\uFEFFa="é"\r\n«\r\n[editor_plugins]\r\n\r\n${ENTRY}\r\n»`],
  ["the heading inside a string", `a="\n[editor_plugins]\n"\n«\n[editor_plugins]\n\n${ENTRY}\n»`],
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

test.each(["true", '"a"', "Vector2(1, 2)", "[1]"])("enabled=%s is refused", (value) => {
  expect(() => enablePlugin(`[editor_plugins]\nenabled=${value}\n`, "project.godot")).toThrow(
    "project.godot:2: enabled must be a PackedStringArray",
  );
});
