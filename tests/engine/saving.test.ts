import { cpSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { installAddon } from "../../src/cli/install/install_addon";
import { arenaFor } from "../support/arena";
import { engineTest, problemsIn, runEngine, scratchFolder, testProject } from "../support/engine";
import { PHYSICS_ENGINES } from "../support/global_setup";
import { file } from "../support/level";
import { writeFiles } from "../support/projects";

/** As the manual gives them. */
const REPEATABLE = /```ini\n([^]*?)```/.exec(readFileSync("docs/saving.md", "utf8"))[1];

function projectWith(files) {
  const project = scratchFolder();
  cpSync(testProject(), project, { recursive: true });
  cpSync("tests/fixtures/saving", project, { recursive: true });
  return writeFiles(project, files);
}

function busyLevel() {
  const level = arenaFor("soldier")
    .mob("Horde", "horde", [0, 0, 0])
    .mob("Bat", "bat", [0, 3, 8])
    .mob("Cow", "cow", [-12, 0, -12])
    .mob("Wolf", "wolf", [-12, 0, 2])
    .mob("Dolphin", "dolphin", [10, 2, 8]);
  level.nodes[0] += level.lines({ script: file("res://repeat.gd") });
  return String(level);
}

for (const physics of PHYSICS_ENGINES) {
  engineTest(
    `under ${physics}, one seed repeats its trace at any frame rate, and another differs`,
    async () => {
      const project = projectWith({ "level.tscn": busyLevel() });
      const run = async (seed, framesPerSecond) => {
        const settings = REPEATABLE.replace(/random_seed=\d+/, `random_seed=${seed}`);
        writeFiles(project, {
          "project.godot": `config_version=5\n\n${settings}\n[physics]\n\n3d/physics_engine="${physics}"\n`,
        });
        const args = ["--fixed-fps", framesPerSecond, "res://level.tscn", "--", "--mobmind-trace"];
        const { code, output } = await runEngine(project, args);
        expect([code, problemsIn(output)]).toEqual([0, []]);
        const [past, world] = output.split(/^@@world (.*)$/m);
        return { trace: past.match(/^mobmind: .*/gm), world: JSON.parse(world) };
      };
      const first = await run(7, "60");
      expect(first.trace.join()).toMatch(/destroyed[^]*promoted/);
      expect(await run(7, "20")).toEqual(first);
      expect((await run(8, "60")).trace).not.toEqual(first.trace);
    },
  );
}

engineTest(
  "a file that one run wrote loads in the next from _ready, before there is a navmesh",
  async () => {
    const project = projectWith({ "level.tscn": String(arenaFor("zombie")) });
    const run = async (mode) => {
      const { code, output } = await runEngine(project, [
        "--fixed-fps",
        "60",
        "--script",
        "reload.gd",
        "--",
        mode,
      ]);
      expect([code, problemsIn(output)]).toEqual([0, []]);
      return Object.fromEntries(
        [...output.matchAll(/^@@(\w+) (.*)$/gm)].map(([, key, json]) => [key, JSON.parse(json)]),
      );
    };
    const [unbroken, loaded] = [await run("save"), await run("load")];
    expect(unbroken.saved).toMatchObject({ wall: false, mobs: { length: 4 } });
    expect(loaded.saved).toEqual(unbroken.saved);
    const [activity, x, z] = loaded.later.mobs[0];
    expect(unbroken.saved.mobs[0][0]).toEqual(["Chase"]);
    expect([activity, Math.hypot(x - 2, z + 8) < 2]).toEqual([["Attack"], true]);
  },
);

engineTest("the version 1 saves load, and the level runs on", async () => {
  const project = projectWith({});
  cpSync("tests/fixtures/v1/saves", project, { recursive: true });
  installAddon("addons/mobmind", project);
  const { code, output } = await runEngine(project, ["--fixed-fps", "60", "--script", "frozen.gd"]);
  expect([code, problemsIn(output)]).toEqual([0, []]);
  expect(output.match(/(?<=^@@ ).*/gm)).toEqual([
    'true ["Hunt", "Shoot"] Straße',
    'true ["Hunt", "Shoot"] Straße',
    "true",
    '["Hunt", "Spit"] 6',
    "[true, false, false]",
  ]);
});
