import { expect, test } from "vitest";
import { vec3 } from "../../src/core";
import { Rig } from "../support/rig";

test("a player who is among the NPCs too is heard once", () => {
  const rig = new Rig();
  rig.player(vec3(2), ["npcs"]).velocity.x = 3;
  rig.tick(20);
  expect(rig.signals.filter(([signal]) => signal === "sound_heard")).toHaveLength(1);
});

test("scent spreads at the same cost in a new level, whatever came before", () => {
  const { sim, mob } = new Rig();
  sim.world.castRay = (from, to, _, hit) => {
    Object.assign(hit, { entity: null }).point.y = 0;
    return from.y > 0 && to.y < 0;
  };
  const raysOfEachTurn = () => {
    sim.scent.restart();
    return Array.from({ length: 5 }, () => {
      const before = sim.rays.count;
      sim.scent.spread([mob]);
      return sim.rays.count - before;
    });
  };
  const first = raysOfEachTurn();
  expect(Math.min(...first)).toBeGreaterThan(0);
  expect(raysOfEachTurn()).toEqual(first);
});
