import { expect, test } from "vitest";
import { record } from "../../src/cli/replay/record";
import { replayPage } from "../../src/cli/replay/page";
import { MobDebugger } from "../../src/core/tooling/debug/mob_debugger";
import { Recorder } from "../../src/core/tooling/debug/recorder";
import { INKS, sketchMob } from "../../src/core/tooling/debug/sketch";
import { isFiniteVec3 } from "../../src/core/base/math/vec3";
import { Sandbox } from "../../src/sandbox";
import { Project } from "../../src/sandbox/format/project";
import { makeProject } from "../support/projects";

const EVERY_LAYER = MobDebugger.specs.drawing.default;
const STEP = 1 / 60;

/** With `inks`, every mob is recorded, explained and drawn as it goes. */
async function trace(scene, inks) {
  const sandbox = await Sandbox.open(`demo_project/scenes/${scene}.tscn`, { seed: 7 });
  const { simulation } = sandbox.world;
  const recorder = new Recorder(simulation, () => {});
  const pauseOn = sandbox.mobs.flatMap((mob) => mob.everyBehavior().map(({ id }) => id));
  if (inks) recorder.obey({ recording: true, chosen: 1, pauseOn, anyMob: true });
  for (let step = 0; step < 900; step++) {
    sandbox.step();
    recorder.step(STEP);
    for (const mob of inks && step % 5 === 0 ? sandbox.mobs : []) {
      mob.explain();
      sketchMob(mob, EVERY_LAYER, (ink, from, to) =>
        inks.add(isFiniteVec3(from) && isFiniteVec3(to) ? ink : `broken ${ink}`),
      );
    }
  }
  const result = {
    events: sandbox.events,
    draws: sandbox.mobs.map(({ random }) => random.state.draws),
    saves: sandbox.mobs.map((mob) => mob.saveState()),
    queries: [simulation.rays.count, simulation.paths.count],
  };
  sandbox.close();
  return result;
}

test.each([
  ["soldier", ["cover", "sound", "target"]],
  ["wilderness", ["scent", "target"]],
  ["duelist", ["target"]],
  ["zombie", []],
  ["bat", []],
])("watching the %s scene changes no decision, draw or query", async (scene, special) => {
  const inks = new Set();
  expect(await trace(scene, inks)).toEqual(await trace(scene));
  const expected = ["path", "wanted velocity", "real velocity", "sight", ...special];
  expect([...inks]).toEqual(expect.arrayContaining(expected));
  expect(Object.keys(INKS)).toEqual(expect.arrayContaining([...inks]));
});

test("a mob named with markup keeps that name in explain() and in a replay", async () => {
  const name = "[b]<script>";
  const folder = makeProject({
    "main.tscn": `[gd_scene format=3]
[ext_resource type="Script" path="res://addons/mobmind/nodes/mob.gd" id="1"]
[node name="Main" type="Node3D"]
[node name="${name}" type="CharacterBody3D" parent="."]
script = ExtResource("1")
`,
  });
  const settings = { seconds: 0.2, seed: 1 };
  const run = await record(new Project(folder), "res://main.tscn", settings, () => {});
  expect(run.sandbox.mobs[0].explain().split(": health")[0]).toBe(name);
  run.sandbox.close();
  const [, json] = /type="application\/json">([^<]*)<\/script>/.exec(replayPage([run.recording]));
  expect(JSON.parse(json)[0].actors[0].name).toBe(name);
});
