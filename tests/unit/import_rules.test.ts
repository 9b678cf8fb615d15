import { ESLint } from "eslint";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";

// The linted file is imaginary, so the compiler has no types for it.
const eslint = new ESLint({ overrideConfig: tseslint.configs.disableTypeChecked });

async function rulesBroken(layer, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: `src/${layer}/example.ts` });
  return messages.map(({ ruleId }) => ruleId);
}

test.each([
  ["core", "godot"],
  ["core", "node:fs"],
  ["core", "../sandbox"],
  ["godot", "../sandbox"],
  ["sandbox", "../godot"],
  ["core", "../godot/runtime"],
  ["core", "../sandbox/sandbox"],
  ["godot", "../editor/plugin"],
  ["godot", "../sandbox/sandbox"],
  ["godot", "node:fs"],
  ["godot/shells", "godot-jsb"],
  ["editor", "godot-jsb"],
  ["upgrade", "godot"],
  ["upgrade", "node:fs"],
  ["editor", "../cli/files"],
  ["sandbox", "godot"],
  ["sandbox", "../cli/files"],
  ["cli", "../godot/addon"],
])("%s may not import %s", async (layer, module) => {
  expect(await rulesBroken(layer, `export * from "${module}";`)).toEqual(["no-restricted-imports"]);
});

test.each([
  ["editor", "../godot/addon"],
  ["godot", "../core"],
  ["cli", "../sandbox"],
  ["sandbox", "../core"],
])("%s may import %s", async (layer, module) => {
  expect(await rulesBroken(layer, `export * from "${module}";`)).toEqual([]);
});

test("the core may use neither the wall clock nor unseeded randomness", async () => {
  expect(await rulesBroken("core", "export const a = Date.now() + Math.random();")).toEqual([
    "no-restricted-globals",
    "no-restricted-properties",
  ]);
});
