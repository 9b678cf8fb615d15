import { flatDistance, flatLength } from "../../src/core/base/math/vec3";
import { argsOf, weapon } from "../support/enemies";
import { file, Level } from "../support/level";
import { at, check, checkBetween, checkEqual, node, scenario } from "../support/stage";

const BLUE = file("res://addons/mobmind/presets/factions/blue_team.tres");
const RIFLEMAN = { weapons: [weapon("carbine")], grenades: 0 };
const dummy = (level, name, place, properties = {}) =>
  level.mob(name, "blank", place, { faction: BLUE, max_health: 5000, speed: 0, ...properties });
const range = (place, properties = {}, level = new Level().floor(70)) =>
  dummy(level, "Enemy", place).mob("Soldier", "soldier", [0, 0, 0], properties);
const count = (stage, signal, mob = "Soldier") => stage.signals(mob, signal).length;
const did = (stage, behavior, mob = "Soldier") => stage.started(mob).includes(behavior);

function* playMatch(stage, seed) {
  yield* stage.load(
    `[gd_scene format=3]\n[ext_resource type="PackedScene" path="res://scenes/soldier.tscn" id="1"]\n[node name="Match" instance=ExtResource("1")]\n`,
    { seed },
  );
  const standing = (team) =>
    [1, 2, 3, 4].filter((n) => stage.call(team + n, "get_health") > 0).length;
  yield* stage.until(
    "one side is left",
    300,
    () => standing("Red") === 0 || standing("Blue") === 0,
  );
  return standing("Red") > 0 ? "Red" : "Blue";
}

