import { expect } from "vitest";
import { engineTest } from "../support/engine";
import { projectWith, seenIn } from "../support/seen";

const play = (script, ...args) => seenIn(projectWith("saving"), script, args);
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

engineTest("in a crowd of like mobs, each keeps what sets it apart", async () => {
  expect(await exact("lookalikes")).toMatchObject({
    unsaved: [expect.stringMatching("Z6's"), expect.stringMatching("Z7's")],
    has_rounding_as_edit: false,
    oddities: ["", "", "", "fast", "marked", "ghost", "", ""],
  });
});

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
  const project = projectWith("saving");
  const write = (gold, prelude) => seenIn(project, "exactness.gd", ["write_slot", gold], prelude);
  expect(await write("1")).toEqual({ saved: [true, []], problems: [] });
  // A write past the limit fails as on a full disk, or kills the engine if the signal is not ignored.
  expect((await write("2", 'trap "" XFSZ; ulimit -f 4')).saved).toEqual([
    false,
    ["the disk may be full"],
  ]);
  expect(await write("3", "ulimit -c 0; ulimit -f 4")).toEqual({ problems: ["exit null"] });
  expect(await seenIn(project, "exactness.gd", ["read_slot"])).toEqual({
    loaded: [true, 1],
    missing: [false, ["there is no file user://none.json"]],
    utf16: [true, 1],
    problems: [expect.stringMatching("no file")],
  });
});

engineTest("a save that names code, or a file outside the game, runs none of it", async () => {
  const { ran, reported, script } = await exact("hostile");
  expect([ran, reported, script]).toEqual([undefined, Array(17).fill(true), "res://guard.gd"]);
});

for (const [name, what] of [
  ["into_another_mob", "a mob's save carries what its level set on it into another"],
  ["shape", "a scene's own collision shape gets its size back"],
  ["let_go", "a shared resource gets its values back though no mob holds it any more"],
  ["dropped_action", "an action that was dropped from a preset's brain comes back"],
  ["in_place", "the game's references to a mob's resources hold across a load"],
  ["surface", "a mesh that code built keeps its surface's material"],
  ["underscores", "metadata and groups that begin with an underscore are saved"],
  ["old_null", "a null in a save of version 1 resets what that version could write"],
  ["retyped", "an export whose type has changed keeps its value, and is named"],
  ["before_the_first_step", "the navmesh follows a load that a level makes when it is ready"],
  ["twin_level", "a save of a level with the same nodes is refused, unless its file is gone"],
]) {
  engineTest(what, async () => {
    expect((await play("resources.gd", name)).wrong).toEqual([]);
  });
}
