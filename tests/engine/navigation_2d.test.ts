import { expect } from "vitest";
import { engineTest } from "../support/engine";
import { projectWith, seenIn } from "../support/seen";

// "by n" is the narrow or near way of a level in trips.gd, and "by w" the wide or long one.
const [NEAR, ROUND] = ["arrived, by n", "arrived, by w"];
const DOOR = { requests: 1, shut: NEAR, open: NEAR, locked: ROUND, too_wide: ROUND };
const WITHIN_HALF_A_SECOND = expect.toSatisfy((steps) => steps > 0 && steps <= 30);

for (const [name, args, seen] of [
  ...[
    ["16 px tiles with collision only", "plain"],
    ["32 px tiles at 32 px to the metre", "large"],
    ["a layer that is scaled and far from the origin", "scaled"],
    ["a layer that is turned", "turned"],
    ["tiles with navigation", "paved"],
  ].map(([level, kind]) => [
    `on ${level}, a small mob clears an L one tile wide untouched, and a large one takes the wide way`,
    ["by_size", kind],
    [NEAR, ROUND],
  ]),
  ["so they do on isometric tiles", ["isometric"], [NEAR, ROUND]],
  [
    "circles, rectangles and capsules go where they fit, and one that turns needs more room",
    ["by_shape"],
    [NEAR, NEAR, NEAR, ROUND, ROUND],
  ],
  ["a tall capsule goes down a passage that it could not turn in", ["upright_capsule"], NEAR],
  ["a tile's collision is flipped with it", ["flipped_tiles"], [NEAR, ROUND]],
  [
    "of two gaps, a mob takes the one that makes the shorter way",
    ["nearer_gap"],
    Array(4).fill(NEAR),
  ],
  ["only what is in a mob's collision_mask is in its way", ["by_mask"], [NEAR, ROUND]],
  ...["0", "256"].map((size) => [
    `a wall that is painted across a route is avoided within half a second, beside ${size} × ${size} tiles`,
    ["painted", size],
    [ROUND, WITHIN_HALF_A_SECOND, NEAR],
  ]),
  ...["plain", "scripted"].map((kind) => [
    `a far mob strides into no tile that was painted in the same frame, on a ${kind} layer`,
    ["painted_ahead", kind],
    { far: 40, in_wall: 0, idle_updates: 0, is_told: kind === "scripted" },
  ]),
  ["a large level is freed with nothing logged", ["level_freed"], 0],
  [
    "routes follow a body that comes, goes or changes",
    ["bodies"],
    {
      added: ROUND,
      disabled: NEAR,
      enabled: ROUND,
      "on another layer": NEAR,
      "back on its layer": ROUND,
      moved: NEAR,
      "moved back": ROUND,
      freed: NEAR,
    },
  ],
  ["a body that keeps moving is baked once it stops", ["restless_body"], [NEAR, true, ROUND]],
  ["a sealed target gives one unreachable", ["sealed"], [["unreachable"], true, "arrived"]],
  [
    "with no walls, a mob goes straight to wherever it is sent",
    ["open_field"],
    Array(3).fill(["arrived", 1]),
  ],
  ["a wall that breaks opens the way", ["breakable"], ["unreachable", NEAR]],
  ["so does one that was baked into a region", ["breakable_in_region"], ["unreachable", "arrived"]],
  ...["body", "tile", "picture"].map((leaf) => [
    `a door that is a ${leaf} is asked to open, and gone round when locked or too narrow`,
    ["doors", leaf],
    DOOR,
  ]),
  ["a link leads over a wall of tiles, one way", ["links"], [NEAR, ROUND, ROUND, [true], 1]],
  [
    "a level's own regions are kept to, by their costs and layers",
    ["regions"],
    {
      whole: NEAR,
      dear: ROUND,
      "on another layer": ROUND,
      "back on its layer": NEAR,
      disabled: ROUND,
      linked: NEAR,
      off: "unreachable",
    },
  ],
  [
    "a region on another map serves a control that names it",
    ["other_map"],
    ["arrived", "unreachable"],
  ],
  ["obstacles are steered round, or planned round", ["obstacles"], [["arrived"], true, ROUND]],
  ...[
    ["chasers pass one door", "door"],
    ["agents of a horde pass one gap", "horde"],
  ].map(([what, kind]) => [
    `200 ${what}, and no centre is ever in a wall`,
    ["crowd", kind],
    { passed: 200, in_wall: 0 },
  ]),
  ...["square", "turned", "isometric", "turned and paved"].map((kind) => [
    `among random tiles that are ${kind}, mobs arrive untouched wherever there is a way`,
    ["scattered", kind.replaceAll(" ", "_")],
    { ended: 40, faults: [] },
  ]),
  ["a level that goes leaves nothing on the server", ["freed"], [true, 0]],
]) {
  engineTest(name, async () => {
    expect(await seenIn(projectWith("navigation_2d"), "trips.gd", args)).toEqual({
      seen,
      problems: [],
    });
  });
}
