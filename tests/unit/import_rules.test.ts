import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { ESLint } from "eslint";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";
import { filesUnder } from "../../src/cli/files";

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

test.each([
  ["core/base", "../kernel/agent"],
  ["core/deciders", "../services/rays"],
  ["core/features/movement", "../combat/swing"],
  ["core/features/combat", "../../content/zombie_ai"],
  ["core/tooling", "../catalogue"],
])("%s may not import %s, not even its types", async (layer, module) => {
  expect(await rulesBroken(layer, `export type * from "${module}";`)).toEqual(["mobmind/layers"]);
});

test("a layer may not use a member that one above it has added", async () => {
  const code = `import type { Agent } from "./agent";
    export const rest = ({ mood, sim }: Agent): unknown => [mood, sim.clock, sim.scent];`;
  const [{ messages }] = await new ESLint().lintText(code, {
    filePath: "src/core/kernel/disposal.ts",
  });
  expect(messages.map(({ message }) => message.split(";")[0])).toEqual([
    "kernel may not use features/mind",
    "kernel may not use features/senses",
  ]);
});

test("no cycle of imports in the core, types included, has more than 15 files", () => {
  const files = filesUnder("src/core").map((path) => `src/core/${path}`);
  const importsOf = (file) =>
    [...readFileSync(file, "utf8").matchAll(/from "(\.[^"]*)"/g)].map(([, path]) =>
      [".ts", "/index.ts"]
        .map((end) => posix.join(posix.dirname(file), path) + end)
        .find((one) => files.includes(one)),
    );
  const imports = new Map(files.map((file) => [file, importsOf(file)]));
  const reached = new Map(
    files.map((file) => {
      const found = new Set([file]);
      for (const one of found) for (const next of imports.get(one)) found.add(next);
      return [file, found];
    }),
  );
  const cycles = files.map((file) =>
    [...reached.get(file)].filter((other) => reached.get(other).has(file)),
  );
  expect(cycles.find((cycle) => cycle.length > 15)).toBeUndefined();
});
