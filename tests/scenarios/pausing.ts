import { flatDistance } from "../../src/core/base/math/vec3";
import { Level } from "../support/level";
import { inEngine, MODE } from "../support/life";
import { at, checkEqual, node } from "../support/stage";

/** Whether it runs with the game going, and with the game paused. */
const RUNS = {
  pausable: [true, false],
  whenPaused: [false, true],
  always: [true, true],
  disabled: [false, false],
};

export const pausing = [
  ...["its own", "an inherited"].map((whose) =>
    inEngine(`a mob and a horde each follow ${whose} process_mode`, function* (stage) {
      const level = new Level().floor(120).player([0, 0, -55]).mob("Mob", "blank", [5, 0, 0]);
      yield* stage.load(level.mob("Horde", "horde", [0, 0, 0]));
      stage.call("Horde", "spawn", at(0, 0, 0));
      stage.call("Horde", "set_target", node("Player"));
      stage.call("Mob", "move_to", at(5, 0, 55));
      yield* stage.wait(1);
      const read = () => [stage.position("Mob"), stage.entity("Horde").positions()[0]];
      const holders = whose === "its own" ? ["Mob", "Horde"] : ["."];
      for (const [mode, expected] of Object.entries(RUNS)) {
        for (const name of holders) stage.node(name).process_mode = MODE[mode];
        for (const [index, paused] of [false, true].entries()) {
          stage.tree.paused = paused;
          const [before, time] = [read(), stage.call("Mob", "get_time")];
          yield* stage.wait(0.5);
          const moved = read().map((place, i) => flatDistance(place, before[i]));
          const runs = expected[index];
          checkEqual(
            [
              ...moved.map((metres) => (runs ? metres > 1 : metres > 0)),
              stage.call("Mob", "get_time") > time,
            ],
            [runs, runs, runs],
            `whether the mob, the horde and the mob's clock ran: ${mode}, paused ${paused}`,
          );
        }
      }
      checkEqual(stage.outcomes("Mob"), [], "outcomes");
    }),
  ),

  inEngine("a projectile pauses with its level, and flies while its mob runs", function* (stage) {
    const level = new Level().floor(50).mob("Mob", "spitter", [0, 0, 0]);
    yield* stage.load(level.mob("Victim", "blank", [0, 0, -9]));
    stage.call("Mob", "set_target", node("Victim"));
    const { flying } = stage.simulation.projectiles;
    yield* stage.until("a launch", 8, () => flying.length > 0);
    const flown = [];
    for (const [mobMode, levelMode, paused] of [
      [MODE.inherit, MODE.disabled, false],
      [MODE.disabled, MODE.inherit, false],
      [MODE.inherit, MODE.inherit, true],
      [MODE.always, MODE.inherit, true],
    ]) {
      stage.node("Mob").process_mode = mobMode;
      stage.level.process_mode = levelMode;
      stage.tree.paused = paused;
      const { age } = flying[0];
      yield* stage.wait(0.05);
      flown.push(flying[0].age > age);
    }
    checkEqual(flown, [false, true, false, true], "whether it flew");
  }),

  inEngine("a disabled pickup is left alone until it is enabled", function* (stage) {
    const level = new Level().floor().mob("Mob", "soldier", [0, 0, 0]);
    const properties = { process_mode: MODE.disabled };
    yield* stage.load(level.thing("Kit", "HealthPickup", "Node3D", [3, 0, 0], properties));
    stage.call("Mob", "hurt", 0.8 * stage.call("Mob", "get_health"), null);
    const isAvailable = () => stage.entity("Kit").isAvailableTo(stage.agent("Mob"), 10);
    checkEqual(isAvailable(), false, "while disabled");
    stage.node("Kit").process_mode = MODE.inherit;
    checkEqual(isAvailable(), true, "once enabled");
  }),
];
