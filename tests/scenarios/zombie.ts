import { flatDistance } from "../../src/core/base/math/vec3";
import { file, Level } from "../support/level";
import { at, check, checkBetween, checkEqual, node, scenario } from "../support/stage";

const faceToFace = (properties = {}) =>
  new Level().floor().player([0, 0, -1.3], "Player", properties).mob("Zombie", "zombie", [0, 0, 0]);
const phases = (stage) =>
  stage.signals("Zombie", "attack_phase_changed").map(({ args }) => args[0]);

export const zombie = [
  scenario(
    "it wanders, sees, chases round a wall, hits, loses sight, investigates and gives up",
    function* (stage) {
      // The low wall can be seen over but not crossed. The cell in the corner hides the player.
      const level = new Level()
        .floor(60)
        .box([20, 0.5, 0], [0.5, 1, 8])
        .wall([-30, 24], [-24, 24])
        .wall([-24, 24], [-24, 30]);
      yield* stage.load(level.player([-27, 0, 27]).mob("Zombie", "zombie", [0, 0, 0]));
      const hideout = stage.position("Player");
      yield* stage.until("it has wandered", 20, () => stage.started("Zombie").length === 3);
      checkBetween(flatDistance(stage.position("Zombie"), at(0, 0, 0)), 0.2, 8, "metres wandered");

      const { yaw } = stage.agent("Zombie");
      const side = Math.sin(yaw) < 0 ? 1 : -1;
      stage.place("Zombie", at(20 - side, 0, 0));
      stage.place("Player", at(20 + side * 0.8, 0, 0));
      yield* stage.until("a chase", 0.2, () => stage.isDoing("Zombie", "Chase"));
      stage.place("Player", at(20 + side * 3, 0, 0));
      let widest = 0;
      yield* stage.until("a hit", 10, () => {
        widest = Math.max(widest, Math.abs(stage.position("Zombie").z));
        return stage.signals("Zombie", "attacked").length > 0;
      });
      checkBetween(widest, 4.3, 5.5, "how wide it went round the wall");

      const lastSeen = at(20 + side * 3, 0, -12 * Math.cos(stage.agent("Zombie").yaw));
      stage.place("Player", lastSeen);
      yield* stage.until(
        "it sees the player there",
        3,
        () =>
          stage.isDoing("Zombie", "Chase") &&
          stage.agent("Zombie").sight.canSee(stage.entity("Player")),
      );
      stage.place("Player", hideout);
      checkBetween(
        yield* stage.until("it investigates", 2, () => stage.isDoing("Zombie", "Investigate")),
        1.4,
        1.65,
        "seconds unseen",
      );
      checkEqual(stage.call("Zombie", "get_target"), null, "its target");
      yield* stage.until("it gives up", 15, () => stage.isDoing("Zombie", "Idle"));
      checkBetween(
        flatDistance(stage.position("Zombie"), lastSeen),
        0,
        0.6,
        "distance from the last known place",
      );
      checkEqual(
        stage.started("Zombie"),
        ["Idle", "Wander", "Idle", "Chase", "Attack", "Chase", "Investigate", "Idle"],
        "states",
      );
    },
  ),

  scenario("it sees nothing behind it, out of range or past a wall", function* (stage) {
    const level = new Level()
      .floor(60)
      .wall([-6, -3], [-1, -3])
      .player([0, 0, 5], "Behind")
      .player([3, 0, -17], "Far")
      .player([-4, 0, -6], "Hidden");
    yield* stage.load(level.mob("Zombie", "zombie", [0, 0, 0]));
    yield* stage.wait(1.2);
    checkEqual(stage.call("Zombie", "get_target"), null, "its target");
    stage.place("Far", at(3, 0, -15));
    yield* stage.wait(0.15);
    checkEqual(stage.call("Zombie", "get_target"), "Far", "its target once one is in range");
  }),

  scenario("a swing winds up, hits and recovers, and misses one who steps back", function* (stage) {
    yield* stage.load(faceToFace());
    yield* stage.until("a whole swing", 1.3, () => phases(stage).includes("ready"));
    const times = stage.signals("Zombie", "attack_phase_changed").map(({ time }) => time);
    checkEqual(phases(stage).slice(0, 4), ["wind_up", "hit", "recovery", "ready"], "phases");
    checkBetween(times[1] - times[0], 0.39, 0.41, "wind-up");
    checkBetween(times[3] - times[2], 0.59, 0.61, "recovery");
    yield* stage.wait(0.2);
    stage.place("Player", at(0, 0, -3));
    yield* stage.wait(0.6);
    checkEqual(
      [
        phases(stage).filter((phase) => phase === "hit").length,
        stage.signals("Zombie", "attacked").length,
      ],
      [2, 1],
      "swings and hits",
    );
  }),

  scenario("a stun cuts a swing short, and death ends everything", function* (stage) {
    yield* stage.load(faceToFace());
    yield* stage.until("a wind-up", 1, () => phases(stage).length > 0);
    stage.call("Zombie", "stun", 2);
    yield* stage.wait(1.9);
    checkEqual(
      [stage.agent("Zombie").activity(), stage.signals("Zombie", "attacked")],
      [["Stunned"], []],
      "while stunned",
    );
    yield* stage.until("a hit", 1, () => stage.signals("Zombie", "attacked").length > 0);
    stage.call("Zombie", "hurt", 500, node("Player"));
    stage.call("Zombie", "hurt", 500, node("Player"));
    yield* stage.wait(3);
    checkEqual(stage.agent("Zombie").activity(), ["Dead"], "activity");
    checkEqual(
      [
        stage.call("Zombie", "get_health"),
        stage.signals("Zombie", "died").length,
        stage.signals("Zombie", "attacked").length,
      ],
      [0, 1, 1],
      "health, deaths, hits",
    );
  }),

  scenario("hurt from behind, it turns to look", function* (stage) {
    yield* stage.load(new Level().floor().player([0, 0, 9]).mob("Zombie", "zombie", [0, 0, 0]));
    yield* stage.wait(0.5);
    stage.call("Zombie", "hurt", 1, node("Player"));
    yield* stage.until("a chase", 1.5, () => stage.isDoing("Zombie", "Chase"));
    checkEqual(stage.started("Zombie"), ["Idle", "Investigate", "Chase"], "states");
  }),

  scenario(
    "it calls hurt on a GDScript player, and leaves it once get_health says it is dead",
    function* (stage) {
      yield* stage.load(faceToFace({ script: file("res://player.gd") }));
      yield* stage.wait(5);
      checkEqual(
        [stage.node("Player").get("health"), stage.node("Player").get("attackers")],
        [0, "Zombie;Zombie;"],
        "the player",
      );
      check(
        stage.call("Zombie", "get_target") === null && !stage.isDoing("Zombie", "Attack"),
        "it has moved on",
      );
    },
    { engineOnly: true },
  ),
];
