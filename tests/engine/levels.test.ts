import { expect } from "vitest";
import { engineTest } from "../support/engine";
import { PHYSICS_ENGINES } from "../support/global_setup";
import { projectWith, seenIn } from "../support/seen";

/** Each makes 20 trips. LEVEL_SEEDS=50 runs a thousand. */
const LEVELS = Number(process.env.LEVEL_SEEDS ?? 6);

const onMap = (name) => seenIn(projectWith("levels"), "maps.gd", [name]);

for (const physics of PHYSICS_ENGINES) {
  engineTest(
    `under ${physics}, a Mob arrives wherever a plain body does, and each order ends once`,
    async () => {
      const { tally, problems } = await seenIn(projectWith("levels", physics), "differential.gd", [
        "0",
        String(LEVELS),
      ]);
      expect([tally?.faults, problems]).toEqual([[], []]);
      expect(tally.trips).toBe(20 * LEVELS);
      expect(tally.walked).toBeGreaterThan(tally.trips / 2);
    },
  );
}

for (const [name, what] of [
  ["wide_seam", "a seam that the map's margin joins"],
  ["cells", "a GridMap's cells"],
]) {
  engineTest(`chasers, hordes and pick_spot cross ${what}`, async () => {
    expect(await onMap(name)).toEqual({ picks_beyond: true, crossed: [30, 30], problems: [] });
  });
}

engineTest("a region that was made on the server is walked, and may be freed", async () => {
  expect(await onMap("on_server")).toEqual({
    spots_in_the_block: 0,
    trips: ["arrived", "unreachable"],
    without: "unreachable",
    problems: [expect.stringMatching("there is no navmesh")],
  });
});

engineTest(
  "a region on another map is named as such, and serves a control that names it",
  async () => {
    expect(await onMap("other_map")).toEqual({
      unnamed: ["unreachable", "unreachable, as there is no navmesh"],
      named: "arrived",
      problems: [
        expect.stringMatching(/Wide is on another navigation map: .* navigation_map_group/),
      ],
    });
  },
);

engineTest("a region that keeps rising holds nobody up", async () => {
  expect(await onMap("moving_region")).toEqual({
    trips: ["arrived", "unreachable"],
    is_prompt: true,
    problems: [],
  });
});

engineTest("routes follow a region that streams in and out", async () => {
  expect(await onMap("streaming")).toEqual({
    outcomes: ["unreachable", "arrived", "arrived", "unreachable"],
    problems: [],
  });
});

engineTest("a walker keeps out of NavigationObstacle3Ds on its layers", async () => {
  expect(await onMap("obstacles")).toEqual({
    trips: ["arrived", "stuck", "stuck, as a NavigationObstacle3D is in the way"],
    kept_out: [true, true],
    on_other_layers: "arrived",
    problems: [],
  });
});

for (const [name, what, seen] of [
  ["far_crates", "two ways that are far apart are both blocked", "stuck"],
  ["far_doors", "neither of two doors opens", ["unreachable", 2]],
  ["called_away", "a new order comes while it waits at a door", "left"],
  ["long_detour", "a door is locked ahead, and the other way is long", "arrived"],
  ["pushed_off", "it is pushed off a bridge at a door", ["unreachable"]],
  ["loaded_at_a_door", "it is loaded while it waits at a door", 2],
  [
    "was_reset",
    "it is reset at a door",
    ["Order: to (9.0, 0.0, 0.0); it waits, as the door Door is shut", "cancelled"],
  ],
  ["queue_at_a_door", "it is in a queue at a door that stays shut", 12],
  ["on_a_deck", "it walks aft on a deck that outruns it", "arrived"],
  ["moving_link", "a link elsewhere keeps moving", "unreachable"],
]) {
  engineTest(`an order ends as it should when ${what}`, async () => {
    expect(await seenIn(projectWith("levels"), "endings.gd", [name])).toEqual({
      seen,
      problems: [],
    });
  });
}
