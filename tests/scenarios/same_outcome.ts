// Each plays one seeded level with every mob at full detail, and again in each way that a crowd saves work.
import { flatDistance } from "../../src/core/base/math/vec3";
import { file, Level, SLOPES, vector } from "../support/level";
import { withBudget } from "../support/life";
import { addBeat, addGuard, routeTo } from "../support/routes";
import { at, check, checkBetween, checkEqual, node } from "../support/stage";

const EVERYONE = { smallCrowd: 1000, fullCount: 1000 };
/** The settings, and how far off a bystanding player is. */
const CROWDS = {
  "reduced detail": [{}, 62],
  "minimal detail": [{}, 200],
  "a camera, no player, and more than fit full detail": [{ fullCount: 10, reducedCount: 5 }, null],
};

const OVERHEAD = { position: vector([0, 45, 0]), rotation: vector([-Math.PI / 2, 0, 0]), fov: 100 };

const range = (count) => Array.from({ length: count }, (_, index) => index);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const faction = (name) => file(`res://addons/mobmind/presets/factions/${name}.tres`);

/** A level that remembers its upright boxes. */
class SolidLevel extends Level {
  solids = [];

  box(centre, size, options = {}) {
    if (!options.roll) this.solids.push({ centre, size });
    return super.box(centre, size, options);
  }
}

function checkOutsideSolids({ simulation }, { solids }) {
  for (const { name, position } of simulation.agents) {
    // A little way up the body, as its foot is round.
    const point = [position.x, position.y + 0.3, position.z];
    const holder = solids.find(({ centre, size }) =>
      point.every((value, axis) => Math.abs(value - centre[axis]) < size[axis] / 2),
    );
    check(holder === undefined && position.y > -0.1, `${name} is in a solid at ${point}`);
  }
}

/** `play` returns figures by name, each of which has to come out within 10%, as a mean over the `layouts`. */
function sameOutcome(name, build, play, layouts = 1) {
  return withBudget(`detail changes no outcome: ${name}`, {}, function* (stage, load) {
    let usual;
    function* playOnce(layout, settings, playerAt) {
      const level = build(new SolidLevel({ navmesh: SLOPES }), layout);
      if (playerAt !== null) level.player([0, playerAt, 0]);
      else if (settings !== EVERYONE) level.node("Eye", "Camera3D", ".", OVERHEAD);
      yield* load(level);
      usual ??= stage.simulation.budget;
      stage.simulation.budget = { ...usual, ...settings };
      yield* stage.wait(0.6);
      const tiers = stage.simulation.agents.map(({ detail }) => detail.tier);
      check(tiers.some(Boolean) === (settings !== EVERYONE), `the tiers are ${tiers}`);
      let steps = 0;
      return yield* play(stage, () => steps++ % 4 === 0 && checkOutsideSolids(stage, level), level);
    }
    function* measure(settings, playerAt) {
      const runs = [];
      for (const layout of range(layouts)) runs.push(yield* playOnce(layout, settings, playerAt));
      return Object.keys(runs[0]).map((key) => [key, mean(runs.map((run) => run[key]))]);
    }
    const expected = Object.fromEntries(yield* measure(EVERYONE, null));
    const misses = [];
    for (const [crowd, [settings, playerAt]] of Object.entries(CROWDS)) {
      for (const [key, value] of yield* measure(settings, playerAt)) {
        checkBetween(expected[key], 1e-3, Infinity, `${key} at full detail`);
        if (Math.abs(value / expected[key] - 1) > 0.1)
          misses.push(`${key} with ${crowd}: ${value.toFixed(2)}, not ${expected[key].toFixed(2)}`);
      }
    }
    check(misses.length === 0, misses.join("\n"));
  });
}

const lostBy = (stage, name) => stage.agent(name).health.state.lost;
const DUMMY = { max_health: 1e6, speed: 0 };
const FIGHTERS = [
  "zombie",
  "shambler",
  "stomper",
  "gunner",
  "spitter",
  "charger",
  "wolf",
  "duelist",
];

