import { flatDistance } from "../../src/core/base/math/vec3";
import { Level } from "../support/level";
import { inEngine, loadPreset, on } from "../support/life";
import { at, check, checkBetween, checkEqual, node } from "../support/stage";

const duel = (preset = "zombie") =>
  new Level().floor(50).player([0, 0, -6]).mob("Mob", preset, [0, 0, 0]);
const hits = (stage) => stage.signals("Mob", "attacked").length;

export const pooling = [
  ...["in the tree", "out of it"].flatMap((where) =>
    ["alive", "dead"].map((state) =>
      inEngine(`reset() renews a mob that is ${state} and ${where}`, function* (stage) {
        yield* stage.load(duel("soldier"));
        const mob = stage.node("Mob");
        const read = () =>
          ["get_health", "get_ammo", "get_target", "get_move_outcome"].map((method) =>
            stage.fromEngine(mob.call(method)),
          );
        const fresh = read();
        yield* stage.until("it fires", 8, () => stage.signals("Mob", "fired").length > 1);
        mob.call("hurt_part", "left_leg", state === "dead" ? 1000 : 5, stage.node("Player"));
        mob.call("set_variable", "note", 1);
        mob.call("move_to", stage.toEngine(at(9, 0, 9)));
        mob.call("suspend");
        if (where === "out of it") stage.level.remove_child(mob);
        yield* stage.wait(1);
        mob.call("reset");
        if (where === "out of it") stage.level.add_child(mob);
        checkEqual(read(), fresh, "its health, ammo, target and order");
        checkEqual(
          [mob.call("get_injury", "left_leg"), stage.call("Mob", "get_variable", "note")],
          [0, null],
          "the rest",
        );
        const shots = stage.signals("Mob", "fired").length;
        stage.place("Player", stage.fromEngine(mob.to_global(stage.toEngine(at(0, 0, -6)))));
        yield* stage.until("it fires again", 8, () => stage.signals("Mob", "fired").length > shots);
        checkEqual(stage.simulation.agents.length, 1, "mobs in the simulation");
      }),
    ),
  ),

  inEngine("a handler can pool a mob, bring it back and give it orders at once", function* (stage) {
    yield* stage.load(duel("blank"));
    const mob = stage.node("Mob");
    on(stage, mob, "died", () => {
      stage.level.remove_child(mob);
      mob.call("reset");
      mob.position = stage.toEngine(at(5, 0, 5));
      stage.level.add_child(mob);
      mob.call("move_to", stage.toEngine(at(5, 0, 9)));
    });
    mob.call("hurt", 1000, null);
    yield* stage.wait(2.5);
    checkEqual([stage.outcomes("Mob"), mob.call("get_health")], [["arrived"], 20], "its next life");
  }),

  inEngine("a mob that is reset while it leaves the tree stays out of play", function* (stage) {
    yield* stage.load(duel());
    const mob = stage.node("Mob");
    yield* stage.wait(0.5);
    on(stage, mob, "behavior_stopped", () => mob.call("reset"));
    stage.level.remove_child(mob);
    yield* stage.wait(0.5);
    checkEqual(stage.simulation.agents.length, 0, "mobs in the simulation");
    mob.queue_free();
  }),

  inEngine("a handler can teleport a mob as it leaves the tree", function* (stage) {
    yield* stage.load(duel());
    const mob = stage.node("Mob");
    yield* stage.wait(0.5);
    on(stage, mob, "behavior_stopped", () => mob.call("teleport", stage.toEngine(at(7, 0, 7))));
    stage.level.remove_child(mob);
    checkEqual(stage.fromEngine(mob.position), at(7, 0, 7), "its place");
    mob.queue_free();
  }),

  inEngine("a behaviour can reset its own mob", function* (stage) {
    yield* stage.load(duel("blank"));
    const mob = stage.node("Mob");
    const calls = [];
    class Renew extends stage.core.Goal {
      tick() {
        calls.push("tick");
        mob.call("reset");
      }
      stop(reason) {
        calls.push(reason);
      }
    }
    mob.call("hurt", 5, null);
    mob.goalSelector.addGoal(1, new Renew(mob));
    yield* stage.wait(1);
    checkEqual([calls, mob.call("get_health")], [["tick", "removed"], 20], "hooks and health");
  }),

  inEngine("a blow that was meant for a mob does not land on its next life", function* (stage) {
    yield* stage.load(duel("blank").mob("Other", "blank", [3, 0, 0]));
    on(stage, stage.node("Other"), "damaged", () => {
      stage.call("Other", "hit", node("Mob"), 5);
      stage.call("Mob", "reset");
    });
    stage.call("Other", "hurt", 1, null);
    checkEqual(stage.call("Mob", "get_health"), 20, "health");
  }),

  inEngine("a mob comes out of a pool looking straight ahead", function* (stage) {
    yield* stage.load(duel("zombie"));
    stage.set("Mob", "brain", null);
    stage.call("Mob", "watch", at(5, 1, -5));
    yield* stage.wait(1);
    checkBetween(stage.node("Head").rotation.y, -0.9, -0.7, "its head's turn");
    stage.call("Mob", "reset");
    yield* stage.wait(0.2);
    checkEqual(stage.node("Head").rotation.y, 0, "its head's turn afterwards");
  }),

  inEngine("the agent of a freed mob stays safe to read and to call", function* (stage) {
    yield* stage.load(duel("wolf").mob("Other", "soldier", [3, 0, 0]));
    yield* stage.wait(1);
    const agent = stage.agent("Mob");
    const { brain } = agent.thinker;
    stage.call("Other", "hurt", 1, node("Mob"));
    stage.node("Mob").call("free");
    yield* stage.wait(1);
    agent.hurt(3);
    agent.moveTo(at(1, 0, 1));
    checkEqual(
      [
        agent.name,
        agent.alive,
        agent.health.current,
        agent.target,
        agent.activity(),
        brain.life.running,
      ],
      ["Mob", false, 0, null, [], false],
      "what it reads as",
    );
    check(agent.explain().includes("Mob"), "it explains itself");
  }),

  inEngine("a mob that waits in a pool keeps its state until it is reset", function* (stage) {
    yield* stage.load(duel());
    const mob = stage.node("Mob");
    mob.call("hurt", 4, null);
    stage.level.remove_child(mob);
    yield* stage.wait(3);
    stage.level.add_child(mob);
    yield* stage.until("a hit", 5, () => hits(stage) > 0);
    checkEqual(mob.call("get_health"), 16, "health");
  }),

  inEngine("a spit lands after its mob is freed, but not in the next level", function* (stage) {
    for (const leaves of ["Mob", "the level"]) {
      const level = new Level().floor(50).mob("Mob", "spitter", [0, 0, 0]);
      yield* stage.load(level.mob("Victim", "blank", [0, 0, -9]));
      stage.call("Mob", "set_target", node("Victim"));
      const { flying } = stage.simulation.projectiles;
      yield* stage.until("a launch", 8, () => flying.length > 0);
      yield;
      if (leaves === "Mob") stage.node("Mob").call("free");
      else yield* stage.load(new Level().floor(50).mob("Victim", "blank", [0, 0, -9]));
      yield* stage.until("it is over", 5, () => flying.length === 0);
      checkEqual(stage.signals("Victim", "damaged").length > 0, leaves === "Mob", "it was hit");
    }
  }),

  inEngine("mobs carry on through change_scene_to_packed()", function* (stage) {
    yield* stage.load(new Level().floor(50).mob("First", "blank", [9, 0, 9]));
    stage.free("First");
    // Or the change would free the scene that runs these scenarios.
    stage.tree.current_scene = null;
    for (const preset of ["zombie", "horde", "soldier", "zombie"]) {
      stage.tree.change_scene_to_packed(loadPreset(stage, preset));
      yield* stage.wait(0.3);
      const scene = stage.tree.current_scene;
      checkEqual(stage.simulation.agents.length, preset === "horde" ? 0 : 1, "mobs");
      if (preset === "horde") continue;
      scene.call("move_to", stage.toEngine(at(3, 0, 0)));
      yield* stage.until("it arrives", 4, () => flatDistance(scene.position, at(3, 0, 0)) < 0.1);
    }
    stage.tree.unload_current_scene();
  }),

  ...["loses its brain", "is suspended", "leaves the tree"].map((fate) =>
    inEngine(`a soldier that ${fate} gives up its cover and its aim`, function* (stage) {
      yield* stage.load(duel("soldier"));
      const mob = stage.node("Mob");
      const stances = () => ["cover", "aim"].map((name) => mob.call("is_ability_active", name));
      yield* stage.wait(0.5);
      for (const name of ["cover", "aim"]) mob.agent.abilities.setActive(name, true);
      if (fate === "loses its brain") mob.set("brain", null);
      else if (fate === "is suspended") mob.call("suspend");
      else mob.reparent(stage.node("Region"));
      checkEqual(stances(), [false, false], "its stances");
    }),
  ),
];
