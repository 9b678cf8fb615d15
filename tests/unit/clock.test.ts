import { expect, test } from "vitest";
import { Agent } from "../../src/core";
import { Clock } from "../../src/core/base/clock";
import { Rig } from "../support/rig";

test.each([10, 30, 60, 120, 144])(
  "at %i steps a second, each second of an hour has 20 ticks",
  (rate) => {
    const clock = new Clock();
    const counts = new Set();
    for (let second = 0; second < 3600; second++) {
      let ticks = 0;
      for (let step = 0; step < rate; step++) {
        clock.advance(1 / rate);
        while (clock.takeTick()) ticks++;
      }
      counts.add(ticks);
    }
    expect([...counts]).toEqual([20]);
    expect(clock.now).toBe(3600);
  },
);

test("a deadline comes on its tick, despite rounding", () => {
  const { mob, sim } = new Rig();
  sim.step(0.25);
  expect(mob.clock.reached(0.1 + 0.2)).toBe(false);
  sim.step(0.05);
  expect(mob.clock.reached(0.1 + 0.2)).toBe(true);
});

test("time stands still in a pause, and for a step that is not positive", () => {
  const rig = new Rig();
  for (const seconds of [0, -1, NaN]) rig.sim.step(seconds);
  rig.mob.paused = true;
  rig.tick(10);
  rig.mob.paused = false;
  rig.tick(3);
  expect(rig.mob.clock.ticks).toBe(3);
});

test("a crowd's first ticks are spread evenly over the steps", () => {
  const { sim } = new Rig();
  while (sim.agents.length < 12) sim.add(new Agent(sim));
  const awake = Array.from({ length: 8 }, () => {
    sim.step(1 / 60);
    return sim.agents.filter(({ clock }) => clock.ticks > 0).length;
  });
  expect(awake).toEqual([0, 0, 2, 4, 6, 8, 10, 12]);
});
