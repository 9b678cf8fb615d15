import { expect, test } from "vitest";
import { Construct, parseSections, SceneError } from "../../src/sandbox/format/parse";

const valueOf = (text) =>
  parseSections(`[a]\nkey = ${text}\n`, "a.tscn")[1].properties.get("key").value;

test.each([
  ["-1.5e-05", -0.000015],
  ["[true, null, nan, inf, -inf, inf_neg, ]", [true, null, NaN, Infinity, -Infinity, -Infinity]],
  ['"a \\"b\\" \\\\ ; [c]\\n"', 'a "b" \\ ; [c]\n'],
  ['"two\r\nlines"', "two\nlines"],
  ['"牛 \\u00e9 \\U01F404 \\U10FFFD"', "牛 é 🐄 \u{10FFFD}"],
  ['[&"name", ^"a/b"]', ["name", "a/b"]],
  ["Vector3(1, 2, 3) ; a comment", new Construct("Vector3", [1, 2, 3])],
  ["Array[int]([1, 2])", [1, 2]],
  ['Array[ExtResource("1")]([SubResource("a")])', [new Construct("SubResource", ["a"])]],
  ['Dictionary[String, float]({\n"a": 1.0\n})', new Map([["a", 1]])],
  ["Dictionary[int, Node]({})", new Map()],
  [
    "{ 1: {}, 2: [] }",
    new Map([
      [1, new Map()],
      [2, []],
    ]),
  ],
])("%j is read", (text, expected) => {
  expect(valueOf(text)).toEqual(expected);
});

test("an input map is read, and so is what follows it", () => {
  const text =
    '[input]\n\n"move left"={\n"deadzone": 0.2,\n' +
    '"events": [Object(InputEventKey,"device":-1,"pressed":false,"script":null)\n]\n}\n' +
    "\n[physics]\n\n3d/default_gravity=3\n";
  const [, input, physics] = parseSections(text, "project.godot");
  expect(input.properties.get("move left").value.get("events")).toEqual([
    new Construct("Object", ["InputEventKey", "device", -1, "pressed", false, "script", null]),
  ]);
  expect(physics.properties.get("3d/default_gravity")).toMatchObject({ value: 3, line: 11 });
});

test.each([
  ["a cut string", '[a]\nb = "hal', /:2: .*cut short/],
  ["a cut list", "[a]\nb = Vector3(1, 2", /:2: expected "\)" but found the end of the file/],
  ["a cut heading", '\n\n[node name="A"', /:3: expected "\]"/],
  ["a key with no value", '[a]\nb = {"c": 1, "d"}', /:2: .*key has no value/],
  ["a blank value", "[a]\nb =\r\n\n[c]\n", /:2: b has no value/],
  ["a conflict between properties", "[a]\n<<<<<<< HEAD\nb = 1\n", /:2: .*merge conflict/],
  ["a conflict inside a value", '[a]\nb = {\n<<<<<<< HEAD\n"c": 1\n', /:3: .*merge conflict/],
  ["a flood of lists", `b = [${"[],".repeat(2_000_001)}]`, /:1: .*over 2000000 entries/],
  ["a flood of nodes", "[node]\n".repeat(200_000), /:100001: .*over 100000 nodes/],
  ["endless nesting", `b = ${"[".repeat(100_000)}`, /:1: values nest more than 64 deep/],
])("%s is refused with its line", (_, text, message) => {
  expect(() => parseSections(text, "a.tscn")).toThrow(
    expect.toSatisfy((error) => error instanceof SceneError && message.test(error.message)),
  );
});

test("millions of blank lines and comments are skipped", () => {
  const [top] = parseSections(`${"\n;\n".repeat(6_000_000)}a=1`, "a.tscn");
  expect(top.properties.get("a").value).toBe(1);
});
