import { describe, expect } from "vitest";
import { engineTest } from "../support/engine";
import { makeGame, once, runForResult } from "../support/game";

describe.each([16, 32])("at %i pixels to the metre", (pixels) => {
  const run = once(() => {
    const settings = `config_version=5\n[mobmind]\npixels_per_metre=${pixels}\n`;
    const game = makeGame({ "project.godot": settings }, ["tests/fixtures/mob_2d"]);
    return runForResult(game, ["--fixed-fps", "60", "-s", "mob_2d.gd"]);
  });
  const trial = (title, name, check) =>
    engineTest(title, async () => check((await run()).seen[name]));

  trial("a Mob2D walks at its speed in pixels, and stays upright", "upright", (seen) => {
    expect(seen).toMatchObject({
      outcome: "arrived",
      fastest: expect.closeTo(80, 0),
      first: expect.closeTo(Math.PI, 3),
      last: expect.closeTo(Math.PI / 2, 1),
      rotation: 0,
    });
    expect(seen.miss).toBeLessThan(0.25 * pixels);
  });

  trial("one that rotates faces along its x, and keeps its scale", "rotating", (seen) =>
    expect(seen).toEqual({
      first: expect.closeTo(1, 3),
      rotation: expect.closeTo(-Math.PI / 2, 1),
      scale: expect.closeTo(2, 3),
    }),
  );

  trial("a shape that is off its origin is what it steers", "offset_shape", (seen) => {
    expect(seen).toMatchObject({ outcome: "arrived", touched: false });
    expect(seen.miss).toBeLessThan(0.25 * pixels);
    expect(seen.teleported).toBeLessThan(0.01);
  });

  trial("a body with a platformer's defaults gets round a wall", "platformer_defaults", (seen) =>
    expect(seen.outcome).toBe("arrived"),
  );

  trial("its head points where it looks", "aiming", (seen) =>
    expect(seen).toEqual({ gun: expect.closeTo(-0.75 * Math.PI, 1), body: 0 }),
  );

  trial("ranges, reaches and variables are in pixels", "lengths", (seen) =>
    expect(seen).toEqual({ sees: [true, false], reaches: [false, true], home: [12, -34] }),
  );

  trial("so are a prop's properties and signals", "blast", (seen) =>
    expect(seen).toEqual({ signal: [200, 100, 50], hurt: [true, false] }),
  );

  trial("the game can move it by the velocity that it wants", "own_mover", (seen) =>
    expect(seen.outcome).toBe("arrived"),
  );

  trial("it takes a push, and goes on from where it is put", "knock_back", (seen) => {
    expect(seen).toMatchObject({ outcome: "arrived", x: 0, held: expect.closeTo(0, 2) });
    expect(seen.y).toBeGreaterThan(20);
  });

  trial("once it has grown, a narrow gap is no way", "growth", (seen) =>
    expect(seen).toEqual(["arrived", "unreachable"]),
  );

  trial("a squash and stretch bakes no navmesh", "squash", (seen) => expect(seen).toBe(0));

  trial("a player faces the way that it went, is mirrored or is rotated", "player_facing", (seen) =>
    expect(seen).toEqual([90, 180, 270, 225]),
  );

  trial("a navmesh is kept through a long pause", "long_pause", (seen) =>
    expect(seen).toEqual([true, true]),
  );

  trial("a flier crosses a gap between the level's regions", "flight", (seen) =>
    expect(seen).toEqual(["unreachable", "arrived"]),
  );

  trial("each World2D has its own walls", "two_worlds", (seen) =>
    expect(seen).toEqual([true, true, "arrived", "arrived"]),
  );

  engineTest("bad input is refused in 2D's words", async () => {
    const { seen, problems } = await run();
    expect(seen.refusals).toBeNull();
    expect(problems).toEqual([
      expect.stringMatching(/speed is -5; it must be 0 or more. Until then it is 48\./),
      expect.stringMatching(/set_target\(\) was ignored: pass a Node2D or null/),
    ]);
  });
});
