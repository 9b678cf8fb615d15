import { flatDistance } from "../../src/core/base/math/vec3";
import { Level } from "../support/level";
import { at, check, checkBetween, checkEqual, node, scenario } from "../support/stage";

const names = (count, prefix) => Array.from({ length: count }, (_, i) => `${prefix}${i}`);

function smallestGap(points) {
  return Math.min(...points.flatMap((a, i) => points.slice(i + 1).map((b) => flatDistance(a, b))));
}

export const crowds = [
  scenario("6: fifty mobs sent to one point settle on spots of their own", function* (stage) {
    const mobs = names(50, "Mob");
    const level = new Level().floor(50);
    mobs.forEach((name, i) =>
      level.mob(name, "blank", [-20 + (i % 10) * 1.5, 0, -3 + Math.floor(i / 10) * 1.5]),
    );
    yield* stage.load(level);
    for (const name of mobs) stage.call(name, "move_to", at(8, 0, 0));
    yield* stage.wait(20);
    const settled = mobs.map((name) => stage.position(name));
    yield* stage.wait(3);
    mobs.forEach((name, i) => {
      checkEqual(stage.outcomes(name), ["arrived"], name);
      checkBetween(flatDistance(stage.position(name), settled[i]), 0, 0.02, `${name}'s shuffling`);
      checkBetween(
        flatDistance(settled[i], at(8, 0, 0)),
        0,
        5.5,
        `${name}'s distance from the point`,
      );
    });
    checkBetween(
      smallestGap(settled),
      1.75 * stage.agent("Mob0").radius,
      1,
      "the closest two centres",
    );
  }),

  scenario("7: twenty meet twenty on a 3 m bridge with no rails", function* (stage) {
    const level = new Level().floor(16, 14, [-14, 0]).floor(16, 14, [14, 0]).floor(12, 3);
    const starts = new Map();
    for (const side of [-1, 1]) {
      names(20, side < 0 ? "West" : "East").forEach((name, i) => {
        starts.set(name, [side * (11 + (i % 4) * 2), 0, -4 + Math.floor(i / 4) * 2]);
        level.mob(name, "blank", starts.get(name));
      });
    }
    yield* stage.load(level);
    for (const [name, [x, , z]] of starts) stage.call(name, "move_to", at(-x, 0, z));
    const agents = [...starts.keys()].map((name) => stage.agent(name));
    let closest = Infinity;
    yield* stage.until("all have finished", 60, () => {
      for (const agent of agents) check(agent.position.y > -0.2, `${agent.name} fell`);
      if (Math.round(stage.time * 60) % 20 === 0)
        closest = Math.min(closest, smallestGap(agents.map(({ position }) => position)));
      return stage.events.length >= 40;
    });
    for (const [name, [x]] of starts) {
      checkEqual(stage.outcomes(name), ["arrived"], name);
      check(stage.position(name).x * x < -50, `${name} is across`);
    }
    checkBetween(closest, 0.3, 1, "the closest two centres ever came");
  }),

  scenario(
    "two who meet head on pass without touching, as does one who meets a player",
    function* (stage) {
      yield* stage.load(
        new Level()
          .floor()
          .mob("A", "blank", [-6, 0, 0])
          .mob("B", "blank", [6, 0, 0])
          .player([0, 0, 8])
          .mob("C", "blank", [-6, 0, 8]),
      );
      stage.entity("Player");
      stage.call("A", "move_to", at(6, 0, 0));
      stage.call("B", "move_to", at(-6, 0, 0));
      stage.call("C", "move_to", at(6, 0, 8));
      yield* stage.wait(5, () =>
        checkBetween(
          smallestGap(["A", "B", "C", "Player"].map((name) => stage.position(name))),
          0.78,
          20,
          "gap",
        ),
      );
      checkEqual(
        ["A", "B", "C"].map((name) => stage.outcomes(name)),
        [["arrived"], ["arrived"], ["arrived"]],
        "outcomes",
      );
    },
  ),

  ...[10, 30].map((count) =>
    scenario(`${count} chasers in an alley too narrow for two keep in file`, function* (stage) {
      const mobs = names(count, "Mob");
      const level = new Level({ navmesh: { agent_radius: 0.25 } }).floor(90, 6);
      level.wall([-44, -0.8], [44, -0.8]).wall([-44, 0.8], [44, 0.8]).player([-40, 0, 0]);
      mobs.forEach((name, i) => level.mob(name, "zombie", [-36 + 1.2 * i, 0, 0]));
      yield* stage.load(level);
      for (const name of mobs) stage.call(name, "set_target", node("Player"));
      yield* stage.wait(20);
      const places = mobs.map((name) => stage.position(name).x);
      const gaps = places.slice(1).map((x, i) => x - places[i]);
      checkBetween(Math.min(...gaps), 0.5, 1, "the least gap to the one in front");
      checkBetween(Math.max(...gaps), 0.5, 1.2, "the greatest");
    }),
  ),

  ...[0.8, 1.3].map((side) =>
    scenario(
      `a chaser gets past one that has its target and stands off, with walls ${side} m aside`,
      function* (stage) {
        const level = new Level({ navmesh: { agent_radius: 0.25 } }).floor(40, 6);
        level.wall([-19, -side], [19, -side]).wall([-19, side], [19, side]).player([-15, 0, 0]);
        yield* stage.load(
          level.mob("Archer", "blank", [-5, 0, 0]).mob("Chaser", "blank", [0, 0, 0]),
        );
        stage.call("Archer", "set_target", node("Player"));
        stage.call("Chaser", "follow", node("Player"));
        yield* stage.until("it is there", 25, () => stage.position("Chaser").x < -13);
        check(stage.position("Archer").x > -12, "it pushed the other along");
      },
    ),
  ),

  scenario("a crowd's path queries are spread over steps", function* (stage) {
    const mobs = names(40, "Mob");
    const level = new Level().floor(60);
    mobs.forEach((name, i) => level.mob(name, "blank", [-25 + i * 1.2, 0, 0]));
    yield* stage.load(level);
    const { paths } = stage.simulation;
    const start = paths.count;
    mobs.forEach((name, i) => stage.call(name, "move_to", at(-25 + i * 1.2, 0, 10)));
    const perStep = [];
    for (let i = 0; i < 6; i++) {
      yield;
      perStep.push(paths.count - start);
    }
    checkEqual(perStep, [0, 8, 16, 24, 32, 40], "queries so far, by step");
  }),
];
