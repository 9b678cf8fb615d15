import { expect, test } from "vitest";
import { GrazeGoal } from "../../demo_project/mobs/graze_goal";
import { Rig } from "../support/rig";

function grazer() {
  const rig = new Rig();
  const goal = new GrazeGoal(rig.mob, { mouthfuls: 3, fullFor: 4 });
  rig.mob.goalSelector.addGoal(1, goal, "Graze");
  rig.mob.hurt(10);
  return { rig, goal };
}

test("the demo's own goal waits for hunger, eats its mouthfuls and heals", () => {
  const { rig } = grazer();
  rig.tick(20);
  expect(rig.mob.explain()).toContain("Graze: it is not hungry");
  rig.tick(130);
  expect(rig.mob.health.current).toBe(13);
  expect(rig.signals.at(-1)).toEqual(["behavior_stopped", "Graze", "succeeded"]);
  expect(rig.problems).toEqual([]);
});

test("saved in mid-meal, it finishes in another mob as it does in the first", () => {
  const [first, second] = [grazer(), grazer()];
  for (let i = 0; i < 200 && first.goal.state.eaten === 0; i++) first.rig.tick();
  second.rig.mob.loadState(first.rig.mob.saveState());
  expect([second.goal.state.eaten, second.rig.mob.activity()]).toEqual([1, ["Graze"]]);
  for (const { rig } of [first, second]) rig.tick(50);
  expect(second.rig.mob.health.current).toBe(13);
  expect(second.rig.mob.saveState()).toBe(first.rig.mob.saveState());
});
