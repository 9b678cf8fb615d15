import { flatDistance } from "../../src/core/base/math/vec3";
import { action, argsOf, condition, controller, duel, stops } from "../support/enemies";
import { file, ITSELF, Level, resource } from "../support/level";
import { at, check, checkBetween, checkEqual, node, scenario } from "../support/stage";

const near = (distance, properties = {}) => condition("TargetInRange", { distance, ...properties });
const punch = (properties = {}) =>
  action("Punch", "ZombieAttack", { considerations: [near(1.6)], ...properties });
const approach = action("Approach", "MoveToTarget");
const stand = (name, properties) =>
  action(name, "MoveToTarget", { speed_modifier: 0, ...properties });

export const controllers = [
  scenario(
    "the first action that passes runs, without restarting, and the old stops before the new starts",
    function* (stage) {
      yield* duel(stage, [punch(), approach], [0, 0, -8]);
      yield* stage.wait(1);
      check(
        /Punch: TargetInRangeCondition failed, 5\.\d+ m > 1\.6 m/.test(
          stage.call("Mob", "explain"),
        ),
        stage.call("Mob", "explain"),
      );
      yield* stage.wait(4);
      stage.place("Player", at(0, 0, 20));
      yield* stage.wait(1);
      const story = stage.events.filter(({ signal }) => signal.startsWith("behavior"));
      checkEqual(
        story.map(({ args }) => args.join(" ")),
        ["Approach", "Approach interrupted", "Punch", "Punch cannot_continue", "Approach"],
        "story",
      );
      for (const { time } of story)
        checkBetween(
          ((time - story[0].time + 0.01) % 0.25) - 0.01,
          -0.01,
          0.01,
          "offset from the 0.25 s beat",
        );
    },
  ),

  scenario(
    "And needs every consideration, Or any one, and with none passing the mob idles",
    function* (stage) {
      const both = [near(5), near(3, { comparison: "beyond", attack_tolerance: 0 })];
      const either = [near(2, { attack_tolerance: 0 }), near(8, { comparison: "beyond" })];
      yield* duel(
        stage,
        [
          stand("And", { considerations: both }),
          stand("Or", { considerations: either, mode: "or" }),
        ],
        [0, 0, -4],
      );
      for (const [distance, expected] of [
        [4, ["And"]],
        [2.5, []],
        [1.5, ["Or"]],
        [6.5, []],
        [9, ["Or"]],
      ]) {
        stage.place("Player", at(0, 0, -distance));
        yield* stage.wait(0.4);
        checkEqual(stage.agent("Mob").activity(), expected, `at ${distance} m`);
      }
    },
  ),

  scenario("a target swaying on the edge of a range does not flip the action", function* (stage) {
    for (const [tolerance, fewest, most] of [
      [0.5, 1, 1],
      [0, 6, 30],
    ]) {
      yield* duel(
        stage,
        [
          stand("Near", { considerations: [near(5, { attack_tolerance: tolerance })] }),
          stand("Far"),
        ],
        [0, 0, -4.8],
      );
      yield* stage.wait(8, () =>
        stage.place("Player", at(0, 0, -5 + 0.3 * Math.cos(stage.time * 4))),
      );
      checkBetween(
        stage.started("Mob").length,
        fewest,
        most,
        `starts with a tolerance of ${tolerance}`,
      );
    }
  }),

  scenario(
    "an action that fails is passed over, so that the next gets its turn",
    function* (stage) {
      yield* duel(stage, [action("Pick", "MoveToItemAndPick"), approach], [0, 0, -25]);
      yield* stage.wait(5);
      checkBetween(
        stops(stage, "Mob").filter(([, reason]) => reason === "failed").length,
        4,
        5,
        "failures",
      );
      checkBetween(-stage.position("Mob").z, 10, 15, "metres walked");
    },
  ),

  scenario(
    "the game can force an action and release it",
    function* (stage) {
      yield* duel(
        stage,
        [approach, action("Flee", "Escape", { considerations: [condition("Crippled")] })],
        [0, 0, -8],
      );
      yield* stage.wait(0.5);
      checkEqual(
        [stage.call("Mob", "force_action", "Flee"), stage.call("Mob", "force_action", "Dance")],
        [true, false],
        "answers",
      );
      yield* stage.wait(2);
      checkEqual(stage.agent("Mob").activity(), ["Flee"], "while forced");
      checkBetween(
        flatDistance(stage.position("Mob"), stage.position("Player")),
        10,
        15,
        "distance",
      );
      stage.call("Mob", "release_action");
      yield* stage.wait(0.1);
      checkEqual(stage.agent("Mob").activity(), ["Approach"], "once released");
    },
    { problems: [/Mob: force_action\(\) was ignored: name one of Approach, Flee/] },
  ),

  scenario("one action resource serves two mobs, each with its own state", function* (stage) {
    yield* stage.load(
      new Level()
        .floor(80)
        .player([0, 0, 0])
        .mob("First", "charger", [0, 0, 9])
        .mob("Second", "charger", [0, 0, -22], { yaw: 180 }),
    );
    check(
      stage.agent("First").params.brain === stage.agent("Second").params.brain,
      "they share one definition",
    );
    yield* stage.until("the second charges", 5, () => stage.started("Second").includes("Charge"));
    checkBetween(
      stage.time - stage.signals("First", "attacked")[0].time,
      0.5,
      3.5,
      "seconds into the first one's cooldown",
    );
  }),

  scenario("an action runs as a goal, with its considerations and channels", function* (stage) {
    const goals = [
      ["Fight", "ActionGoal", { priority: 1, action: punch({ considerations: [near(4)] }) }],
      ["Follow", "FollowTargetGoal", {}],
    ];
    yield* stage.load(
      new Level().floor().player([0, 0, -9]).mob("Mob", "blank", [0, 0, 0]).goals("Mob", goals),
    );
    stage.call("Mob", "set_target", node("Player"));
    yield* stage.until("a hit", 5, () => stage.signals("Mob", "attacked").length > 0);
    checkEqual(
      [stage.started("Mob"), stops(stage, "Mob")],
      [["Follow", "Fight", "Punch"], [["Follow", "interrupted"]]],
      "starts and stops",
    );
  }),

  scenario(
    "a GoalSet, a ZombieAi and another controller each stand in the list as an action",
    function* (stage) {
      const inner = resource("AIController", {
        resource_name: "Inner",
        actions: [stand("Wait")],
        considerations: [near(15)],
      });
      const hunt = resource("ZombieAi", {
        resource_name: "Hunt",
        finds_targets: false,
        considerations: [near(5)],
      });
      yield* duel(
        stage,
        [
          hunt,
          inner,
          resource("GoalSet", { resource_name: "Leisure", goals: file("res://goal_scene.tscn") }),
        ],
        [0, 0, -28],
      );
      yield* stage.until("it strolls", 1, () => stage.isDoing("Mob", "Stroll"));
      for (const [distance, leaf] of [
        [10, "Wait"],
        [4, "Chase"],
      ]) {
        stage.place("Player", { ...stage.position("Mob"), z: stage.position("Mob").z - distance });
        yield* stage.until(leaf, 0.4, () => stage.isDoing("Mob", leaf));
      }
      checkEqual(
        stops(stage, "Mob").map(([name]) => name),
        ["Stroll", "Leisure", "Wait", "Inner"],
        "stops, deepest first",
      );
    },
  ),

  scenario(
    "a stun stops the action, and a save brings a raider back in mid-reload",
    function* (stage) {
      const level = () =>
        new Level()
          .floor(40)
          .player([0, 0, -9])
          .mob("Raider", "raider", [0, 0, 0], {
            weapons: [file("res://addons/mobmind/presets/weapons/rifle.tres")],
          });
      yield* stage.load(level());
      yield* stage.until("a shot", 2, () => stage.signals("Raider", "fired").length > 0);
      stage.call("Raider", "stun", 1);
      yield* stage.wait(0.9);
      checkEqual(
        [stops(stage, "Raider").at(-1), stage.signals("Raider", "fired").length],
        [["Shoot", "disabled"], 1],
        "while stunned",
      );
      yield* stage.until("a reload", 5, () => stage.isDoing("Raider", "Reload"));
      yield* stage.wait(1.5);
      const save = stage.call("Raider", "save_state");
      yield* stage.load(level());
      check(stage.call("Raider", "load_state", save), "loaded");
      checkEqual(
        [stage.call("Raider", "get_ammo"), stage.isDoing("Raider", "Reload")],
        [0, true],
        "ammo and action",
      );
      checkBetween(
        yield* stage.until(
          "it has reloaded",
          2,
          () => argsOf(stage, "Raider", "reloaded").length > 0,
        ),
        0.4,
        0.6,
        "seconds left",
      );
    },
  ),

  scenario(
    "an empty slot, a resource of the wrong kind and a controller inside itself are named, and the rest runs",
    function* (stage) {
      const inner = action("Approach", "MoveToTarget", { considerations: [resource("Weapon")] });
      const level = new Level().floor();
      const loop = resource("AIController", {
        actions: [null, resource("GroundMoveControl"), ITSELF, inner],
      });
      yield* stage.load(
        level
          .player([0, 0, -8])
          .mob("Mob", "blank", [0, 0, 0], { brain: loop })
          .mob("Sound", "blank", [5, 0, 5], { brain: controller() }),
      );
      stage.call("Mob", "set_target", node("Player"));
      yield* stage.wait(1);
      checkEqual(stage.agent("Mob").activity(), ["Approach"], "activity");
    },
    {
      problems: [
        /level\.tscn, Mob > brain \(AIController\): actions\[0\] is empty\. Put a kind of AIAction there/,
        /Mob > brain \(AIController\): actions\[1\] holds a GroundMoveControl; it must hold a kind of AIAction/,
        /Mob > brain \(AIController\): actions\[2\] holds an AIController that it is itself inside of/,
        /Mob > brain \(AIController\) > actions\[3\] \(MoveToTargetAction\): considerations\[0\] holds a Weapon; it must hold a kind of AIConsideration/,
      ],
    },
  ),
];
