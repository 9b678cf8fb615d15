import { flatDistance } from "../../src/core/base/math/vec3";
import { action, argsOf, blockWall, broken } from "../support/enemies";
import { Level, resource } from "../support/level";
import { at, check, checkBetween, checkEqual, node, scenario } from "../support/stage";

const gap = (stage, a, b) => flatDistance(stage.position(a), stage.position(b));
const attitude = (stage, mob) => stage.call(mob, "get_attitude", node("Player"));
const hits = (stage, mob) => stage.signals(mob, "attacked");
const brain = (properties) => resource("CreatureBrain", properties);
const WOLVES = ["A", "B", "C"];

function* packAttacks(stage, level = new Level()) {
  level.floor(70).player([0, 0, 0]);
  WOLVES.forEach((name, index) => level.mob(name, "wolf", [2 * index - 2, 0, 14]));
  yield* stage.load(level);
  yield* stage.until("every wolf bites", 30, () =>
    WOLVES.every((name) => hits(stage, name).length),
  );
}

function* checkBroken(stage, wolves) {
  yield* stage.until("they flee", 3, () =>
    wolves.every((name) => attitude(stage, name) === "flee"),
  );
  yield* stage.until("they are far off", 10, () =>
    wolves.every((name) => gap(stage, name, "Player") > 12),
  );
}

