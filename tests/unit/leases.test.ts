import { describe, expect, test } from "vitest";
import { vec3 } from "../../src/core";
import { Rig } from "../support/rig";

const [NORTH, EAST] = [vec3(0, 0, -9), vec3(9, 0, 0)];

/** The rig's mob gives the follower a target, an order and a gaze for as long as its goal runs. */
function commanded(hook = "start") {
  const rig = new Rig();
  const follower = rig.addMob("Follower");
  const wolf = rig.entity("Wolf");
  const command = () => {
    follower.setTarget(wolf);
    follower.moveControl.follow(wolf);
    follower.lookControl.watch(wolf);
  };
  const goal = rig.goal(1, "Lead", { on: { [hook]: command } });
  const grip = () => [
    follower.target,
    follower.orders.current !== null,
    follower.lookControl.isLooking,
  ];
  return { rig, follower, wolf, goal, grip };
}

describe("what a behaviour asks of another mob", () => {
  test.each([
    ["stops", ({ goal }) => (goal.usable = false)],
    ["dies", ({ rig }) => rig.mob.hurt(99)],
    ["leaves", ({ rig }) => rig.sim.remove(rig.mob)],
  ])("ends when the leader %s", (_, end) => {
    const scene = commanded();
    scene.rig.pass();
    expect(scene.grip()).toEqual([scene.wolf, true, true]);
    end(scene);
    scene.rig.pass();
    expect(scene.grip()).toEqual([null, false, false]);
    expect(scene.rig.signals).toContainEqual(["move_finished", "cancelled"]);
  });

  test("ends if it was asked by one that then never started", () => {
    const { rig, goal, grip } = commanded("canUse");
    goal.usable = false;
    rig.pass();
    goal.on = {};
    rig.pass();
    expect(grip()).toEqual([null, false, false]);
  });

  test("outranks the follower's own choice, which then takes effect again, but not the game's", () => {
    const { rig, follower, wolf, goal } = commanded();
    const [own, games] = [rig.entity("Own"), rig.entity("Game's")];
    const hunt = new (rig.spy("").constructor)(follower, [], "Hunt", {
      on: { tick: () => follower.setTarget(own) },
    });
    follower.goalSelector.addGoal(1, hunt);
    rig.pass();
    rig.pass();
    expect(follower.target).toBe(wolf);
    follower.setTarget(games);
    expect(follower.target).toBe(games);
    games.dead = true;
    goal.usable = false;
    rig.pass();
    expect(follower.target).toBe(own);
  });

  test("comes back with a save, and still ends with its owner", () => {
    const { rig, follower, wolf, goal, grip } = commanded();
    rig.pass();
    expect(follower.loadState(follower.saveState())).toBe(true);
    expect(grip()).toEqual([wolf, true, true]);
    goal.usable = false;
    rig.pass();
    expect([grip(), rig.problems]).toEqual([[null, false, false], []]);
  });
});

test("an order takes effect again once a later one has ended, after a load too", () => {
  const rig = new Rig();
  const { mob } = rig;
  rig.goal(1, "First", { on: { start: () => mob.moveTo(NORTH) } });
  const second = rig.goal(2, "Second", { on: { start: () => mob.moveTo(EAST) } });
  rig.pass();
  mob.loadState(mob.saveState());
  expect(mob.orders.current.state.destination).toEqual(EAST);
  second.usable = false;
  rig.pass();
  expect(mob.orders.current.state.destination).toEqual(NORTH);
});

test("every victim that a behaviour has seized is let go when it stops", () => {
  const rig = new Rig();
  const victims = [rig.entity("A"), rig.entity("B")];
  const goal = rig.goal(1, "Grab", {
    on: { start: () => victims.forEach((one) => rig.mob.restraint.seize(one)) },
  });
  rig.pass();
  rig.mob.loadState(rig.mob.saveState());
  expect(victims.map(({ heldBy }) => heldBy)).toEqual([rig.mob, rig.mob]);
  goal.usable = false;
  rig.pass();
  expect(victims.map(({ heldBy }) => heldBy)).toEqual([null, null]);
});

test("an order that is kept up takes over from a later one that has ended", () => {
  const rig = new Rig();
  const { mob } = rig;
  rig.goal(1, "Kept", { on: { tick: () => mob.moveTo(NORTH) } });
  rig.pass();
  rig.goal(2, "Once", { on: { start: () => mob.moveTo(EAST) } });
  rig.pass();
  rig.pass();
  expect(mob.orders.current.state.destination).toEqual(EAST);
  mob.orders.finish(mob.orders.current, "arrived");
  rig.pass();
  expect(mob.orders.current.state.destination).toEqual(NORTH);
});

test("a leader that is loaded alone keeps its followers", () => {
  const { rig, wolf, goal, grip } = commanded();
  rig.pass();
  rig.mob.loadState(rig.mob.saveState());
  expect(grip()).toEqual([wolf, true, true]);
  goal.usable = false;
  rig.pass();
  expect(grip()).toEqual([null, false, false]);
});
