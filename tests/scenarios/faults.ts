import { flatDistance } from "../../src/core/base/math/vec3";
import { Level, nodeScript, resource } from "../support/level";
import { at, check, checkBetween, checkEqual, scenario } from "../support/stage";

const STROLL = ["Stroll", "RandomStrollGoal", { interval: 0.5 }];

/** Runs a level with something wrong in it, beside a sound mob that has to carry on. */
function fault(name, problems, build, afterwards = () => {}) {
  function* run(stage) {
    yield* stage.load(
      build(new Level().floor(60).mob("Sound", "blank", [15, 0, 15]).goals("Sound", [STROLL])),
    );
    yield* stage.wait(12);
    checkBetween(stage.started("Sound").length, 2, 30, "the sound mob's strolls");
    afterwards(stage);
  }
  return scenario(name, run, { problems });
}

export const faults = [
  scenario(
    "no navmesh: one message for all the walkers, and a flier carries on",
    function* (stage) {
      yield* stage.load(
        new Level({ navmesh: false })
          .floor(80)
          .mob("Cow", "cow", [0, 0, 0])
          .mob("Zombie", "zombie", [5, 0, 0])
          .mob("Bat", "bat", [0, 3, 5]),
      );
      stage.call("Cow", "move_to", at(5, 0, 5));
      yield* stage.wait(12);
      checkBetween(flatDistance(stage.position("Cow"), at(0, 0, 0)), 0, 0.01, "the cow's movement");
      check(stage.started("Bat").length > 1, "the bat flies");
    },
    {
      problems: [
        /level\.tscn, (Cow|Zombie): there is no navmesh to walk on.*Add a NavigationRegion3D.*Bake/,
      ],
    },
  ),

  fault(
    "a mob standing off the navmesh",
    [/level\.tscn, Broken: there is no navmesh within 4 m of it\. Bake one/],
    (level) =>
      level
        .box([50, -0.5, 0], [6, 1, 6], { baked: false })
        .mob("Broken", "blank", [50, 0, 0])
        .goals("Broken", [STROLL]),
  ),

  fault(
    "no collision shape",
    [/level\.tscn, Broken: it has no collision shape.*Add a CollisionShape3D/],
    (level) =>
      level
        .thing("Broken", "Mob", "CharacterBody3D", [0, 0, 0], {
          move_control: resource("GroundMoveControl"),
        })
        .goals("Broken", [STROLL]),
    (stage) =>
      checkEqual(stage.position("Broken"), at(0, 0, 0), "it does not fall through the floor"),
  ),

  fault(
    "no MoveControl",
    [/level\.tscn, Broken: it has no MoveControl.*Set move_control to a new GroundMoveControl/],
    (level) => level.mob("Broken", "cow", [0, 0, 0], { move_control: null }),
  ),

  fault(
    "parameters out of range or NaN",
    [
      /level\.tscn, Broken > brain \(ZombieAi\): reach is -4; it must be 0 or more\./,
      /level\.tscn, Broken: speed is NaN; it must be a number, 0 or more\. Until then it is 3\./,
      /level\.tscn, Cow > GoalSelector > Stroll: radius is 0; it must be 0\.5 or more\./,
    ],
    (level) =>
      level
        .mob("Broken", "zombie", [0, 0, 0], {
          speed: NaN,
          brain: resource("ZombieAi", { reach: -4 }),
        })
        .mob("Cow", "cow", [-9, 0, 0])
        .override("Cow/GoalSelector", "Stroll", { radius: 0 }),
    (stage) =>
      checkBetween(
        flatDistance(stage.position("Broken"), at(0, 0, 0)),
        0.2,
        20,
        "metres that it wandered",
      ),
  ),

  fault(
    "a goal that throws",
    [/level\.tscn, Broken > GoalSelector > Bad: tick threw "out of cheese".*Fix its script\./],
    (level) =>
      level
        .mob("Broken", "blank", [0, 0, 0])
        .goals("Broken", [["Bad", "res://throwing_goal.ts", { priority: 0 }], STROLL]),
    (stage) => {
      checkEqual(stage.signals("Broken", "behavior_stopped")[0].args, ["Bad", "error"], "its stop");
      check(stage.started("Broken").includes("Stroll"), "its other goal runs");
    },
  ),

  fault(
    "a resource of the wrong kind, a bare base and a stray goal",
    [
      /Broken: move_control holds a bare MoveControl, which does nothing; pick one of its subtypes/,
      /Broken: brain holds a GroundMoveControl; it must hold a kind of AIDecider/,
      /Broken > Stray: a goal runs only under a selector/,
    ],
    (level) =>
      level
        .mob("Broken", "blank", [0, 0, 0], {
          brain: resource("GroundMoveControl"),
          move_control: resource("MoveControl"),
        })
        .node("Stray", "Node", "Broken", { script: nodeScript("PanicGoal") }),
  ),

  fault(
    "two schedulers that claim one channel",
    [/Broken: GoalSelector and the brain \(ZombieAi\) both claim Move/],
    (level) => level.mob("Broken", "zombie", [0, 0, 0]).goals("Broken", [STROLL]),
  ),

  scenario(
    "bad arguments are turned away and change nothing",
    function* (stage) {
      yield* stage.load(new Level().floor().mob("Mob", "blank", [0, 0, 0]));
      stage.call("Mob", "move_to", at(4, 0, 0));
      stage.call("Mob", "move_to", at(NaN, 0, 0));
      stage.call("Mob", "hurt", -5);
      stage.call("Mob", "stun", NaN);
      yield* stage.wait(2);
      checkEqual(
        [stage.outcomes("Mob"), stage.call("Mob", "get_health")],
        [["arrived"], 20],
        "outcomes and health",
      );
    },
    {
      problems: [
        /Mob: a move was ignored: pass a finite Vector3/,
        /hurt\(\) was ignored: amount is -5; it must be 0 or more/,
        /stun\(\) was ignored: seconds is NaN/,
      ],
    },
  ),
];
