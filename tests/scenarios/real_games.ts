import { flatDistance } from "../../src/core/base/math/vec3";
import { Level, raw } from "../support/level";
import { at, check, checkBetween, checkEqual, node, scenario } from "../support/stage";

const ENGINE = { engineOnly: true };
const PRESETS = [
  "cow",
  "zombie",
  "raider",
  "wolf",
  "soldier",
  "duelist",
  "warlord",
  "grabber",
  "spitter",
];

export const realGames = [
  scenario(
    "mobs that collide with each other on layer 1 all reach a walking player",
    function* (stage) {
      const level = new Level().floor(50).wall([-4, -5], [4, -5]).player([-6, 0, -12]);
      const names = ["A", "B", "C", "D", "E", "F"];
      names.forEach((name, index) =>
        level.mob(name, "zombie", [index - 3, 0, 2], { collision_layer: 1 }),
      );
      yield* stage.load(level);
      for (const name of names) stage.call(name, "set_target", node("Player"));
      yield* stage.walk("Player", [at(8, 0, -12)], 1.5);
      yield* stage.until("all are near", 10, () =>
        names.every((name) => flatDistance(stage.position(name), stage.position("Player")) < 3),
      );
    },
  ),

  scenario(
    "a mob crosses the seam between two regions, one baked on a thread",
    function* (stage) {
      const bounds = (x) => ({
        geometry_parsed_geometry_type: 1,
        border_size: 1,
        filter_baking_aabb: raw(`AABB(${x}, -2, -7, 14, 6, 14)`),
      });
      const level = new Level({ navmesh: bounds(-13) }).floor(26, 12);
      level.node("East", "NavigationRegion3D", ".", {
        navigation_mesh: {
          type: "NavigationMesh",
          properties: {
            ...bounds(-1),
            geometry_source_geometry_mode: 1,
            geometry_source_group_name: raw('&"ground"'),
          },
        },
      });
      yield* stage.load(level.mob("Mob", "blank", [-9, 0, 0]));
      stage.node("Region").add_to_group("ground");
      stage.node("East").bake_navigation_mesh(true);
      stage.changedAt = stage.time + 1;
      yield* stage.until(
        "both are on the map",
        5,
        () => stage.simulation.world.map.navigation?.regions.length === 2,
      );
      checkEqual((yield* stage.travel("Mob", at(9, 0, 2), 10)).outcome, "arrived", "the outcome");
    },
    ENGINE,
  ),

  scenario(
    "mobs and their target can be freed at once, in mid-fight and from their own signals",
    function* (stage) {
      const level = new Level().floor(50).player([0, 0, -5]).player([3, 0, -9], "Second");
      PRESETS.forEach((preset, index) => level.mob(preset, preset, [2 * index - 8, 0, 0]));
      yield* stage.load(level);
      yield* stage.wait(2);
      stage.node("Player").call("free");
      yield* stage.wait(1);
      for (const preset of PRESETS) {
        const mob = stage.node(preset);
        mob.connect(
          "died",
          stage.godot.Callable.create(() => mob.queue_free()),
        );
        if (preset.length % 2 === 0) mob.call("free");
        else mob.call("hurt", 1000, null);
        yield* stage.wait(0.2);
      }
      checkEqual(stage.simulation.agents.length, 0, "mobs left");
    },
    ENGINE,
  ),

  scenario(
    "reset() makes a dead mob as good as new",
    function* (stage) {
      yield* stage.load(new Level().floor().player([0, 0, -6]).mob("Zombie", "zombie", [0, 0, 0]));
      yield* stage.wait(0.5);
      stage.call("Zombie", "hurt", 100, null);
      yield* stage.wait(0.5);
      stage.call("Zombie", "reset");
      checkEqual(
        [stage.call("Zombie", "get_health"), stage.call("Zombie", "get_target")],
        [20, null],
        "at once",
      );
      yield* stage.until("a hit", 5, () => stage.signals("Zombie", "attacked").length > 0);
      checkBetween(stage.simulation.agents.length, 1, 1, "agents");
      check(
        stage.started("Zombie").lastIndexOf("Chase") > stage.started("Zombie").indexOf("Dead"),
        "it chased again",
      );
    },
    ENGINE,
  ),
];
