import { flatDistance } from "../../src/core/base/math/vec3";
import { argsOf, weapon } from "../support/enemies";
import { Level, resource, Tree } from "../support/level";
import { at, check, checkBetween, checkEqual, scenario } from "../support/stage";

const drop = (level, name, kind, position) =>
  level.thing(name, "WeaponPickup", "Node3D", position, { weapon: weapon(kind) });
const oneShot = resource("Weapon", {
  resource_name: "Musket",
  type: "ranged",
  range: 20,
  magazine_size: 1,
  reload_time: 4,
});
const exposed = (stage, name) => stage.agent(name).sight.hasLineTo(stage.entity("Player"));

export const raider = [
  scenario(
    "an unarmed raider picks the better weapon, shoots, keeps its distance, reloads in cover and falls back to melee",
    function* (stage) {
      const level = new Level()
        .floor(50)
        .wall([3, 4], [8, 4])
        .player([0, 0, -10])
        .mob("Raider", "raider", [0, 0, 0]);
      yield* stage.load(
        drop(drop(level, "Machete", "machete", [-2, 0, 0]), "Rifle", "rifle", [4, 0, 1]),
      );
      yield* stage.until("two shots", 5, () => stage.signals("Raider", "fired").length === 2);
      checkEqual(argsOf(stage, "Rifle", "picked_up"), [["Raider"]], "who took the rifle");

      stage.place("Player", { ...stage.position("Raider"), z: stage.position("Raider").z - 2.5 });
      yield* stage.until("it backs off", 0.4, () => stage.isDoing("Raider", "KeepDistance"));
      yield* stage.until("it has", 5, () => !stage.isDoing("Raider", "KeepDistance"));
      checkBetween(
        flatDistance(stage.position("Raider"), stage.position("Player")),
        6.9,
        8,
        "the distance that it keeps",
      );

      yield* stage.until("it runs dry", 10, () => stage.isDoing("Raider", "Reload"));
      checkEqual(
        [stage.signals("Raider", "fired").length, stage.call("Raider", "get_ammo")],
        [5, 0],
        "shots and ammo",
      );
      let hiddenFor = 0;
      yield* stage.until("it has reloaded", 8, () => {
        hiddenFor = exposed(stage, "Raider") ? 0 : hiddenFor + 1 / 60;
        return stage.signals("Raider", "reloaded").length > 0;
      });
      checkBetween(hiddenFor, 2, 8, "seconds out of sight by then");

      yield* stage.until("a slash", 25, () =>
        argsOf(stage, "Raider", "attacked").some(([, damage]) => damage === 6),
      );
      checkEqual(
        [argsOf(stage, "Raider", "weapon_changed").flat(), stage.signals("Raider", "fired").length],
        [["Rifle", "", "Machete"], 10],
        "weapons and shots",
      );
    },
  ),

  scenario("two raiders never go for the same pickup", function* (stage) {
    const level = new Level()
      .floor(50)
      .player([0, 0, -22])
      .mob("A", "raider", [-1, 0, 0])
      .mob("B", "raider", [1, 0, 0]);
    yield* stage.load(
      drop(drop(level, "Pistol", "pistol", [8, 0, 6]), "Rifle", "rifle", [0, 0, 6]),
    );
    const claims = () => ["A", "B"].map((name) => stage.agent(name).claims.held.top?.thing ?? null);
    yield* stage.wait(4, () =>
      check(claims()[0] === null || claims()[0] !== claims()[1], "both claimed one pickup"),
    );
    checkEqual(
      ["A", "B"].map((name) => stage.call(name, "get_weapon_name")),
      ["Rifle", "Pistol"],
      "weapons",
    );
    checkEqual(claims(), [null, null], "claims afterwards");
  }),

  scenario("a tree's condition reserves a pickup for the action after it", function* (stage) {
    const level = drop(new Level().floor(30), "Rifle", "rifle", [0, 0, 6]);
    const tree = new Tree([
      "Fetch",
      "Sequence",
      { abort: "self" },
      [
        "Any",
        "Selector",
        {},
        ["Free", "CheckConsideration", { consideration: resource("ItemToPickCondition") }],
      ],
      ["Pick", "RunAction", { action: resource("MoveToItemAndPickAction") }],
    ]);
    const brain = level.brain(tree);
    yield* stage.load(
      level.mob("A", "blank", [0, 0, 0], { brain }).mob("B", "blank", [6, 0, 0], { brain }),
    );
    const weapons = () => ["A", "B"].map((name) => stage.call(name, "get_weapon_name"));
    yield* stage.until("one has it", 5, () => weapons().includes("Rifle"));
    checkEqual(weapons(), ["Rifle", ""], "weapons");
    checkBetween(flatDistance(stage.position("B"), at(6, 0, 0)), 0, 0.1, "B's walk");
  }),

  scenario("a pickup is free again when the raider that reserved it dies", function* (stage) {
    const level = new Level()
      .floor(50)
      .player([0, 0, -22])
      .mob("A", "raider", [-1, 0, 0])
      .mob("B", "raider", [1, 0, 0]);
    yield* stage.load(drop(level, "Rifle", "rifle", [0, 0, 9]));
    yield* stage.wait(1);
    checkEqual(
      [stage.isDoing("A", "PickUp"), stage.isDoing("B", "PickUp")],
      [true, false],
      "who is after it",
    );
    stage.call("A", "hurt", 100);
    yield* stage.until("the other has it", 6, () => stage.call("B", "get_weapon_name") === "Rifle");
  }),

  scenario(
    "two raiders never take the same cover, and prefer a CoverPoint that hides them",
    function* (stage) {
      const level = new Level()
        .floor(50)
        .wall([-3, 3], [3, 3])
        .player([0, 0, -10])
        .thing("Exposed", "CoverPoint", "Node3D", [5, 0, 0])
        .thing("Good", "CoverPoint", "Node3D", [0, 0, 6]);
      yield* stage.load(
        level
          .mob("A", "raider", [1, 0, 0], { weapons: [oneShot] })
          .mob("B", "raider", [2.2, 0, 0], { weapons: [oneShot] }),
      );
      yield* stage.wait(4.5);
      const spots = ["A", "B"].map((name) => stage.position(name));
      for (const name of ["A", "B"])
        check(
          stage.isDoing(name, "Reload") && !exposed(stage, name),
          `${name} reloads unseen\n${stage.describe()}`,
        );
      checkEqual(
        spots.filter((spot) => flatDistance(spot, at(0, 0, 6)) < 0.2).length,
        1,
        "raiders on the cover point",
      );
      checkBetween(flatDistance(spots[0], spots[1]), 1, 10, "distance between them");
    },
  ),

  scenario(
    "with its gun spent a raider draws its next weapon, and below a quarter health it leaves",
    function* (stage) {
      const lastRound = resource("Weapon", {
        resource_name: "Flare",
        type: "ranged",
        range: 20,
        magazine_size: 1,
        reserve_ammo: 0,
      });
      yield* stage.load(
        new Level()
          .floor(90)
          .player([0, 0, -8])
          .mob("Raider", "raider", [0, 0, 0], { weapons: [lastRound, weapon("machete")] }),
      );
      yield* stage.until("a slash", 5, () => stage.isDoing("Raider", "Slash"));
      checkEqual(stage.call("Raider", "get_weapon_name"), "Machete", "its weapon");
      stage.call("Raider", "hurt", 19);
      yield* stage.until("it is gone", 15, () => stage.simulation.agents.length === 0);
      checkEqual(stage.started("Raider").at(-1), "Flee", "its last action");
    },
  ),
];
