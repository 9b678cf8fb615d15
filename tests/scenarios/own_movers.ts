// Mobs with `intent_only`, moved as a game would move them.
import { flatDistance, flatLength } from "../../src/core/base/math/vec3";
import { Level } from "../support/level";
import { inEngine, NOBODY_NEAR, withBudget } from "../support/life";
import { at, check, checkBetween, checkEqual } from "../support/stage";

const INTENT = { intent_only: true };

const MOVERS = {
  "move_and_slide()": (stage, mob) => {
    mob.velocity = mob.call("get_wanted_velocity");
    mob.rotation = stage.toEngine(at(0, mob.call("get_wanted_yaw"), 0));
    mob.move_and_slide();
  },
  "setting the position": (stage, mob) => {
    const [{ x, y, z }, wanted] = [mob.position, mob.call("get_wanted_velocity")];
    mob.position = stage.toEngine(at(x + wanted.x / 60, y, z + wanted.z / 60));
  },
  // It goes where it faces, at its animation's pace, and is slow to turn and to stop.
  "root motion": (stage, mob, animation) => {
    const wanted = mob.call("get_wanted_velocity");
    const turn = mob.call("get_wanted_yaw") - mob.rotation.y;
    const yaw = mob.rotation.y + 0.15 * Math.atan2(Math.sin(turn), Math.cos(turn));
    animation.pace += 0.15 * ((flatLength(wanted) > 0.1 ? 2.2 : 0) - animation.pace);
    mob.rotation = stage.toEngine(at(0, yaw, 0));
    const { pace } = animation;
    mob.velocity = stage.toEngine(at(-Math.sin(yaw) * pace, wanted.y, -Math.cos(yaw) * pace));
    mob.move_and_slide();
  },
};

function drive(stage, how = "move_and_slide()") {
  const [mob, animation] = [stage.node("Mob"), { pace: 0 }];
  return () => MOVERS[how](stage, mob, animation);
}

export const ownMovers = [
  ...Object.keys(MOVERS).map((how) =>
    inEngine(`a mob that the game moves by ${how} goes round walls and arrives`, function* (stage) {
      const level = new Level().floor(30).wall([-3, -15], [-3, 3]).wall([3, -3], [3, 15]);
      yield* stage.load(level.mob("Mob", "blank", [-8, 0, -4], INTENT));
      const step = drive(stage, how);
      for (const goal of [at(8, 0, 4), at(8.7, 0, 4.5), at(-8, 0, 0)]) {
        checkEqual((yield* stage.travel("Mob", goal, 20, step)).outcome, "arrived", "outcome");
        yield* stage.wait(0.7, step);
        checkBetween(flatDistance(stage.position("Mob"), goal), 0, 0.4, "miss");
        checkEqual(stage.call("Mob", "get_wanted_velocity"), at(0, 0, 0), "what it wants at rest");
      }
    }),
  ),

  ...[{}, NOBODY_NEAR].map((settings, index) =>
    withBudget(
      `a ${["near", "far"][index]} mob that the game does not move stays put and is stuck`,
      settings,
      function* (stage, load) {
        yield* load(new Level().floor().player([9, 0, 9]).mob("Mob", "blank", [0, 0, 0], INTENT));
        stage.call("Mob", "move_to", at(8, 0, 0));
        yield* stage.wait(1);
        checkEqual(stage.call("Mob", "get_detail"), 2 * index, "its tier");
        checkBetween(stage.call("Mob", "get_wanted_velocity").x, 2.9, 3.1, "the speed it wants");
        checkBetween(stage.call("Mob", "get_wanted_yaw"), -1.6, -1.5, "the way it wants to face");
        yield* stage.wait(2.5);
        checkEqual(stage.outcomes("Mob"), ["stuck"], "outcome");
        const { position, rotation } = stage.node("Mob");
        checkEqual([position.x, position.z, rotation.y], [0, 0, 0], "its pose");
        const { outcome } = yield* stage.travel("Mob", at(0, 0, 8), 4, drive(stage));
        checkEqual(outcome, "arrived", "the outcome once it is moved");
      },
      { engineOnly: true },
    ),
  ),

  inEngine("with the game's move_and_slide() it takes steps, links and shoves", function* (stage) {
    const level = new Level().box([0, -1.5, 0], [10, 3, 4]).box([2, 0.1, 0], [2, 0.2, 4]);
    level.box([12, -1.5, 0], [8, 3, 8]).link("Link", [4.1, 0, 0], [8.9, 0, 0]);
    yield* stage.load(level.mob("Mob", "blank", [-3, 0, 0], INTENT));
    const step = drive(stage);
    checkEqual((yield* stage.travel("Mob", at(12, 0, 0), 9, step)).outcome, "arrived", "outcome");
    checkEqual(stage.signals("Mob", "landed").length, 1, "landings");
    stage.call("Mob", "push", at(0, 4, 2));
    let highest = 0;
    yield* stage.wait(1.5, () => {
      step();
      highest = Math.max(highest, stage.position("Mob").y);
    });
    checkBetween(highest, 0.6, 1, "the height that it was thrown to");
    checkBetween(stage.position("Mob").z, 1, 2, "how far it was thrown");
  }),

  inEngine(
    "a zombie on root motion chases and hits, and wants nothing while suspended",
    function* (stage) {
      yield* stage.load(
        new Level().floor().player([4, 0, -9]).mob("Mob", "zombie", [0, 0, 0], INTENT),
      );
      const step = drive(stage, "root motion");
      yield* stage.wait(1, step);
      check(flatLength(stage.call("Mob", "get_wanted_velocity")) > 1, "it wants to walk");
      stage.call("Mob", "suspend");
      checkEqual(stage.call("Mob", "get_wanted_velocity"), at(0, 0, 0), "what it wants meanwhile");
      stage.call("Mob", "resume");
      yield* stage.wait(6, step);
      check(stage.signals("Mob", "attacked").length > 0, "it hit the player");
    },
  ),

  inEngine("a bat that the game moves flies to a point in the air", function* (stage) {
    yield* stage.load(new Level().floor().mob("Mob", "bat", [0, 2, 0], INTENT));
    const { outcome } = yield* stage.travel("Mob", at(6, 5, 3), 8, drive(stage));
    checkEqual(outcome, "arrived", "outcome");
    checkBetween(stage.position("Mob").y, 4.3, 5.3, "its height");
  }),
];
