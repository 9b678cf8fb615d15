import { expect, test } from "vitest";
import { Tier } from "../../src/core/services/detail/detail";
import { Rig } from "../support/rig";

const STEP = 1 / 60;

/** Mobs of minimal detail, which are due once in twenty steps. */
function farMobs(count) {
  const rig = new Rig();
  rig.sim.budget = { ...rig.sim.budget, smallCrowd: 0, fullCount: 0, reducedCount: 0 };
  const mobs = [rig.mob];
  while (mobs.length < count) mobs.push(rig.addMob(`Far${mobs.length}`));
  const reads = [];
  rig.sim.world.readBody = (mob) => reads.push(mob);
  const run = (steps, seconds = STEP) => {
    reads.length = 0;
    for (let i = 0; i < steps; i++) rig.sim.step(seconds);
    return [...reads];
  };
  run(40);
  expect(mobs.map(({ detail }) => detail.tier)).toEqual(mobs.map(() => Tier.Minimal));
  const timeOf = (mob) => mob.clock.elapsed;
  return { rig, mobs, run, timeOf };
}

test("the body of a far mob is read three times a second", () => {
  const { mobs, run } = farMobs(10);
  expect(run(60).filter((read) => read === mobs[3])).toHaveLength(3);
});

test("far mobs keep their turns while others come and go", () => {
  const { rig, mobs, run } = farMobs(12);
  const reads = run(7);
  rig.sim.remove(mobs.shift());
  reads.push(...run(6));
  rig.addMob("Late");
  reads.push(...run(27));
  expect(mobs.map((mob) => reads.filter((read) => read === mob).length)).toEqual(mobs.map(() => 2));
});

test("a far mob's clock counts every step, whatever their lengths", () => {
  const { mobs, run, timeOf } = farMobs(8);
  const before = mobs.map(timeOf);
  run(7);
  run(5, 0.1);
  run(3, 0.001);
  mobs.forEach((mob, index) =>
    expect(timeOf(mob) - before[index]).toBeCloseTo(7 * STEP + 0.503, 9),
  );
});

test("a pause between two of its turns costs a far mob exactly that time", () => {
  const { mobs, run, timeOf } = farMobs(20);
  const before = mobs.map(timeOf);
  run(3);
  for (const mob of mobs) mob.setPaused(true);
  run(5);
  for (const mob of mobs) mob.setPaused(false);
  run(22);
  mobs.forEach((mob, index) => expect(timeOf(mob) - before[index]).toBeCloseTo(25 * STEP, 9));
});

test.each([
  ["hurt", (mob) => mob.hurt(1)],
  ["pushed", (mob) => mob.push({ x: 1, y: 0, z: 0 })],
  ["teleported", (mob) => mob.teleport({ x: 5, y: 0, z: 0 })],
])("far mobs that are %s are due on the next step", (_, disturb) => {
  const { mobs, run } = farMobs(6);
  mobs.forEach(disturb);
  expect(run(1).map(({ name }) => name)).toEqual(mobs.map(({ name }) => name));
});

test("a far mob thinks once a second, and on the very tick of a deadline that it waits for", () => {
  const {
    mobs: [mob],
    run,
  } = farMobs(1);
  const thoughts = [];
  const deadline = mob.now + 4.42;
  mob.thinker.decide = () => thoughts.push([mob.now, mob.clock.reached(deadline)]);
  run(6 * 60);
  const [reachedAt] = thoughts.find(([, isReached]) => isReached);
  expect(reachedAt - deadline).toBeCloseTo(0.03, 6);
  expect(thoughts.length).toBeLessThanOrEqual(10);
});

test("a far mob thinks on every tick while its target is about to be in reach", () => {
  const {
    mobs: [mob, other],
    run,
  } = farMobs(2);
  let thoughts = 0;
  mob.thinker.decide = () => thoughts++;
  mob.setTarget(other);
  const rates = [30, 3, 30].map((x) => {
    other.position.x = x;
    run(120);
    thoughts = 0;
    run(180);
    return thoughts / 3;
  });
  expect(rates).toEqual([1, 20, 1]);
});

test.each([
  [false, 10],
  [true, 20],
])("a user's goal with everyTick %s gets its %i ticks a second in a far mob", (everyTick, rate) => {
  const { rig, run } = farMobs(1);
  rig.goal(1, "Own", { everyTick });
  run(90);
  rig.calls.length = 0;
  run(180);
  expect(rig.calls).toHaveLength(3 * rate);
});

test("a far mob that leaves for another world no longer waits to think in the old one", () => {
  const { rig, run } = farMobs(60);
  rig.sim.budget = { ...rig.sim.budget, thinksPerStep: 1 };
  for (const { detail } of rig.sim.agents) detail.thinkAt = 0;
  run(20);
  const waiting = rig.sim.agents.filter(({ detail }) => detail.thinkDue);
  expect(waiting.length).toBeGreaterThan(10);
  const { sim } = new Rig();
  for (const mob of waiting) {
    rig.sim.remove(mob);
    mob.changeSimulation(sim);
    sim.add(mob);
  }
  const plans = () => waiting.map(({ detail }) => detail.thinkAt);
  const before = plans();
  run(60);
  expect(plans()).toEqual(before);
});
