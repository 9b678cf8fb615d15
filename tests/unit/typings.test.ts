import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { filesUnder } from "../../src/cli/files";
import { makeProject } from "../support/projects";

function typeErrors(files) {
  const { config } = ts.readConfigFile("demo_project/tsconfig.json", ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, "demo_project");
  const program = ts.createProgram(
    [...files, "addons/mobmind/typings/mobmind.d.ts", "src/godot/binding/godot.d.ts"],
    // Skipping would let a broken import in the typings turn everything into `any`.
    { ...options, types: [], skipLibCheck: false, skipDefaultLibCheck: true },
  );
  return ts
    .getPreEmitDiagnostics(program)
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));
}

test("the shipped typings accept the demo's scripts", () => {
  const scripts = filesUnder("demo_project/mobs").filter((path) => path.endsWith(".ts"));
  expect(scripts).toContain("sheep.ts");
  expect(typeErrors(scripts.map((path) => `demo_project/mobs/${path}`))).toEqual([]);
});

test("they reject a wrong parameter name or type", () => {
  const folder = makeProject({
    "wrong.ts": `
      import { PanicGoal } from "res://addons/mobmind/lib/core.js";
      import { Mob } from "res://addons/mobmind/lib/mobmind.js";
      new PanicGoal(new Mob(), { speedModifer: 2 });
      new PanicGoal(new Mob(), { speedModifier: "fast" });
      new PanicGoal(new Mob()).params.haste;`,
  });
  expect(typeErrors([join(folder, "wrong.ts")])).toEqual([
    expect.stringContaining("'speedModifer' does not exist"),
    expect.stringContaining("'string' is not assignable to type 'number"),
    expect.stringContaining("'haste' does not exist"),
  ]);
});