export const sameOutcomes = [
  sameOutcome(
    "each kind of fighter walks up to a dummy and hurts it",
    (level) => {
      level.floor(150, 140);
      for (const [column, preset] of FIGHTERS.entries()) {
        for (const row of range(3)) {
          const [x, z] = [12 * column - 42, 20 * row - 26];
          level.mob(`${preset}${row}`, preset, [x, 0, z]);
          level.mob(`Dummy_${preset}${row}`, "blank", [x, 0, z + 6 + 2 * row], DUMMY);
        }
      }
      return level;
    },
    function* (stage, eachStep) {
      const names = (preset) => range(3).map((row) => `${preset}${row}`);
      for (const name of FIGHTERS.flatMap(names))
        stage.call(name, "set_target", node(`Dummy_${name}`));
      yield* stage.wait(18, eachStep);
      const dealt = (preset) => mean(names(preset).map((name) => lostBy(stage, `Dummy_${name}`)));
      return Object.fromEntries(FIGHTERS.map((preset) => [`${preset}s' damage`, dealt(preset)]));
    },
  ),

  sameOutcome(
    "two equal armies find each other and fight",
    (level) => {
      level.floor(50);
      for (const [team, z, yaw] of [
        ["red", 6, 0],
        ["blue", -6, 180],
      ]) {
        const properties = { faction: faction(`${team}_team`), max_health: 1000, yaw };
        for (const index of range(12))
          level.mob(`${team}${index}`, "zombie", [3 * index - 16, 0, z], properties);
      }
      return level;
    },
    function* (stage, eachStep) {
      yield* stage.wait(14, eachStep);
      const lost = (team) => mean(range(12).map((index) => lostBy(stage, `${team}${index}`)));
      return { "the first army's wounds": lost("red"), "the second army's wounds": lost("blue") };
    },
  ),

  sameOutcome(
    "a pack chases through a doorway, round a crate and up a ramp",
    (level) => {
      level.floor(50, 30).wall([-8, -15], [-8, 7]).wall([-8, 10], [-8, 15]);

      level.box([-3, 1, 6], [1, 2, 1], { baked: false });
      level.ramp([2, 0], [10, 2.5], 0, 8).box([16, 2.3, 0], [12, 0.4, 12]);
      for (const index of range(30))
        level.mob(`M${index}`, "zombie", [
          -14 - 1.5 * Math.floor(index / 6),
          0,
          5 + 1.5 * (index % 6),
        ]);
      return level.mob("Quarry", "blank", [20, 2.5, 0], DUMMY);
    },
    function* (stage, eachStep) {
      const start = stage.time;
      const arrivals = new Map();
      for (const index of range(30)) stage.call(`M${index}`, "set_target", node("Quarry"));
      yield* stage.wait(24, () => {
        eachStep();
        for (const { name, position } of stage.simulation.agents)
          if (position.x > 11 && position.y > 2 && !arrivals.has(name))
            arrivals.set(name, stage.time - start);
      });
      arrivals.delete("Quarry");
      return { arrivals: arrivals.size, "the mean time to arrive": mean([...arrivals.values()]) };
    },
  ),

  sameOutcome(
    "a pack is held by a shut door, and gets through once it has gone",
    (level, layout) => {
      level.floor(40, 20).wall([0, -10], [0, -2]).wall([0, 2], [0, 10]);
      level.box([0, 1.5, 0], [0.2, 3, 4.2], { baked: false, name: "Door" });
      for (const index of range(30))
        level.mob(`M${index}`, "zombie", [
          -4 - 0.3 * layout - 1.2 * Math.floor(index / 6),
          0,
          1.2 * (index % 6) - 3,
        ]);
      return level.mob("Quarry", "blank", [18, 0, 0], DUMMY);
    },
    function* (stage, eachStep, level) {
      const beyond = (x) => range(30).filter((index) => stage.position(`M${index}`).x > x).length;
      for (const index of range(30)) stage.call(`M${index}`, "set_target", node("Quarry"));
      yield* stage.wait(3, eachStep);
      checkEqual(beyond(0), 0, "those beyond the shut door");
      stage.free("Door");
      level.solids.pop();
      let waited = 0;
      yield* stage.until("all are through", 20, () => {
        eachStep();
        waited += (30 - beyond(6)) / 30 / 60;
        return beyond(6) === 30;
      });
      return { "the mean time to get through": waited };
    },
    // Who gets through a jam first hangs on centimetres, even at full detail.
    8,
  ),

  sameOutcome(
    "guards patrol short legs, with waits, a step and a wall",
    (level) => {
      level.floor(60, 50);
      for (const index of range(24)) {
        const [x, z] = [9 * (index % 6) - 26, 11 * Math.floor(index / 6) - 20];
        if (index % 3 === 1) level.box([x + 2.5, 0.1, z], [2, 0.2, 3]);
        if (index % 3 === 2) level.box([x + 2.5, 1, z], [0.5, 2, 2]);
        const stops = [
          [[x + 5, 0, z], 0, 0.7],
          [[x + 5, 0, z + 3], 0, 0],
          [[x, 0, z + 4], 0, 0.2],
          [[x, 0, z], 0, 0],
        ];
        addBeat(level, `Beat${index}`, stops);
        addGuard(level, { route: routeTo(`Beat${index}`) }, [x, 0, z], `Guard${index}`);
      }
      return level;
    },
    function* (stage, eachStep) {
      yield* stage.wait(22, eachStep);
      const lapOf = (index) => stage.signals(`Guard${index}`, "patrol_point_reached")[4]?.time;
      const laps = (kind) => mean(range(8).map((n) => lapOf(3 * n + kind)));
      return { "an open lap": laps(0), "a lap with a step": laps(1), "a lap with a wall": laps(2) };
    },
  ),

  sameOutcome(
    "two groups are sent through each other",
    (level) => {
      level.floor(40, 20);
      for (const index of range(24)) {
        const side = index < 12 ? -1 : 1;
        level.mob(`M${index}`, "blank", [
          side * (9 + 1.5 * (index % 3)),
          0,
          1.5 * (Math.floor(index / 3) % 4) - 2,
        ]);
      }
      return level;
    },
    function* (stage, eachStep) {
      const start = stage.time;
      const goals = range(24)
        .map((index) => stage.position(`M${index}`))
        .map(({ x, z }) => at(x - 21 * Math.sign(x), 0, z));
      goals.forEach((goal, index) => stage.call(`M${index}`, "move_to", goal));
      yield* stage.wait(14, eachStep);
      const ends = range(24).flatMap((index) => stage.signals(`M${index}`, "move_finished"));
      const arrived = goals.filter(
        (goal, index) => flatDistance(stage.position(`M${index}`), goal) < 1,
      );
      return {
        arrivals: arrived.length,
        "the mean time": mean(ends.map(({ time }) => time - start)),
      };
    },
  ),
];
