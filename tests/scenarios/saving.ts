import { flatDistance } from "../../src/core/base/math/vec3";
import { Level } from "../support/level";
import { check, checkBetween, checkEqual, scenario } from "../support/stage";
import { worldSaving } from "./world_saving";

const GRAZE = ["Graze", "res://mobs/graze.ts", { mouthfuls: 6, chew_time: 0.5, full_for: 4 }];
const pasture = (goals = [GRAZE]) =>
  new Level().floor().mob("Cow", "blank", [0, 0, 0]).goals("Cow", goals);

export const saving = [
  scenario(
    "a user's goal takes its inspector values, and carries on from a save in mid-action",
    function* (stage) {
      yield* stage.load(pasture());
      stage.call("Cow", "hurt", 10);
      yield* stage.until("it grazes", 4.2, () => stage.isDoing("Cow", "Graze"));
      yield* stage.wait(1.2);
      checkEqual(stage.call("Cow", "get_health"), 12, "health after two mouthfuls");
      const save = stage.call("Cow", "save_state");
      const rest = yield* stage.until("the meal ends", 3, () => !stage.isDoing("Cow", "Graze"));
      checkBetween(rest, 1.75, 1.85, "the rest of the meal");

      yield* stage.load(pasture([["Look", "RandomLookAroundGoal", { interval: 100 }], GRAZE]), {
        seed: 2,
      });
      checkEqual(stage.call("Cow", "load_state", save), true, "loaded");
      checkEqual(stage.agent("Cow").activity(), ["Graze"], "activity");
      checkBetween(
        yield* stage.until("the meal ends", 3, () => !stage.isDoing("Cow", "Graze")),
        rest - 0.001,
        rest + 0.001,
        "the rest of it after loading",
      );
      checkEqual(stage.call("Cow", "get_health"), 16, "health after six mouthfuls in all");
    },
  ),

  scenario("a zombie saved in a chase goes on with it from the same spot", function* (stage) {
    const level = () =>
      new Level().floor(40).player([0, 0, -14]).mob("Zombie", "zombie", [0, 0, 0]);
    yield* stage.load(level());
    yield* stage.wait(2);
    const [save, spot] = [stage.call("Zombie", "save_state"), stage.position("Zombie")];
    yield* stage.load(level());
    check(stage.call("Zombie", "load_state", save), "loaded");
    checkBetween(
      flatDistance(stage.position("Zombie"), spot),
      0,
      0.001,
      "distance from where it was",
    );
    checkEqual(
      [stage.call("Zombie", "get_target"), stage.agent("Zombie").activity()],
      ["Player", ["Chase"]],
      "target and state",
    );
    checkBetween(
      yield* stage.until("a hit", 5, () => stage.signals("Zombie", "attacked").length > 0),
      3,
      3.8,
      "seconds to the first hit",
    );
  }),

  scenario(
    "a save whose goal was removed loads and says so, and a cut one changes nothing",
    function* (stage) {
      yield* stage.load(pasture());
      stage.call("Cow", "hurt", 10);
      yield* stage.until("it grazes", 4.2, () => stage.isDoing("Cow", "Graze"));
      const save = stage.call("Cow", "save_state");
      yield* stage.load(pasture([]));
      checkEqual(
        [stage.call("Cow", "load_state", save.slice(0, -9)), stage.call("Cow", "get_health")],
        [false, 20],
        "after a cut save",
      );
      checkEqual(
        [stage.call("Cow", "load_state", save), stage.call("Cow", "get_health")],
        [true, 10],
        "after the whole one",
      );
      checkEqual(stage.agent("Cow").lookControl.isLooking, false, "the lost goal's look request");
    },
    {
      problems: [
        /Cow: the save was refused: it is not JSON, or was cut short/,
        /Cow: the save was loaded without the state of GoalSelector\/Graze/,
      ],
    },
  ),
  ...worldSaving,
];
