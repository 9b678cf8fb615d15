import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { engineTest, problemsIn, runEngine } from "../support/engine";
import { makeProject } from "../support/projects";
import { dumpInEngine, dumpInSandbox, roughly } from "../support/scene_dump";

const FOLDER = "res://mes scènes";

engineTest(
  "the reader builds the engine's trees, even after a base scene was reworked",
  async () => {
    const project = makeProject({ "rework.gd": readFileSync("tests/fixtures/scenes/rework.gd") });
    const { output } = await runEngine(project, ["--quit-after", "5", "--script", "rework.gd"]);
    expect(problemsIn(output)).toEqual([]);
    const { dump } = await dumpInEngine(project, FOLDER);

    const limb = dump[`${FOLDER}/heir.tscn`].children.at(-1);
    expect(limb).toMatchObject({
      name: "Limb",
      children: [{ name: "Foot" }, { name: "Paw", point: [5, 2, 3] }],
    });
    expect(dumpInSandbox(project, FOLDER)).toEqual(roughly(dump));
  },
);