export const soldiers = [
  scenario("a soldier stops attacking within a tick of its target's death", function* (stage) {
    yield* stage.load(range([0, 0, -14], RIFLEMAN));
    yield* stage.until(
      "a third wind-up",
      5,
      () => count(stage, "fired") === 2 && stage.agent("Soldier").swing.state.phase === "wind_up",
    );
    stage.call("Enemy", "hurt", 1e4);
    yield* stage.wait(0.05);
    check(
      !stage.isDoing("Soldier", "Attack Target") && !stage.isDoing("Soldier", "Attack Movement"),
      stage.describe(),
    );
    yield* stage.wait(2);
    checkEqual(count(stage, "fired"), 2, "shots");
  }),

  scenario(
    "a soldier hides, steps out and relocates, and never fires while moving between cover",
    function* (stage) {
      const level = new Level().floor(70).wall([-5, -2], [-2, -2]).wall([2, -3], [5, -3]);
      yield* stage.load(range([0, 0, -16], RIFLEMAN, level));
      const soldier = stage.agent("Soldier");
      const hideouts = new Set();
      let [shots, fromCover, hidden] = [0, 0, 0];
      yield* stage.wait(45, () => {
        const fired = count(stage, "fired") > shots;
        shots = count(stage, "fired");
        if (!stage.isDoing("Soldier", "Use Cover")) return;
        hideouts.add(Math.round(soldier.abilities.state.hideout.x));
        hidden += Number(!soldier.sight.hasLineTo(stage.entity("Enemy")));
        fromCover += Number(fired);
        check(
          !fired || flatLength(soldier.velocity) < 0.1,
          `it fired on the move\n${stage.describe()}`,
        );
      });
      checkBetween(fromCover, 10, 100, "shots from cover");
      checkBetween(hidden / 60, 4, 30, "seconds hidden");
      checkBetween(hideouts.size, 2, 8, "places used");
    },
  ),

  scenario("a soldier changes weapon with range, and drawing takes time", function* (stage) {
    yield* stage.load(range([0, 0, -16], { speed: 0, grenades: 0 }));
    const held = () => stage.call("Soldier", "get_weapon_name");
    yield* stage.until("a shot", 3, () => count(stage, "fired") > 0);
    checkEqual(held(), "Carbine", "at 16 m");
    stage.place("Enemy", at(0, 0, -4));
    yield* stage.until("the shotgun", 0.3, () => held() === "Shotgun");
    const shots = count(stage, "fired");
    checkBetween(
      yield* stage.until("a shot", 2, () => count(stage, "fired") > shots),
      0.6,
      1,
      "the time to draw and fire",
    );
    stage.place("Enemy", at(0, 0, -12));
    yield* stage.until("the carbine", 0.3, () => held() === "Carbine");
  }),

  scenario("a soldier uses area damage on a group, unless a teammate is in it", function* (stage) {
    for (const withMate of [false, true]) {
      const level = dummy(new Level().floor(70), "Second", [1.5, 0, -17]);
      if (withMate)
        level.mob("Mate", "blank", [-1.5, 0, -17], {
          faction: file(BLUE.path.replace("blue", "red")),
        });
      yield* stage.load(range([0, 0, -17], { speed: 0, grenades: 0 }, level));
      yield* stage.wait(5);
      checkEqual(
        [count(stage, "exploded"), count(stage, "fired") > 3],
        [withMate ? 0 : 1, true],
        "blasts, and other shots",
      );
    }
  }),

  scenario(
    "a soldier shoots the barrel beside its target, but not one within 5 m of itself",
    function* (stage) {
      const barrel = (level, name, x, z) =>
        level.box([x, 0.55, z], [0.8, 1.1, 0.8], { name, script: "Explosive" });
      yield* stage.load(
        range(
          [0, 0, -14],
          { ...RIFLEMAN, speed: 0 },
          barrel(barrel(new Level().floor(70), "Near", 2, -14), "Next", 5, -16),
        ),
      );
      yield* stage.until("a blast", 3, () => count(stage, "exploded", "Near") > 0);
      yield* stage.wait(0.1);
      const [damage, attacker] = argsOf(stage, "Enemy", "damaged").find(([amount]) => amount > 4);
      checkBetween(damage, 20, 23, "the blast's damage at 2 m");
      checkEqual(
        [attacker, count(stage, "exploded", "Next")],
        ["Soldier", 1],
        "who is to blame, and the chain",
      );
      yield* stage.load(
        range(
          [0, 0, -6],
          { ...RIFLEMAN, speed: 0 },
          barrel(new Level().floor(70), "Near", 1.5, -4.6),
        ),
      );
      yield* stage.wait(4);
      checkEqual(
        [did(stage, "Attack Explosive"), count(stage, "fired") > 3],
        [false, true],
        "at the barrel, and at the target",
      );
    },
  ),

  scenario(
    "a soldier throws grenades now and then, but never at a teammate, too near or too far",
    function* (stage) {
      const properties = { weapons: [weapon("carbine")], grenades: 50, speed: 0 };
      yield* stage.load(range([0, 0, -10], properties));
      const landed = [];
      yield* stage.wait(40, () => {
        const blast = argsOf(stage, "Soldier", "exploded")[landed.length];
        if (blast) landed.push(flatDistance(blast[0], at(0, 0, -10)));
        if (flatLength(stage.agent("Enemy").velocity) === 0) stage.place("Enemy", at(0, 0, -10));
      });
      const times = stage.signals("Soldier", "projectile_launched").map(({ time }) => time);
      checkBetween(times.length, 2, 7, "throws in 40 s");
      check(
        times.every((time, index) => index === 0 || time - times[index - 1] >= 4),
        `throws at ${times}`,
      );
      checkBetween(Math.max(...landed), 0, 2, "how far from the target they went off");
      const mate = new Level()
        .floor(70)
        .mob("Mate", "blank", [3, 0, -11], { faction: file(BLUE.path.replace("blue", "red")) });
      const roofed = new Level().floor(70).box([0, 2.3, -5], [8, 0.2, 8], { baked: false });
      for (const level of [
        range([0, 0, -10], properties, mate),
        range([0, 0, -4.8], properties),
        range([0, 0, -15.2], properties),
        range([0, 0, -12], properties, roofed),
      ]) {
        yield* stage.load(level, { stepsPerSecond: 20 });
        yield* stage.wait(30);
        checkEqual(
          [count(stage, "projectile_launched"), count(stage, "fired") > 0],
          [0, true],
          "throws, and shots",
        );
      }
    },
  ),

  scenario("a soldier runs from a grenade", function* (stage) {
    yield* stage.load(range([0, 0, -20], RIFLEMAN));
    yield* stage.wait(0.5);
    const position = { ...stage.position("Soldier"), y: 0.3 };
    stage.simulation.projectiles.launch({
      owner: stage.agent("Enemy"),
      position,
      velocity: at(0, 0, 0),
      radius: 0.1,
      damage: 24,
      splashRadius: 3.5,
      scene: "",
      fuse: 2.2,
    });
    yield* stage.until("the blast", 2.5, () => count(stage, "exploded", "Enemy") > 0);
    checkEqual([did(stage, "Evade"), count(stage, "damaged")], [true, 0], "evaded, and hurts");
  }),

  scenario("a soldier turns on an ambusher, then searches where it lost it", function* (stage) {
    yield* stage.load(
      range(
        [0, 0, 14],
        { ...RIFLEMAN, speed: 0 },
        new Level().floor(70).wall([20, 25], [35, 25]).wall([20, 25], [20, 35]),
      ),
    );
    yield* stage.wait(0.3);
    stage.call("Soldier", "hurt", 1, node("Enemy"));
    yield* stage.until("it fires back", 3, () => count(stage, "fired") > 0);
    check(did(stage, "Face Attacker"), "it reacted");
    stage.place("Enemy", at(30, 0, 30));
    yield* stage.until("a search", 7, () => stage.isDoing("Soldier", "Search Last Known Place"));
    stage.set("Soldier", "speed", 4);
    yield* stage.until(
      "it is there",
      6,
      () => flatDistance(stage.position("Soldier"), at(0, 0, 14)) < 1,
    );
    yield* stage.until("it gives up", 4, () => stage.isDoing("Soldier", "Roam"));
  }),

  scenario(
    "at peace a soldier fetches health, investigates a sound and fetches ammo, in that order",
    function* (stage) {
      const level = new Level()
        .floor(70)
        .thing("Kit", "HealthPickup", "Node3D", [6, 0, 0])
        .thing("Crate", "AmmoPickup", "Node3D", [-6, 0, 0])
        .thing("Bell", "SoundEmitter", "Node3D", [0, 0, 8]);
      yield* stage.load(level.mob("Soldier", "soldier", [0, 0, 0], RIFLEMAN));
      yield* stage.wait(0.2);
      Object.assign(stage.agent("Soldier").inventory.held, { loaded: 2, reserve: 0 });
      stage.call("Soldier", "hurt", 30);
      stage.call("Bell", "emit_sound", 40);
      yield* stage.until("it has the ammo", 15, () => count(stage, "picked_up", "Crate") > 0);
      checkEqual(
        stage.started("Soldier").slice(0, 4),
        ["Roam", "Fetch Health", "Investigate", "Fetch Ammo"],
        "its order",
      );
      checkEqual(
        [stage.call("Soldier", "get_health"), stage.agent("Soldier").inventory.reserveAmmo],
        [45, 30],
        "health and ammo",
      );
    },
  ),

  ...[1, 2].map((seed) =>
    scenario(`a four-a-side match ends, with seed ${seed}`, function* (stage) {
      yield* playMatch(stage, seed);
    }),
  ),

  scenario("a duelist idles, picks the weaker of two, retreats and heals", function* (stage) {
    const level = new Level().floor(80).mob("Duelist", "duelist", [0, 0, 0]);
    const rival = {
      faction: file("res://addons/mobmind/presets/factions/duelists.tres"),
      max_health: 500,
    };
    yield* stage.load(
      level.mob("Strong", "blank", [-30, 0, -30], rival).mob("Weak", "blank", [30, 0, -30], rival),
    );
    yield* stage.wait(0.5);
    stage.call("Weak", "hurt", 400);
    stage.place("Strong", at(-5, 0, -3));
    stage.place("Weak", at(6, 0, -3));
    yield* stage.until("a hit", 4, () => count(stage, "attacked", "Duelist") > 0);
    checkEqual(argsOf(stage, "Duelist", "attacked")[0][0], "Weak", "whom it picked");
    stage.call("Duelist", "hurt", 32);
    yield* stage.until("it is back", 20, () => count(stage, "attacked", "Duelist") > 1);
    checkEqual(
      [...new Set(stage.started("Duelist"))],
      ["Idle", "Attack", "Retreat", "Heal"],
      "what it did",
    );
  }),

  scenario(
    "a warlord's utility decider chooses a state machine, a tree and an action controller",
    function* (stage) {
      yield* stage.load(
        new Level()
          .floor(90)
          .player([40, 0, 40])
          .mob("Warlord", "warlord", [0, 0, 0], { field_of_view: 360 }),
      );
      for (const [away, leaf] of [
        [0, "Wander"],
        [14, "Shoot"],
        [6, "Charge"],
        [1.5, "Stomp"],
      ]) {
        const { x, z } = stage.position("Warlord");
        if (away > 0) stage.place("Player", at(x, 0, z - away));
        yield* stage.until(leaf, 5, () => stage.isDoing("Warlord", leaf));
      }
      checkEqual(
        stage.started("Warlord").filter((name) => /Prowler|Marksman|Brawler/.test(name)),
        ["Prowler", "Marksman", "Brawler"],
        "deciders",
      );
    },
  ),
];
