// QuickJS allocates through Godot, so Godot's count of static memory shows what JavaScript keeps.
import { Level, ownResource, resource } from "../support/level";
import { inEngine, loadPreset, MOB_PRESETS } from "../support/life";
import { at, check, node } from "../support/stage";

/** A mob that is kept takes about fifty times as much. */
const BYTES_PER_MOB = 1000;

const arena = (navmesh = {}) =>
  new Level({ navmesh })
    .floor(40)
    .water([15, 0, 15], [8, 4, 8])
    .player([0, 0, -5])
    .mob("Keeper", "blank", [-18, 0, -18]);

/** Runs `round` until the engine's tables have grown to size, and then measures as many again. */
function* checkSteady(stage, { rounds, mobsPerRound, slack = 1 }, round) {
  const { OS, Performance, print } = stage.godot;
  const measured = [];
  for (let half = 0; half < 2; half++) {
    for (let index = 0; index < rounds; index++) yield* round(index);
    // Projectiles land, and the freed are noticed.
    yield* stage.wait(4);
    stage.events.length = 0;
    const objects = Performance.get_monitor(Performance.Monitor.OBJECT_COUNT);
    measured.push({ bytes: Number(OS.get_static_memory_usage()), objects });
  }
  const perMob = Math.round((measured[1].bytes - measured[0].bytes) / (rounds * mobsPerRound));
  print(`${perMob} bytes kept for each of ${rounds * mobsPerRound} mobs`);
  check(perMob < slack * BYTES_PER_MOB, `${perMob} bytes were kept for each mob`);
  const objects = measured[1].objects - measured[0].objects;
  check(objects < rounds / 4, `${objects} of Godot's objects were kept`);
}

function spawnAll(stage, scenes) {
  return scenes.map((scene, index) => {
    const mob = scene.instantiate();
    mob.set_name(`Mob${index}`);
    mob.position = stage.toEngine(at((index % 7) * 2 - 6, 0, Math.floor(index / 7) * 2));
    stage.level.add_child(mob);
    return mob;
  });
}

/** Has them remember and target one another, which makes cycles between mobs too. */
function provoke(mobs) {
  mobs.forEach((mob, index) => mob.call("hurt", 1, mobs[(index + 1) % mobs.length]));
}

const presets = (stage) => MOB_PRESETS.map((name) => loadPreset(stage, name));

export const memory = [
  inEngine("freed mobs of every preset give their memory back", function* (stage) {
    yield* stage.load(arena());
    const scenes = presets(stage);
    yield* checkSteady(stage, { rounds: 10, mobsPerRound: scenes.length }, function* (index) {
      const mobs = spawnAll(stage, scenes);
      provoke(mobs);
      yield* stage.wait(0.4);
      for (const mob of mobs) mob.call(index % 2 === 0 ? "free" : "queue_free");
      yield;
    });
  }),

  inEngine("so do mobs that are reset, in the tree and out of it", function* (stage) {
    yield* stage.load(arena());
    const mobs = spawnAll(stage, presets(stage));
    yield* checkSteady(stage, { rounds: 10, mobsPerRound: mobs.length }, function* (index) {
      provoke(mobs);
      yield* stage.wait(0.3);
      for (const mob of mobs) {
        if (index % 2 === 0) stage.level.remove_child(mob);
        mob.call("reset");
        if (index % 2 === 0) stage.level.add_child(mob);
        // So that each is in the same state when it is measured.
        if (index === 9) mob.call("suspend");
        else mob.call("resume");
      }
    });
  }),

  inEngine("so do brains, minds and goals that are replaced", function* (stage) {
    yield* stage.load(arena().mob("Cow", "cow", [8, 0, 8]));
    const donors = presets(stage).map((scene) => scene.instantiate());
    const parts = donors
      .filter((donor) => donor.get("brain"))
      .map((donor) => ["brain", "mind"].map((property) => [property, donor.get(property)]));
    for (const donor of donors) donor.call("free");
    const [mob] = spawnAll(stage, [loadPreset(stage, "raider")]);
    mob.set("max_health", 1e6);
    yield* checkSteady(stage, { rounds: 12 * parts.length, mobsPerRound: 1 }, function* (index) {
      for (const [property, value] of parts[index % parts.length]) mob.set(property, value);
      stage.set("Stroll", "priority", 5 + (index % 2));
      yield* stage.wait(0.1);
    });
  }),

  inEngine("so do mobs with behaviours of the user's own", function* (stage) {
    const gated = (extension) =>
      ownResource(`res://own/action.${extension}`, {
        considerations: [ownResource(`res://own/consideration.${extension}`, { reach: 20 })],
      });
    const level = arena()
      .mob("Own", "blank", [9, 0, 9])
      .goals("Own", [
        ["Scripted", "res://own/goal.gd"],
        ["Typed", "res://own/goal.ts"],
        [
          "Act",
          "ActionGoal",
          { action: resource("AIController", { actions: [gated("gd"), gated("ts")] }) },
        ],
      ]);
    yield* stage.load(level);
    class Knotted extends stage.core.Goal {
      ballast = new Array(2000).fill(0);
      look = () => this.mob.position;
      helpers = [{ goal: this }];
    }
    yield* checkSteady(stage, { rounds: 100, mobsPerRound: 1 }, function* () {
      const mob = stage.node("Own").duplicate();
      // The binding keeps a cache of the names that it has seen.
      mob.set_name("Copy");
      stage.level.add_child(mob);
      mob.goalSelector.addGoal(1, new Knotted(mob));
      yield* stage.wait(0.15);
      mob.call("free");
    });
  }),

  inEngine("so do whole levels, with their hordes and props", function* (stage) {
    // Each level has a navmesh of its own, as a generated one would.
    const level = arena({ resource_local_to_scene: true })
      .mob("Horde", "horde", [0, 0, 0])
      .thing("Cover", "CoverPoint", "Node3D", [4, 0, 4])
      .thing("Ammo", "AmmoPickup", "Node3D", [-4, 0, 4])
      .box([8, 1, 0], [1, 2, 4], { script: "Destructible" });
    for (const [index, preset] of ["soldier", "wolf", "raider", "bat"].entries())
      level.mob(preset, preset, [2 * index, 0, 2]);
    yield* stage.load(level);
    const scene = stage.godot.ResourceLoader.load("res://level.tscn");
    // How much of the last level is still cached varies from one round to the next.
    yield* checkSteady(stage, { rounds: 20, mobsPerRound: 9, slack: 3 }, function* () {
      stage.close();
      stage.tree.root.add_child((stage.level = scene.instantiate()));
      stage.rebake();
      for (let i = 0; i < 200; i++) stage.call("Horde", "spawn", at((i % 20) - 10, 0, i / 20));
      stage.call("Horde", "set_target", node("Player"));
      yield* stage.until("four are promoted", 20, () => stage.simulation.agents.length >= 9);
      stage.close();
    });
  }),
];
