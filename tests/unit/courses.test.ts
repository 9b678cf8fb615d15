import { expect, test } from "vitest";
import { Component } from "../../src/core/kernel/component";
import { openWith, seeingBeyond } from "../support/crowd";
import { flatten } from "../support/flatten";
import { Level } from "../support/level";
import { NOBODY_NEAR } from "../support/life";
import { at } from "../support/stage";

const STRIDE = 0.25;
const STEP = 1 / 60;

/** A mob that has just set a course along x. */
async function onCourse(settings) {
  const level = new Level().floor(120, 60).mob("Mob", "blank", [-55, 0, 0]);
  const sandbox = await openWith(level.mob("Other", "blank", [0, 0, 25]), settings);
  const mob = sandbox.mob("Mob");
  const { course } = mob.detail;
  mob.moveTo(at(50, 0, 0));
  expect(sandbox.runUntil(() => course.strides > 0, 3)).toBe(true);
  expect(sandbox.runUntil(() => course.strides === 0 && course.left > course.span, 3)).toBe(true);
  return { sandbox, mob, course };
}

function withStep(mob, step) {
  mob.use(
    class extends Component {
      static key = "own";
      step(seconds) {
        step(seconds);
      }
    },
  );
}

test("a component that is added on a course gets a step at each stride, and all of the time", async () => {
  const { sandbox, mob } = await onCourse();
  const steps = [];
  withStep(mob, (seconds) => steps.push(seconds));
  sandbox.run(12 * STRIDE + STEP);
  expect(steps).toEqual(Array(12).fill(expect.closeTo(STRIDE, 6)));
});

test.each([
  ["an order", (mob) => mob.moveTo(at(-55, 0, 25))],
  ["a stun", (mob) => mob.health.stun(3)],
])("%s from a component's step ends the course that was just set", async (_, upset) => {
  const { sandbox, mob, course } = await onCourse();
  let isDone = false;
  withStep(mob, () => {
    if (isDone || course.strides > 0) return;
    upset(mob);
    isDone = true;
  });
  expect(sandbox.runUntil(() => isDone, 2)).toBe(true);
  expect(sandbox.runUntil(() => mob.velocity.x < 2, STRIDE + 2 * STEP)).toBe(true);
});

test.each([0.3, 3, 6, 10])(
  "a near mob keeps its pace when time goes %d times as fast",
  async (scale) => {
    const { sandbox, mob } = await onCourse({ fullCount: 1 });
    const from = mob.position.x;
    for (let step = 0; step < 12; step++) sandbox.world.step(scale * STEP);
    expect(mob.position.x - from).toBeCloseTo(3 * 12 * scale * STEP, 0.8);
  },
);

test("a mob takes no course that leaves the navmesh", async () => {
  const { sandbox, mob, course } = await onCourse();
  const { follower } = mob.moveControl;
  Object.defineProperty(follower, "isOnPath", { get: () => false, set() {} });
  expect(mob.moveControl.canGoStraightTo(at(-40, 0, 0))).toBe(true);
  expect(mob.moveControl.canGoStraightTo(at(-70, 0, 0))).toBe(false);
  mob.moveControl.canGoStraightTo = () => false;
  sandbox.run(1);
  expect(sandbox.runUntil(() => course.left > 0, 2)).toBe(false);
});

test("those at the back of a far queue are alert to their target within a third of a second", async () => {
  const level = new Level().floor(60, 2.4).mob("Quarry", "blank", [10, 0, 0]);
  for (let n = 0; n < 30; n++) level.mob(`M${n}`, "blank", [(n >> 1) - 12, 0, (n % 2) - 0.5]);
  const sandbox = await openWith(level);
  const [quarry, ...mobs] = sandbox.mobs;
  for (const mob of mobs) {
    mob.setTarget(quarry);
    mob.moveControl.follow(quarry);
  }
  sandbox.run(10);
  const back = mobs
    .filter(({ moveControl, detail }) => moveControl.isQueuing && !detail.isAlert)
    .sort((a, b) => a.position.x - b.position.x)
    .slice(0, 6);
  expect(back).toHaveLength(6);
  quarry.teleport(at(back[0].position.x - 1, 0, 0));
  sandbox.run(1 / 3 + 2 * STEP);
  expect(back.map(({ detail }) => detail.isAlert)).toEqual(back.map(() => true));
});

