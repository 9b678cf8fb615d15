import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { filesUnder } from "../../src/cli/files";
import { engine, engineTest, scratchFolder } from "../support/engine";
import { Level } from "../support/level";
import { contentsOf, makeProject, writeFiles } from "../support/projects";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const PRESETS = filesUnder("addons/mobmind/presets").flatMap(
  (path) => /^(\w+)\.tscn$/.exec(path)?.[1] ?? [],
);
const game = makeProject({ "package.json": '{ "type": "module" }' });
const installed = join(game, "node_modules/mobmind");

const node = (args, env = {}) =>
  execFileSync(process.execPath, args, { cwd: game, encoding: "utf8", env, stdio: "pipe" });
const mobmind = (args, env) => node([join(installed, manifest.bin.mobmind), ...args], env);

/** Packs a copy, since npm would build again under the other tests' feet. */
function pack() {
  const copy = scratchFolder();
  const tops = manifest.files.map((pattern) => pattern.split("/")[0]);
  for (const path of new Set([...tops, ".gitignore", "LICENSE", "README.md", "src"]))
    cpSync(path, join(copy, path), { recursive: true });
  writeFiles(copy, { "package.json": JSON.stringify({ ...manifest, scripts: {} }) });
  const options = { cwd: copy, encoding: "utf8", stdio: "pipe" };
  const tarball = execFileSync("npm", ["pack", "--offline", "--silent"], options).trim();
  execFileSync("tar", ["-xzf", tarball], options);
  return join(copy, "package");
}

// Only the declared dependencies are linked, so one that is missing from package.json fails here.
beforeAll(() => {
  mkdirSync(dirname(installed));
  renameSync(pack(), installed);
  for (const name of [...Object.keys(manifest.dependencies), "vitest"]) {
    const link = join(game, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve("node_modules", name), link);
  }
  const level = new Level().floor();
  PRESETS.forEach((preset, i) =>
    level.mob(preset, preset, [(i % 5) * 4 - 8, 0, Math.floor(i / 5) * 4 - 8]),
  );
  writeFiles(game, { "zoo.tscn": String(level) });
  mobmind(["install", "."]);
}, 120_000);

test("the tarball has the licence and the manual, is hidden from Godot, and has no sources", () => {
  const paths = filesUnder(installed);
  expect(paths).toEqual(
    expect.arrayContaining(["LICENSE", "CHANGELOG.md", "docs/cli.md", ".gdignore"]),
  );
  expect(paths.filter((path) => path.startsWith("src/"))).toEqual([]);
});

test("it installs the whole addon", () => {
  expect(contentsOf(join(game, "addons/mobmind"))).toEqual(contentsOf("addons/mobmind"));
});

test("there is one version number", () => {
  const lock = JSON.parse(readFileSync("package-lock.json", "utf8"));
  const versions = [
    mobmind(["--version"]).trim(),
    lock.version,
    lock.packages[""].version,
    /^version="(.*)"$/m.exec(readFileSync(join(game, "addons/mobmind/plugin.cfg"), "utf8"))[1],
    /^## (\d\S*)/m.exec(readFileSync("CHANGELOG.md", "utf8"))[1],
  ];
  expect(new Set(versions)).toEqual(new Set([manifest.version]));
});

test("no other project's code is bundled, so the licence needs no further notices", () => {
  const maps = filesUnder(installed).filter((path) => path.endsWith(".js.map"));
  const sources = maps.flatMap((path) => JSON.parse(readFileSync(join(installed, path))).sources);
  expect(sources.length).toBeGreaterThan(100);
  expect(sources.filter((path) => !/^(\.\.\/)+src\//.test(path))).toEqual([]);
});

test("every preset passes check and runs in the sandbox", () => {
  expect(mobmind(["check", "."])).toContain("0 errors");
  const summary = mobmind(["run", "zoo", "--sandbox", "--seconds", "2"]);
  for (const preset of PRESETS.filter((name) => name !== "horde"))
    expect(summary).toMatch(new RegExp(`^  ${preset} `, "m"));
  expect(readFileSync(join(game, "replays/replay.html"), "utf8")).toContain('"zombie"');
});

engineTest("every preset runs in the engine", () => {
  const env = { ...process.env, GODOT: engine.path };
  expect(mobmind(["run", "zoo", "--headless", "--seconds", "3"], env)).toMatch(/^ {2}zombie .* ×/m);
});

test("a user's vitest test imports the sandbox and the core, with their types", () => {
  writeFiles(game, {
    "tests/zoo.test.ts": `
      import { Agent, vec3 } from "mobmind/core";
      import { Sandbox } from "mobmind/sandbox";
      import { expect, test } from "vitest";

      test("the blank mob walks", async () => {
        const sandbox = await Sandbox.open("zoo.tscn");
        const mob: Agent = sandbox.mob("blank");
        const start = mob.position.x;
        mob.moveTo(vec3(start, 0, -12));
        expect(mob).toBeInstanceOf(Agent);
        expect(sandbox.runUntil(() => mob.position.z < -9, 10)).toBe(true);
      });
    `,
    "types.ts": `
      import { Agent } from "mobmind/core";
      import { Sandbox } from "mobmind/sandbox";

      export const mob: Agent = (await Sandbox.open("zoo.tscn")).mob("blank");
      // @ts-expect-error It would pass if the types were missing.
      mob.moveTo("there");
    `,
  });
  const vitest = ["node_modules/vitest/vitest.mjs", "run", "--dir", "tests", "--testTimeout", "0"];
  expect(node(vitest, { NO_COLOR: "1" })).toContain("1 passed");
  const tsc = resolve("node_modules/typescript/bin/tsc");
  const options = "--noEmit --strict --module nodenext --target es2022 --lib es2022".split(" ");
  expect(node([tsc, ...options, "types.ts"])).toBe("");
});
