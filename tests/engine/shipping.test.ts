import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { engineTest, runEngine, scratchFolder } from "../support/engine";
import { ourProblemsIn, once, runForResult } from "../support/game";
import { makeShippedGame, PRESETS } from "../support/shipped_game";

const fresh = once(makeShippedGame);

function copyOf(project) {
  const copy = scratchFolder();
  cpSync(project, copy, { recursive: true });
  return copy;
}

const MESH_OR_MATERIAL =
  /^\[sub_resource type="((Box|Capsule|Cylinder|Prism|Sphere)Mesh|StandardMaterial3D)".*\n(.+\n)*|^mesh = SubResource.*\n/gm;

/** Godot's headless renderer has no lock round its meshes, so two threads that each make one can crash it. */
function withoutMeshes(project) {
  const copy = copyOf(project);
  for (const name of readdirSync(copy, { recursive: true })) {
    if (!name.endsWith(".tscn")) continue;
    const scene = join(copy, name);
    writeFileSync(scene, readFileSync(scene, "utf8").replace(MESH_OR_MATERIAL, ""));
  }
  return copy;
}

/** The game once the editor has exported it both ways, each pack to a folder of its own. */
const exported = once(async () => {
  const project = copyOf(fresh());
  const settings = () => readFileSync(join(project, "project.godot"), "utf8");
  const before = settings();
  const result = { project, problems: [] };
  for (const preset of ["all", "selected"]) {
    result[preset] = scratchFolder();
    const pack = join(result[preset], "game.pck");
    const { code, output } = await runEngine(project, ["--export-pack", preset, pack]);
    expect(code, output).toBe(0);
    result.problems.push(...ourProblemsIn(output));
  }
  return { ...result, isUntouched: settings() === before };
});

const play = (folder, options, args = []) =>
  runForResult(folder, ["--verbose", "--fixed-fps", "60", ...args, "--", ...options]);
const playPack = (folder, options) => play(folder, options, ["--main-pack", "game.pck"]);

/** Loaded from its source files, on the main thread. */
const usual = once(async () => (await play((await exported()).project, ["copy"])).seen);

/** GodotJS keeps a user's TypeScript resource that has two holders when it first sees it, as this one does. */
const SHARED_CONSIDERATION = ["GodotJSScript", "Resource"];

async function expectSameGame({ seen, problems, output = "" }, expectedProblems = []) {
  const leaked = [...output.matchAll(/^Leaked instance: (\w+)/gm)].map(([, type]) => type).sort();
  expect([[], SHARED_CONSIDERATION]).toContainEqual(leaked);
  expect(output).not.toMatch(/still in use: res:\/\/addons/);
  expect(problems.filter((problem) => !/ at exit/.test(problem))).toEqual(expectedProblems);
  const { values, presets, weapon } = await usual();
  expect(seen.values).toEqual(values);
  expect(seen.presets).toEqual(presets);
  expect(seen.weapon).toEqual(weapon);
  expect(seen.shared, "a resource that two mobs share is still one").toBe(true);
  expect(seen.horde_walked).toBeGreaterThan(3);
  expect(seen.activity).toMatchObject({
    Zombie: expect.arrayContaining(["Chase"]),
    Tree: expect.arrayContaining(["Stare"]),
    GDScript: expect.arrayContaining(["Walk"]),
    TypeScript: expect.arrayContaining(["Walk"]),
    Resting: ["Rest"],
  });
  expect(seen.started.Sheep).toContain("Panic");
  expect(seen.started.Soldier).not.toEqual([]);
}

engineTest("the game has its saved values when it is loaded as usual", async () => {
  const seen = await usual();
  await expectSameGame({ seen, problems: [] });
  expect(seen.values).toMatchObject({
    Zombie: { brain: { damage: 7, reach: 2, resource_name: "Hungry", loot: 5 } },
    GDScript: { brain: { actions: [{ gap: 2, considerations: [{ reach: 90 }] }] } },
    TypeScript: { brain: { actions: [{ gap: 3 }] } },
    Edited: { brain: { actions: [{ gap: 4.5 }] } },
  });
  expect(Object.keys(seen.presets)).toEqual(expect.arrayContaining(PRESETS));
  expect(seen.presets.raider.brain.actions).toHaveLength(8);
  expect([seen.weapon.damage, seen.copy.damage]).toEqual([31, 7]);
});

describe("load_threaded_request", () => {
  engineTest("keeps every saved value, as the game's first use of Mobmind", async () => {
    const run = await play(withoutMeshes((await exported()).project), ["threaded", "sub_threads"]);
    await expectSameGame(run);
    expect(run.output).not.toContain("shadow Environment");
  });

  engineTest("keeps every value of a Local to Scene resource, a 0 too", async () => {
    const run = await play((await exported()).project, ["threaded", "copy"]);
    await expectSameGame(run);
    expect(run.seen.copy).toEqual({ ...(await usual()).copy, reach: 0 });
  });

  engineTest("says once what such a copy of a user's TypeScript may have lost", async () => {
    const run = await play((await exported()).project, ["threaded", "copy", "own"]);
    await expectSameGame(run, [
      expect.stringMatching(/action\.ts: .* was copied .* Turn off its Local to Scene/),
    ]);
    expect(run.seen.copy).toMatchObject({ gap: 7, mode: "and" });
  });
});

describe("an export", () => {
  engineTest("logs nothing, and leaves project.godot as it was", async () => {
    expect(await exported()).toMatchObject({ problems: [], isUntouched: true });
  });

  for (const [preset, options] of [
    ["all", []],
    ["selected", []],
    ["selected", ["threaded"]],
  ]) {
    const title = `of ${preset} resources runs from its pack${options.length > 0 ? " on a loading thread" : ""}`;
    engineTest(`${title}, which has no editor code`, async () => {
      const run = await playPack((await exported())[preset], options);
      await expectSameGame(run);
      const { files, autoloads } = run.seen;
      expect(files).toContain("addons/mobmind/lib/mobmind.js");
      expect(files).toContain("addons/mobmind/presets/projectiles/2d/acid.tscn.remap");
      expect(files.filter((path) => /^addons\/mobmind\/.*(editor|plugin)/.test(path))).toEqual([]);
      expect(files.includes("local.tscn.remap")).toBe(preset === "all");
      expect(autoloads).toEqual([]);
    });
  }
});
