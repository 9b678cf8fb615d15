import { cpSync, existsSync } from "node:fs";
import { expect } from "vitest";
import { engineTest, problemsIn, runEngine, scratchFolder, testProject } from "../support/engine";

async function play(script, ...args) {
  const project = scratchFolder();
  cpSync(testProject(), project, { recursive: true });
  cpSync("tests/fixtures/saving", project, { recursive: true });
  const pace = ["--fixed-fps", "60", "--quit-after", "200000"];
  const { code, output } = await runEngine(project, [...pace, "--script", script, "--", ...args]);
  expect(code, output.slice(-2000)).toBe(0);
  const seen = [...output.matchAll(/^@@(\w+) (.*)$/gm)].map(([, key, json]) => [
    key,
    JSON.parse(json),
  ]);
  return { ...Object.fromEntries(seen), problems: problemsIn(output) };
}

const exact = (name) => play("exactness.gd", name);

engineTest(
  "a level that is played havoc with comes back as it was saved, in itself and afresh",
  async () => {
    const { differences, compared, done, problems } = await play(
      "shuffle.gd",
      "0",
      process.env.SAVE_SEEDS ?? "12",
    );
    expect([differences, problems]).toEqual([[], []]);
    expect(compared).toBeGreaterThan(5000);
    expect(Object.keys(done).sort().join(" ")).toBe(
      "add build edit kill move regoal rename reuse shelve",
    );
  },
);

engineTest("a GDScript variable of any type comes back bit for bit", async () => {
  expect(await exact("variants")).toEqual({ changed: [], tried: 55, problems: [] });
});

engineTest(
  "nodes and resources in variables come back, and what cannot is named twice",
  async () => {
    const { at_save, at_load, nodes, ring, problems } = await exact("references");
    expect(at_save).toEqual([
      expect.stringMatching(/^Quest\/One's .*\.anything, which is a RandomNumberGenerator/),
      expect.stringMatching(/\.when_done, which is a Callable$/),
    ]);
    expect([at_load, nodes, ring]).toEqual([at_save, [null, true, null, 1], [7, true, true]]);
    expect(problems).toEqual([
      expect.stringMatching("was made without"),
      expect.stringMatching("was loaded without"),
    ]);
  },
);

engineTest(
  "what is revived has the level's connections and exported nodes, both ways",
  async () => {
    const whole = [["crown"], 12, true, "Camp", 1.5, []];
    expect(await exact("connections")).toEqual({
      Boss: whole,
      Enemy: whole,
      Boss_and_Enemy: whole,
      Enemy_Body: whole,
      problems: [],
    });
  },
);

engineTest(
  "a quick-load keeps the very nodes and resources that were saved, and no impostor",
  async () => {
    expect(await exact("identity")).toEqual({
      seen: [true, false, 6, true, ["Second"]],
      problems: [],
    });
  },
);

engineTest("on `loaded`, a mob's getters say how it should look", async () => {
  expect(await exact("looks")).toEqual({
    seen: {
      Zombie: ["wind_up", false, false, false, false],
      "Enemy/Body": ["ready", true, false, false, false],
      Boss: ["ready", false, true, true, true],
    },
    left: [true, true],
    problems: [],
  });
});

engineTest("an action that was forced by resource resumes in a fresh mob", async () => {
  expect(await exact("forced")).toEqual({
    resumed: [["Pose"], []],
    later: [["Pose", "succeeded"], false],
    problems: [],
  });
});

engineTest("a save in a signal's handler has the hits that were still to be dealt", async () => {
  expect(await exact("in_a_handler")).toEqual({ health: 16, problems: [] });
});

engineTest("a full disk or a write that is cut off leaves the last save", async () => {
  if (!existsSync("/dev/full")) throw new Error("This test needs /dev/full.");
  expect(await exact("files")).toEqual({
    missing: [false, ["there is no file user://slots/é 1.json.none"]],
    first: true,
    full: [false, "the disk may be full"],
    after: [true, 1],
    again: [true, ["é 1.json"]],
    utf16: [true, 3],
    problems: [expect.stringMatching("no file"), expect.stringMatching("may be full")],
  });
});

engineTest("a save that names code, or a file outside the game, runs none of it", async () => {
  const { ran, reported, script } = await exact("hostile");
  expect([ran, reported, script]).toEqual([undefined, Array(14).fill(true), "res://guard.gd"]);
});
