import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { enablePlugin } from "../../src/cli/project_settings";
import { useEditor } from "../support/editor";
import { engineTest } from "../support/engine";
import { once } from "../support/game";
import { Level } from "../support/level";
import { makeProject } from "../support/projects";

/** A floor with a ramp that is 4 m high. */
function ramp(degrees, navmesh = {}, width = 5) {
  const run = 4 / Math.tan((degrees * Math.PI) / 180);
  return new Level({ navmesh }).floor(40).ramp([0, 0], [run, 4], 0, width);
}

const LEDGES = { filter_ledge_spans: true };
const REGIONS = {
  Steep: ramp(35, LEDGES),
  Gentle: ramp(20, LEDGES),
  Served: ramp(35, { ...LEDGES, agent_max_climb: 0.75 }),
  Unfiltered: ramp(35),
  TooSteep: ramp(55, LEDGES),
  TooNarrow: ramp(35, LEDGES, 0.8),
  Cliff: ramp(55, { agent_max_slope: 60 }),
};

function project() {
  const level = new Level({ navmesh: null });
  const files = { "project.godot": enablePlugin("config_version=5\n", "project.godot") };
  for (const [name, scene] of Object.entries(REGIONS)) {
    files[`${name}.tscn`] = String(scene).replaceAll(/(name|parent)="Region/g, `$1="${name}`);
    level.mob(name, `res://${name}.tscn`, [50 * level.nodes.length, 0, 0]);
  }
  const folder = makeProject({ ...files, "level.tscn": String(level) });
  cpSync("addons/mobmind", join(folder, "addons/mobmind"), { recursive: true });
  return folder;
}

describe("a region's note on slopes", () => {
  const session = once(() => useEditor(project(), ["bake_slopes"]));
  const check = (name, body) => engineTest(name, async () => body((await session()).seen));

  check("is only on regions whose climb has cost them a slope", ({ notes }) => {
    expect(Object.keys(notes).sort()).toEqual(Object.keys(REGIONS).sort());
    expect(
      Object.keys(notes)
        .filter((name) => notes[name] !== "")
        .sort(),
    ).toEqual(["Cliff", "Steep"]);
  });

  check("names the slope, its place and the value to set", ({ notes }) => {
    expect(notes.Steep).toMatch(
      /up to 35°, as at \([0-5]\.\d, .* 0\.25 is too low.* Set that to 0\.5 /,
    );
  });

  check("asks for a bake once the value is set, and goes after it", (seen) => {
    expect([seen.once_set, seen.once_baked]).toEqual([
      expect.stringMatching(/so bake it again/),
      "",
    ]);
  });

  engineTest("logs no more than an editor with no addon does", async () => {
    const kinds = ({ problems }) => problems.map((problem) => problem.replace(/^\d+ /, ""));
    const usual = kinds(await useEditor(makeProject(), []));
    expect(kinds(await session()).filter((kind) => !usual.includes(kind))).toEqual([]);
  });
});
