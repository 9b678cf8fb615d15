import { expect } from "vitest";
import { engineTest } from "../support/engine";
import { projectWith, seenIn } from "../support/seen";

const play = (trial) => seenIn(projectWith("saving_2d"), "game.gd", [trial]);

engineTest(
  "a loaded 2D game goes on as the saved one did, in itself, afresh and before the first bake",
  async () => {
    const { saved, unsaved, changed, same, fresh, unbaked, problems } = await play("goes_on");
    const alike = { lost: [], at_once: [], later: [[], [], [], []] };
    expect({ unsaved, same, fresh, unbaked, problems }).toEqual({
      ...{ unsaved: [], problems: [] },
      ...{ same: alike, fresh: alike, unbaked: alike },
    });
    expect(saved).toMatchObject({
      "Cow post": "(33.5, -8.0)",
      "Cow lair": ["(1.0, 2.0)", "Camp"],
      "Camp/Brawler speed": 20,
      "Torch lit": false,
    });
    expect([saved.shots.length, saved.horde.length > 20, "Wall at" in saved]).toEqual([
      1,
      true,
      false,
    ]);
    expect(changed).toBeGreaterThan(5);
  },
);

engineTest(
  "a Mob2D's save carries its place, pixels, scale and rotation into another",
  async () => {
    const { loaded, facts, problems } = await play("one_mob");
    expect([loaded, problems]).toEqual([[true, [], []], []]);
    expect(facts).toMatchObject({ lair: "(3.25, -70.0)", speed: 50, turned: expect.closeTo(0.25) });
  },
);

engineTest("a Mob2D that code built comes back with its shape and sprite", async () => {
  expect(await play("with_no_scene")).toEqual({
    made: [[], [], "(-30.0, 50.0)", "(10.0, 14.0)", "blank.tres"],
    problems: [],
  });
});

engineTest("a WorldSaver under a plain Node finds the 2D world", async () => {
  expect(await play("under_a_plain_root")).toEqual({ loaded: [true, true], problems: [] });
});

engineTest("a WorldSaver under a Node2D finds the 3D world that has the mobs", async () => {
  expect(await play("in_3d_under_a_2d_root")).toEqual({ loaded: [true, true, true], problems: [] });
});

engineTest("a save of the other dimension, or of another scale, is refused", async () => {
  expect((await play("misfits")).refusals).toEqual([
    [false, "it is of a 3D game"],
    [false, "it is of a 2D game"],
    [false, "it was made when mobmind/pixels_per_metre was 32, and that is now 16"],
  ]);
});
