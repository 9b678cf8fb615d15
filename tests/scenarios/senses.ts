import { flatDistance } from "../../src/core/base/math/vec3";
import { action, argsOf, condition, controller, weapon } from "../support/enemies";
import { file, ITSELF, Level, nameList, resource } from "../support/level";
import { at, check, checkBetween, checkEqual, node, scenario } from "../support/stage";

const mind = (properties = {}) => resource("CreatureMind", properties);
const faction = (name, properties = {}) =>
  resource("Faction", { resource_name: name, ...properties });
const heard = (stage, mob) =>
  argsOf(stage, mob, "sound_heard").map(([, volume]) => Math.round(volume));
const sees = (stage) => stage.agent("Mob").sight.canSee(stage.entity("Player"));

export const senses = [
  scenario("sight shrinks in the dark, and a torch gives its bearer away", function* (stage) {
    const level = new Level()
      .floor(60)
      .player([0, 0, -10])
      .thing("Torch", "Fire", "Node3D", [0.4, 1, 0], { lit: false, is_torch: true }, "Player")
      .thing("Sun", "Daylight", "Node3D", [0, 0, 0]);
    yield* stage.load(level.mob("Mob", "blank", [0, 0, 0], { mind: mind() }));
    const seen = [];
    for (const change of [
      () => {},
      () => stage.set("Sun", "level", 0.35),
      () => stage.set("Sun", "level", 0.25),
      () => stage.set("Sun", "level", 0),
      () => stage.place("Player", at(0, 0, -3.9)),
      () => stage.place("Player", at(0, 0, -20)),
      () => stage.set("Torch", "lit", true),
    ]) {
      change();
      yield* stage.wait(0.3);
      seen.push(sees(stage));
    }
    checkEqual(seen, [true, true, false, false, true, false, true], "seen");
  }),

  scenario(
    "footsteps, shots and explosions are heard, further with good hearing",
    function* (stage) {
      const listeners = (level) =>
        level
          .floor(120)
          .mob("Normal", "blank", [0, 0, 8])
          .mob("Good", "blank", [0, 0, -8], { mind: mind({ hearing: "good" }) })
          .mob("Deaf", "blank", [0, 0, 3], { mind: mind({ hearing: "none" }) });
      const volumes = () => ["Normal", "Good", "Deaf"].map((name) => heard(stage, name)[0] ?? 0);
      yield* stage.load(listeners(new Level()).player([-3, 0, 0]));
      yield* stage.walk("Player", [at(1, 0, 0)], 3);
      checkEqual(volumes(), [0, 4, 0], "footsteps");
      for (const [preset, properties, expected] of [
        ["raider", { weapons: [weapon("rifle")] }, [22, 52, 0]],
        ["exploder", { speed: 0 }, [37, 82, 0]],
      ]) {
        const playerAt = preset === "raider" ? [12, 0, 0] : [1.2, 0, 0];
        yield* stage.load(
          listeners(new Level()).player(playerAt).mob("Source", preset, [0, 0, 0], properties),
        );
        yield* stage.until("a sound", 5, () => heard(stage, "Normal").length > 0);
        checkEqual(volumes(), expected, preset);
      }
    },
  ),

  scenario(
    "scent spreads and fades, crosses neither a wall nor a floor, and goes up a ramp",
    function* (stage) {
      const level = new Level()
        .floor(24)
        .wall([2.2, -12], [2.2, 12])
        .box([-3, 2.8, 0], [8, 0.4, 6])
        .ramp([-11, 3], [-5, 0], 6, 3)
        .player([0.5, 0, 0.5]);
      yield* stage.load(level.mob("Nose", "blank", [8, 0, 8], { mind: mind({ smell: "keen" }) }), {
        stepsPerSecond: 20,
      });
      const { scent } = stage.simulation;
      const strength = (x, y, z) => scent.strengthAt(at(x, y, z));
      yield* stage.wait(1.2);
      checkEqual(
        [
          strength(0.5, 0, 0.5),
          strength(-0.5, 0, 0.5),
          strength(-0.5, 0, 1.5),
          strength(-1.5, 0, 0.5),
        ],
        [98, 49, 49, 0],
        "after a turn",
      );
      yield* stage.wait(60);
      check(
        strength(-1.5, 0, 0.5) > strength(-4.5, 0, 0.5) && strength(-4.5, 0, 0.5) > 10,
        "it falls off with distance",
      );
      checkEqual(
        [strength(3.5, 0, 0.5), strength(0.5, 3, 0.5)],
        [0, 0],
        "behind the wall, and upstairs",
      );
      checkBetween(strength(-7.5, 1.25, 6.5), 0.5, 100, "on the ramp");
      stage.free("Player");
      yield* stage.until("no cell is left", 500, () => scent.cells.all.length === 0);
    },
  ),

  scenario("the ZombieAi investigates a sound, unless told not to", function* (stage) {
    const level = new Level()
      .floor(60)
      .wall([-4, -5], [4, -5])
      .thing("Bell", "SoundEmitter", "Node3D", [0, 0, -12], { volume: 40 });
    const stubborn = { brain: resource("ZombieAi", { investigates_sounds: false }) };
    yield* stage.load(
      level.mob("Zombie", "zombie", [0, 0, 0]).mob("Stubborn", "zombie", [10, 0, 0], stubborn),
    );
    yield* stage.wait(0.2);
    stage.call("Bell", "emit_sound");
    yield* stage.until(
      "it is there",
      15,
      () => flatDistance(stage.position("Zombie"), at(0, 0, -12)) < 1,
    );
    yield* stage.until("it gives up", 6, () => stage.isDoing("Zombie", "Idle"));
    check(!stage.started("Stubborn").includes("Investigate"), "the other went too");
  }),

  scenario("an action controller reacts to a sound and to low morale", function* (stage) {
    const brain = controller(
      action("Run", "Escape", { considerations: [condition("Morale")] }),
      action("Listen", "InvestigateSound", {
        considerations: [condition("HeardSound", { min_volume: 10 })],
      }),
    );
    const level = new Level()
      .floor(60)
      .player([0, 0, 5])
      .thing("Bell", "SoundEmitter", "Node3D", [0, 0, -12]);
    yield* stage.load(
      level.mob("Mob", "blank", [0, 0, 0], {
        brain,
        mind: mind({ fear_triggers: [resource("HurtTrigger")] }),
      }),
    );
    stage.call("Mob", "set_target", node("Player"));
    for (const deed of [
      () => stage.call("Bell", "emit_sound", 20),
      () => stage.call("Bell", "emit_sound", 40),
      () => stage.call("Mob", "hurt", 9),
    ]) {
      yield* stage.wait(0.5);
      deed();
    }
    checkEqual([stage.started("Mob"), stage.call("Mob", "get_morale")], [["Listen"], -4], "so far");
    yield* stage.until("it runs", 0.5, () => stage.isDoing("Mob", "Run"));
  }),

  scenario("mood changes at the same rate at 30, 60 and 120 steps a second", function* (stage) {
    const runs = [];
    const moody = mind({
      anger: 1,
      anger_triggers: [
        resource("StalkTrigger"),
        resource("HostileNearbyTrigger", { multiplier: 0.2 }),
      ],
      fear_triggers: [resource("FireTrigger", { multiplier: 0.3 })],
    });
    for (const stepsPerSecond of [30, 60, 120]) {
      const level = new Level()
        .floor()
        .player([0, 0, -3])
        .thing("Fire", "Fire", "Node3D", [1, 0, 0]);
      yield* stage.load(level.mob("Mob", "blank", [0, 0, 0], { mind: moody }), { stepsPerSecond });
      yield* stage.wait(30.5);
      runs.push(argsOf(stage, "Mob", "mood_changed"));
    }
    checkEqual(runs[0].length, 30, "changes");
    checkEqual([runs[1], runs[2]], [runs[0], runs[0]], "the moods at 60 and 120");
  }),

  scenario("every way of choosing a target respects factions", function* (stage) {
    const guards = faction("guards", {
      friendly: nameList("players"),
      hostile: nameList("undead"),
    });
    const undead = file("res://addons/mobmind/presets/factions/undead.tres");
    for (const preset of ["zombie", "raider", "shambler"]) {
      const level = new Level()
        .floor(60)
        .player([0, 0, -3])
        .mob("Ghoul", "blank", [1, 0, -9], { faction: undead, max_health: 500 });
      yield* stage.load(
        level
          .mob("Guard", preset, [0, 0, 0], { faction: guards })
          .mob("Mate", preset, [2, 0, -2], { faction: guards }),
      );
      stage.call("Guard", "hurt", 1, node("Player"));
      stage.call("Guard", "hurt", 1, node("Mate"));
      yield* stage.wait(3);
      checkEqual(
        argsOf(stage, "Guard", "target_changed"),
        [["Ghoul"]],
        `the targets of a ${preset}`,
      );
    }
  }),

  scenario(
    "a faction that is its own parent is reported, and keeps its own relations",
    function* (stage) {
      const looped = faction("loop", { parent: ITSELF, hostile: nameList("players") });
      yield* stage.load(
        new Level().floor().player([0, 0, -3]).mob("Mob", "blank", [0, 0, 0], { faction: looped }),
      );
      checkEqual(stage.call("Mob", "get_attitude", node("Player")), "hostile", "its attitude");
    },
    {
      problems: [
        /loop.*parent was ignored\. A faction cannot be its own ancestor|faction.*parent was ignored\. A faction cannot be its own ancestor/,
      ],
    },
  ),

  scenario(
    "a parent that would close a loop is refused, and the old one stays",
    function* (stage) {
      yield* stage.load(new Level().floor().mob("Wolf", "wolf", [0, 0, 0]));
      const wolves = stage.node("Wolf").get("faction");
      const wildlife = wolves.get("parent");
      wildlife.set("parent", wolves);
      yield* stage.wait(0.2);
      check(!wildlife.get("parent") && wolves.get("parent") === wildlife, "a parent changed");
    },
    {
      engineOnly: true,
      problems: [
        /wildlife.tres, wildlife: parent was ignored\. A faction cannot be its own ancestor/,
      ],
    },
  ),

  scenario(
    "a negative or NaN volume is reported and changes nothing",
    function* (stage) {
      yield* stage.load(
        new Level()
          .floor()
          .thing("Bell", "SoundEmitter", "Node3D", [0, 0, -1])
          .mob("Deer", "deer", [0, 0, 0]),
      );
      yield* stage.wait(0.1);
      const before = stage.call("Deer", "save_state");
      for (const volume of [-5, NaN]) stage.call("Bell", "emit_sound", volume);
      checkEqual(
        [stage.call("Deer", "save_state"), stage.signals("Bell", "sound_emitted")],
        [before, []],
        "afterwards",
      );
    },
    {
      problems: [
        /Bell: emit_sound\(\) was ignored: volume is -5; it must be 0 or more/,
        /Bell: emit_sound\(\) was ignored: volume is NaN; it must be a number/,
      ],
    },
  ),
];
