// What only the nodes can show: live edits, the scene tree and signal handlers.
import { flatDistance } from "../../src/core/base/math/vec3";
import { Level, resource } from "../support/level";
import { at, check, checkBetween, checkEqual, scenario } from "../support/stage";

const inEngine = (name, run) => scenario(name, run, { engineOnly: true });
const make = (stage, script) =>
  stage.godot.ResourceLoader.load(`res://addons/mobmind/${script}.gd`).call("new");
const stops = (stage, mob) => stage.signals(mob, "behavior_stopped").map(({ args }) => args);

export const nodeApi = [
  inEngine("properties and resources can be changed while the game runs", function* (stage) {
    yield* stage.load(
      new Level()
        .floor(60)
        .player([0, 0, -14])
        .mob("Zombie", "zombie", [0, 0, 0], { brain: resource("ZombieAi") }),
    );
    const zombie = stage.node("Zombie");
    yield* stage.wait(0.5);
    zombie.set("speed", 6);
    zombie.set("max_health", 50);
    checkEqual(stage.call("Zombie", "get_health"), 50, "health");
    yield* stage.wait(0.5);
    checkBetween(-zombie.velocity.z, 5.9, 6.1, "speed");
    checkEqual(
      stops(stage, "Zombie").filter(([, reason]) => reason === "replaced"),
      [],
      "restarts",
    );
    zombie.get("brain").set("damage", 9);
    yield* stage.until("a hit", 4, () => stage.signals("Zombie", "attacked").length > 0);
    checkEqual(stage.signals("Zombie", "attacked")[0].args, ["Player", 9], "the hit");
    zombie.set("brain", null);
    yield;
    checkEqual(
      [stops(stage, "Zombie").at(-1), stage.call("Zombie", "get_target")],
      [["Attack", "replaced"], null],
      "after losing its brain",
    );
  }),

  inEngine("goal nodes can be added, edited and removed while the game runs", function* (stage) {
    yield* stage.load(
      new Level()
        .floor(60)
        .mob("Mob", "blank", [0, 0, 0])
        .goals("Mob", [
          ["Look", "RandomLookAroundGoal", { interval: 0, min_duration: 50, max_duration: 50 }],
        ]),
    );
    const stroll = make(stage, "nodes/random_stroll_goal");
    stroll.set_name("Stroll");
    yield* stage.wait(0.5);
    stage.node("GoalSelector").add_child(stroll);
    yield;
    stroll.set("interval", 0);
    yield* stage.until("it strolls", 0.5, () => stage.isDoing("Mob", "Stroll"));
    stage.free("Stroll");
    yield* stage.wait(1);
    checkEqual(
      [stops(stage, "Mob"), stage.agent("Mob").activity()],
      [[["Stroll", "replaced"]], ["Look"]],
      "stops, and what still runs",
    );
  }),

  inEngine("a mob can be given orders before it is in the tree", function* (stage) {
    yield* stage.load(new Level().floor().mob("First", "blank", [9, 0, 9]));
    const mob = stage.godot.ResourceLoader.load(
      "res://addons/mobmind/presets/blank.tscn",
    ).instantiate();
    stage.listen(mob);
    mob.call("hurt", 5);
    mob.call("move_to", stage.toEngine(at(3, 0, 0)));
    stage.level.add_child(mob);
    yield* stage.wait(2);
    checkEqual(
      [stage.outcomes("Blank"), stage.call("Blank", "get_health")],
      [["arrived"], 15],
      "outcome and health",
    );
  }),

  inEngine("a handler can free its mob, and a reparented mob carries on", function* (stage) {
    yield* stage.load(
      new Level()
        .floor(60)
        .player([0, 0, -9])
        .mob("Doomed", "zombie", [3, 0, -2])
        .mob("Moved", "zombie", [0, 0, 0]),
    );
    stage.node("Doomed").connect(
      "attacked",
      stage.godot.Callable.create(() => stage.free("Doomed")),
    );
    stage.call("Moved", "hurt", 4);
    yield* stage.wait(1);
    stage.node("Moved").reparent(stage.node("Region"));
    yield* stage.wait(5);
    checkEqual(
      stage.started("Doomed").length,
      stops(stage, "Doomed").length,
      "the freed mob's starts and stops",
    );
    checkEqual(stops(stage, "Doomed").at(-1), ["Attack", "removed"], "its last stop");
    check(stage.signals("Moved", "attacked").length > 0, "the moved one still attacks");
    checkEqual(
      [stage.call("Moved", "get_health"), stage.simulation.agents.length],
      [16, 1],
      "its health, and the mobs left",
    );
  }),

  inEngine("a suspended or disabled mob stands still, and then carries on", function* (stage) {
    yield* stage.load(
      new Level()
        .floor(60)
        .player([0, 0, -15])
        .mob("A", "zombie", [2, 0, 0])
        .mob("B", "zombie", [-2, 0, 0]),
    );
    yield* stage.wait(1);
    stage.call("A", "suspend");
    stage.node("B").process_mode = 4;
    const spots = [stage.position("A"), stage.position("B")];
    yield* stage.wait(1);
    checkEqual([stage.position("A"), stage.position("B")], spots, "positions");
    stage.call("A", "resume");
    stage.node("B").process_mode = 0;
    yield* stage.wait(1);
    ["A", "B"].forEach((name, i) =>
      checkBetween(
        flatDistance(stage.position(name), spots[i]),
        2,
        2.7,
        `metres that ${name} went on`,
      ),
    );
  }),

  inEngine(
    "a body whose origin is at its middle, put at floor level, walks and sees",
    function* (stage) {
      const level = new Level()
        .floor()
        .thing("Mob", "Mob", "CharacterBody3D", [0, 0, 0], {
          move_control: resource("GroundMoveControl"),
        })
        .capsule("Mob", 0.4, 0);
      yield* stage.load(level.player([5, 0, -6]));
      checkEqual(stage.call("Mob", "can_see", { node: "Player" }), true, "it sees the player");
      checkEqual((yield* stage.travel("Mob", at(0, 0, 5), 3)).outcome, "arrived", "outcome");
      checkBetween(stage.agent("Mob").position.y, -0.02, 0.02, "its feet");
      checkEqual(
        stage.call("Mob", "can_see", { node: "Player" }),
        false,
        "it sees the player behind it",
      );
    },
  ),
];
