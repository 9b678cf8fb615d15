import { expect, test } from "vitest";
import { Rig } from "../support/rig";

function reserved() {
  const rig = new Rig();
  const thing = rig.entity("Ammo");
  const rival = rig.addMob("Rival");
  const goal = rig.goal(1, "Fetch", {
    on: { start: () => rig.mob.claim.take(thing.position, thing) },
  });
  rig.pass();
  return { rig, thing, rival, goal };
}

test("a thing is taken for all but the mob that reserved it, until its behaviour stops", () => {
  const { rig, thing, rival, goal } = reserved();
  expect([rival.claim.isTaken(thing), rig.mob.claim.isTaken(thing)]).toEqual([true, false]);
  goal.usable = false;
  rig.pass();
  expect([rival.claim.isTaken(thing), rig.sim.claimants.length]).toEqual([false, 0]);
});

test("a reservation comes back with a save", () => {
  const { rig, thing, rival, goal } = reserved();
  const save = rig.mob.saveState();
  goal.usable = false;
  rig.pass();
  rig.mob.loadState(save);
  expect(rival.claim.isTaken(thing)).toBe(true);
});

test("a mob that leaves gives up what it reserved", () => {
  const { rig, thing, rival } = reserved();
  rig.sim.remove(rig.mob);
  expect([rival.claim.isTaken(thing), rig.sim.claimants.length]).toEqual([false, 0]);
});