test("a save from before courses leaves a mob on none", async () => {
  const { sandbox, course } = await onCourse();
  const text = JSON.stringify(JSON.parse(sandbox.saveWorld()), (key, value) =>
    key === "course" && value?.span !== undefined ? undefined : value,
  );
  expect(sandbox.runUntil(() => course.strides > 0, 1)).toBe(true);
  expect(sandbox.loadWorld(text)).toBe(true);
  expect([course.left, course.strides]).toEqual([0, 0]);
});

test.each([
  ["3D", String],
  ["2D", (level) => flatten(String(level))],
])("far mobs of three sizes keep their courses through a save, in %s", async (_, textOf) => {
  const level = new Level().floor(80).mob("Small", "blank", [-30, 0, 0]);
  level.mob("Bear", "bear", [-30, 0, 20]).mob("Wolf", "wolf", [-30, 0, 9]);
  const sandbox = await openWith(textOf(level));
  const { mobs } = sandbox;
  for (const mob of mobs) mob.moveTo(at(35, 0, mob.position.z));
  sandbox.run(2);
  expect(sandbox.runUntil(() => mobs[0].detail.course.left > 2 * STRIDE - STEP, 1)).toBe(true);
  const trace = () =>
    Array.from({ length: 60 }, () => {
      sandbox.step();
      return mobs.map(({ position, detail }) => [position.x, detail.course.left]);
    });
  const text = sandbox.saveWorld();
  const unbroken = trace();
  expect(sandbox.loadWorld(text)).toBe(true);
  expect(trace()).toEqual(unbroken);
});

test("a mob that walks into view on a course is shown smoothly from its next stride", async () => {
  const { sandbox, mob } = await onCourse();
  // With the margin round a view, it is seen just after its present stride has begun.
  const views = seeingBeyond(mob.position.x + 0.1 + 2.5 + mob.radius + mob.height / 2);
  sandbox.world.readViews = () => views;
  sandbox.step();
  expect(mob.detail.isSeen).toBe(false);
  expect(sandbox.runUntil(() => mob.detail.isSeen, STRIDE)).toBe(true);
});

test("a mob that loses detail on a course steers at the end of its stride", async () => {
  const { sandbox, mob, course } = await onCourse({ fullCount: 1 });
  const { simulation } = sandbox.world;
  simulation.budget = { ...simulation.budget, ...NOBODY_NEAR };
  expect(sandbox.runUntil(() => mob.detail.tier === 2, 2 * STEP)).toBe(true);
  expect(course.left).toBe(0);
});

test("a clip that a script plays ends a course", async () => {
  const sandbox = await openWith(new Level().floor(120).mob("Mob", "zombie", [-55, 0, 0]));
  const mob = sandbox.mob("Mob");
  const { course } = mob.detail;
  mob.moveTo(at(50, 0, 0));
  expect(sandbox.runUntil(() => course.left > course.span, 3)).toBe(true);
  expect(mob.animator.playByName("hit", 1)).toBe(true);
  expect(course.left).toBe(0);
});

test("a far crowd on a shared route loads from a save at any step, and goes on as it would have", async () => {
  const level = new Level().floor(160, 60).player([70, 0, 0]);
  for (let n = 0; n < 30; n++)
    level.mob(`M${n}`, "blank", [-70 + 3 * (n % 5), 0, 3 * Math.floor(n / 5)]);
  const sandbox = await openWith(level);
  for (const mob of sandbox.mobs) mob.moveControl.follow(sandbox.entity("Player"));
  sandbox.run(2);
  const placesAfter = (seconds) => (
    sandbox.run(seconds),
    sandbox.mobs.map(({ position }) => position.x)
  );
  for (let round = 0; round < 20; round++) {
    const text = sandbox.saveWorld();
    const unbroken = placesAfter(13 * STEP);
    expect(sandbox.loadWorld(text)).toBe(true);
    expect(placesAfter(13 * STEP)).toEqual(unbroken);
  }
  expect(sandbox.mobs.some(({ detail }) => detail.course.strides > 0)).toBe(true);
});