export const creatures = [
  scenario(
    "a shambler that never saw the player follows the scent round two corners",
    function* (stage) {
      // A corridor in the shape of a U. The player has left before the shambler's eyes could find it.
      const level = new Level()
        .floor(40)
        .box([0, 1.5, 2], [6, 3, 12])
        .wall([-6, 8], [-6, -7])
        .wall([-6, -7], [6, -7])
        .wall([6, -7], [6, 8])
        .wall([-6, 8], [6, 8]);
      yield* stage.load(
        level.player([-4.5, 0, 6]).mob("Shambler", "shambler", [15, 0, 15], { sight_range: 3 }),
      );
      yield* stage.walk("Player", [at(-4.5, 0, -5.5), at(4.5, 0, -5.5), at(4.5, 0, 6)], 3);
      stage.place("Shambler", at(-4.5, 0, 6));
      stage.agent("Shambler").hearing.forget();
      yield* stage.until(
        "it is round both corners",
        30,
        () => flatDistance(stage.position("Shambler"), at(4.5, 0, 0)) < 1.6,
      );
      checkEqual(stage.signals("Shambler", "target_changed"), [], "targets so far");
      check(stage.started("Shambler").includes("TrackScent"), "it tracked");
      checkEqual(stage.signals("Shambler", "scent_found").length, 1, "scent_found signals");
      yield* stage.until("a bite", 15, () => hits(stage, "Shambler").length > 0);
    },
  ),

  scenario(
    "with no scent a shambler goes to a noise, and with one it keeps to the scent",
    function* (stage) {
      const level = new Level()
        .floor(60)
        .wall([-8, 2], [8, 2])
        .thing("Bell", "SoundEmitter", "Node3D", [0, 0, -15])
        .mob("Shambler", "shambler", [0, 0, 0]);
      yield* stage.load(level);
      yield* stage.wait(0.2);
      stage.call("Bell", "emit_sound", 40);
      checkEqual(
        argsOf(stage, "Shambler", "sound_heard")[0][0],
        at(0, 0, -15),
        "where it heard it",
      );
      yield* stage.until("it is at the bell", 15, () => gap(stage, "Shambler", "Bell") < 1);
      checkEqual(stage.simulation.scent.cells.all.length, 0, "cells with no one to smell");

      const blind = { sight_range: 0, speed: 0 };
      yield* stage.load(
        new Level()
          .floor(60)
          .thing("Bell", "SoundEmitter", "Node3D", [0, 0, -15])
          .player([4, 0, 0])
          .mob("Shambler", "shambler", [0, 0, 0], blind),
      );
      yield* stage.until("it has the scent", 30, () => stage.isDoing("Shambler", "TrackScent"));
      stage.call("Bell", "emit_sound", 40);
      yield* stage.wait(2);
      check(!stage.started("Shambler").includes("FollowSound"), "it left the scent for the noise");
    },
  ),

  scenario("wolves stalk, grow angry and attack", function* (stage) {
    yield* packAttacks(stage);
    const attitudes = stage.signals("B", "attitude_changed");
    checkEqual(
      attitudes.map(({ args }) => args[1]),
      ["follow", "hostile"],
      "attitudes",
    );
    checkEqual(stage.started("B")[0], "Stalk", "what it did first");
    checkBetween(hits(stage, "B")[0].time, attitudes[1].time - 1, 30, "the time of its first bite");
    checkBetween(attitudes[1].time, 5, 20, "how long it stalked");
  }),

  scenario("a death breaks the wolves", function* (stage) {
    yield* packAttacks(stage);
    stage.call("A", "hurt", 100, node("Player"));
    yield* checkBroken(stage, ["B", "C"]);
  }),

  scenario("a torch breaks the wolves", function* (stage) {
    const torch = { lit: false, is_torch: true };
    yield* packAttacks(stage, new Level().thing("Torch", "Fire", "Node3D", [0, 1, 0], torch));
    stage.set("Torch", "lit", true);
    yield* checkBroken(stage, WOLVES);
  }),

  scenario("a campfire breaks the wolves", function* (stage) {
    const fire = { lit: false, strength: 3 };
    yield* packAttacks(stage, new Level().thing("Fire", "Fire", "Node3D", [0, 0, 1], fire));
    stage.set("Fire", "lit", true);
    yield* checkBroken(stage, WOLVES);
  }),

  scenario("a follower closes in beyond 8 m, holds, and backs off within 4 m", function* (stage) {
    const mind = resource("CreatureMind", { anger: 5 });
    yield* stage.load(
      new Level().floor(60).player([0, 0, -14]).mob("Wolf", "wolf", [0, 0, 0], { mind }),
    );
    yield* stage.wait(6);
    checkBetween(gap(stage, "Wolf", "Player"), 4, 8, "where it stopped");
    const spot = stage.position("Wolf");
    stage.place("Player", { ...spot, z: spot.z - 7.7 });
    yield* stage.wait(3);
    checkBetween(flatDistance(stage.position("Wolf"), spot), 0, 0.02, "how far it moved at 7.7 m");
    stage.place("Player", { ...spot, z: spot.z - 2 });
    yield* stage.wait(4);
    checkBetween(gap(stage, "Wolf", "Player"), 4, 8, "where it backed off to");
  }),

  scenario("a deer flees from a player, a wolf and a noise", function* (stage) {
    const field = () => new Level().floor(90).mob("Deer", "deer", [0, 0, 0]);
    for (const level of [
      field().player([0, 0, -7], "Threat"),
      field().mob("Threat", "wolf", [0, 0, -7], { speed: 0 }),
      field().thing("Threat", "SoundEmitter", "Node3D", [0, 0, -7]),
    ]) {
      yield* stage.load(level);
      yield* stage.wait(0.1);
      if (String(level).includes("sound_emitter")) stage.call("Threat", "emit_sound");
      yield* stage.until("it is far off", 6, () => gap(stage, "Deer", "Threat") > 16);
      checkEqual(
        [stage.started("Deer")[0], stage.call("Deer", "get_target")],
        ["Flee", null],
        "the deer",
      );
    }
  }),

  scenario("a hurt bear turns hostile, and calms down later", function* (stage) {
    yield* stage.load(new Level().floor(40).player([0, 0, 5]).mob("Bear", "bear", [0, 0, 0]), {
      stepsPerSecond: 30,
    });
    yield* stage.wait(3);
    checkEqual([attitude(stage, "Bear"), hits(stage, "Bear")], ["ignore", []], "before");
    stage.call("Bear", "hurt", 3, node("Player"));
    checkEqual(
      [stage.call("Bear", "get_anger"), attitude(stage, "Bear")],
      [24, "hostile"],
      "once hurt",
    );
    yield* stage.until("a swipe", 5, () => hits(stage, "Bear").length > 0);
    yield* stage.until("it is calm", 200, () => attitude(stage, "Bear") === "ignore");
    const swipes = hits(stage, "Bear").length;
    yield* stage.wait(5);
    checkEqual(
      [hits(stage, "Bear").length, stage.call("Bear", "get_target")],
      [swipes, null],
      "afterwards",
    );
  }),

  scenario("a dog follows, leaves deer and far-off monsters alone, and defends", function* (stage) {
    const level = new Level()
      .floor(70)
      .player([0, 0, -3])
      .mob("Dog", "dog", [0, 0, 0])
      .mob("Deer", "deer", [4, 0, -12], { speed: 0 })
      .mob("Zombie", "zombie", [-16, 0, -12], { speed: 0, max_health: 10 });
    yield* stage.load(level);
    yield* stage.walk("Player", [at(0, 0, -14)], 3);
    yield* stage.wait(1.5);
    checkBetween(gap(stage, "Dog", "Player"), 0.7, 3, "how near it stays");
    checkEqual([attitude(stage, "Dog"), hits(stage, "Dog")], ["friendly", []], "at peace");
    stage.place("Zombie", at(-5, 0, -15));
    yield* stage.until("the zombie is dead", 10, () => stage.signals("Zombie", "died").length > 0);
    yield* stage.until("it is back", 4, () => gap(stage, "Dog", "Player") < 3);
    checkEqual(
      [...new Set(hits(stage, "Dog").map(({ args }) => args[0]))],
      ["Zombie"],
      "whom it bit",
    );
  }),

  scenario("a stunned zombie stumbles, but neither bites nor uses an ability", function* (stage) {
    const spit = resource("SpecialAbility", {
      action: action("Spit", "ProjectileAttack"),
      cooldown: 0,
    });
    for (const [properties, deed] of [
      [{}, "Bite"],
      [{ brain: brain({ abilities: [spit] }) }, "Spit"],
    ]) {
      yield* stage.load(
        new Level().floor().player([0, 0, -1.2]).mob("Shambler", "shambler", [0, 0, 0], properties),
      );
      yield* stage.until("a wind-up", 1, () => stage.isDoing("Shambler", deed));
      stage.call("Shambler", "stun", 12);
      const before = stage.started("Shambler").length;
      let strayed = 0;
      yield* stage.wait(
        11.9,
        () => (strayed = Math.max(strayed, flatDistance(stage.position("Shambler"), at(0, 0, 0)))),
      );
      checkEqual(
        [hits(stage, "Shambler"), [...new Set(stage.started("Shambler").slice(before))]],
        [[], ["Stumble"]],
        "in the stun",
      );
      checkBetween(strayed, 0.5, 10, "how far it stumbled");
      yield* stage.until("a hit afterwards", 10, () => hits(stage, "Shambler").length > 0);
    }
  }),

  scenario("a land creature never stumbles into water, and an aquatic one does", function* (stage) {
    for (const aquatic of [false, true]) {
      // An island, 3 m across, in a shallow lake that the navmesh runs on through.
      const level = new Level()
        .box([0, -0.7, 0], [30, 1, 30])
        .box([0, -0.1, 0], [3, 0.2, 3])
        .water([0, -0.15, 0], [30, 0.2, 30]);
      yield* stage.load(level.mob("Mob", "shambler", [0, 0, 0], { brain: brain({ aquatic }) }), {
        stepsPerSecond: 30,
      });
      let wet = false;
      yield* stage.wait(120, () => (wet ||= stage.agent("Mob").body.waterDepth > 0));
      checkBetween(stage.started("Mob").length, 20, 60, "stumbles in 120 turns");
      checkEqual(wet, aquatic, "whether it got wet");
    }
  }),

  scenario(
    "a natural stumbler stumbles on its way, but not within 4 m of its target",
    function* (stage) {
      for (const [away, fewest, most] of [
        [4.5, 1, 15],
        [3.5, 0, 0],
      ]) {
        yield* stage.load(
          new Level().floor().player([0, 0, -away]).mob("Mob", "shambler", [0, 0, 0], { speed: 0 }),
          { stepsPerSecond: 20 },
        );
        yield* stage.wait(150);
        checkBetween(
          stage.started("Mob").filter((name) => name === "Stumble").length,
          fewest,
          most,
          `stumbles at ${away} m`,
        );
      }
    },
  ),

  scenario(
    "a straight-line monster is held by a fence that a clever one walks round",
    function* (stage) {
      for (const pathfinds of [false, true]) {
        const level = new Level().floor(40).box([0, 0.6, -3], [16, 1.2, 0.3]).player([0, 0, -7]);
        yield* stage.load(
          level.mob("Mob", "shambler", [0, 0, 0], {
            brain: brain({ pathfinds }),
            speed: 3,
            field_of_view: 360,
          }),
        );
        yield* stage.wait(10);
        checkEqual(
          [hits(stage, "Mob").length > 0, stage.started("Mob").includes("Stumble")],
          [pathfinds, !pathfinds],
          "bit, and stumbled",
        );
      }
    },
  ),

  scenario("both kinds bash through blocks that seal off their target", function* (stage) {
    for (const pathfinds of [false, true]) {
      const level = blockWall(new Level().floor(20, 7), 3, -3, 3).player([7, 0, 0]);
      yield* stage.load(
        level.mob("Mob", "shambler", [0, 0, 0], { brain: brain({ pathfinds, bash_damage: 20 }) }),
      );
      stage.call("Mob", "set_target", node("Player"));
      yield* stage.until("a bite", 25, () =>
        hits(stage, "Mob").some(({ args }) => args[0] === "Player"),
      );
      checkBetween(broken(stage).length, 2, 12, "blocks broken");
    }
  }),

  scenario("it picks the closest hostile, and keeps an old plan for a while", function* (stage) {
    const level = new Level()
      .floor(60)
      .wall([-20, 12], [-10, 12])
      .player([0, 0, -9], "Far")
      .player([3, 0, -7], "Near");
    const mind = resource("CreatureMind", { anger: 50, hearing: "none" });
    yield* stage.load(level.mob("Mob", "shambler", [0, 0, 0], { brain: brain({}), mind }));
    yield* stage.wait(0.5);
    checkEqual(stage.call("Mob", "get_target"), "Near", "its target");
    stage.free("Far");
    stage.place("Near", at(-15, 0, 25));
    yield* stage.until("it gives up", 5.5, () => stage.call("Mob", "get_target") === null);
    checkBetween(
      flatDistance(stage.position("Mob"), at(3, 0, -7)),
      0,
      1,
      "how near the last known place",
    );
  }),

  scenario(
    "an ability runs once per cooldown, costs moves, and is all that the immobile do",
    function* (stage) {
      const spit = resource("SpecialAbility", {
        action: action("Spit", "ProjectileAttack", { recovery: 0.5 }),
        cooldown: 3,
        move_cost: 100,
      });
      for (const immobile of [true, false]) {
        const properties = { brain: brain({ abilities: [spit], immobile }) };
        yield* stage.load(
          new Level().floor(40).player([0, 0, -12]).mob("Mob", "shambler", [0, 0, 0], properties),
        );
        yield* stage.wait(9.8);
        const times = stage.signals("Mob", "projectile_launched").map(({ time }) => time);
        checkEqual(times.length, 3, "spits");
        checkBetween(times[1] - times[0], 3.9, 4.4, "the time between them");
        const walk = stage
          .signals("Mob", "behavior_started")
          .find(({ args }) => args[0] === "Pursue");
        if (immobile) checkBetween(gap(stage, "Mob", "Player"), 11.99, 12.01, "its distance");
        else checkBetween(walk.time, 2, 2.4, "when it had paid for the first");
      }
    },
  ),

  scenario("move points scale both its pace and its rate of attack", function* (stage) {
    const results = [];
    for (const points of [100, 200]) {
      yield* stage.load(
        new Level()
          .floor(40)
          .player([0, 0, -12])
          .mob("Mob", "shambler", [0, 0, 0], { brain: brain({ move_points: points }) }),
      );
      yield* stage.until("four bites", 15, () => hits(stage, "Mob").length === 4);
      const times = hits(stage, "Mob").map(({ time }) => time);
      results.push([times[0], (times[3] - times[0]) / 3]);
    }
    checkBetween(results[0][0] / results[1][0], 1.7, 2.1, "the ratio of their times to arrive");
    checkBetween(results[0][1], 1, 1.1, "seconds a bite at 100");
    checkBetween(results[1][1], 0.5, 0.6, "seconds a bite at 200");
  }),
];
