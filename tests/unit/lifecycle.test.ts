import { expect, test } from "vitest";
import { Channel, GoalSelector, Status } from "../../src/core";
import { Rig } from "../support/rig";

test.each([
  [Status.Success, "succeeded"],
  [Status.Failure, "failed"],
])("status %i stops it as %s", (status, reason) => {
  const rig = new Rig();
  rig.goal(1, "A", { status });
  expect(rig.pass()).toEqual(["A start", "A tick", `A stop ${reason}`]);
  expect(rig.signals).toEqual([
    ["behavior_started", "A"],
    ["behavior_stopped", "A", reason],
  ]);
});

test("a repeated start or stop, and a tick outside the pair, reach no hook", () => {
  const rig = new Rig();
  const { life } = rig.spy("A");
  expect(life.tick()).toBe(Status.Failure);
  life.stop("interrupted");
  life.start("");
  life.start("");
  life.tick();
  life.stop("interrupted");
  life.stop("died");
  life.tick();
  expect(rig.calls).toEqual(["A start", "A tick", "A stop interrupted"]);
});

test.each([
  ["died", (rig) => rig.mob.hurt(1000)],
  ["suspended", (rig) => rig.mob.suspend()],
  ["removed", (rig) => rig.sim.remove(rig.mob)],
])("a mob that is %s stops its behaviours once and starts no more", (reason, end) => {
  const rig = new Rig();
  rig.goal(1, "A");
  rig.pass();
  end(rig);
  expect(rig.tick(6)).toEqual([`A stop ${reason}`]);
});

test("removing the mob from inside a hook waits until the tick is over", () => {
  const rig = new Rig();
  rig.goal(1, "A", { on: { start: () => rig.sim.remove(rig.mob) } });
  expect(rig.tick(4)).toEqual(["A start", "A tick", "A stop removed"]);
});

test("a nested decider claims its leaves' channels, and they stop before its successor starts", () => {
  const rig = new Rig();
  const inner = new GoalSelector(rig.mob);
  rig.goal(1, "Leaf", { flags: Channel.Move }, inner);
  rig.mob.goalSelector.addGoal(5, inner, "Inner");
  expect(rig.pass()).toEqual(["Leaf start", "Leaf tick"]);
  rig.goal(1, "Urgent", { flags: Channel.Move });
  expect(rig.pass()).toEqual(["Leaf stop interrupted", "Urgent start", "Urgent tick"]);
});

test.each([
  ["canUse", []],
  ["start", ["A start", "A stop error"]],
  ["tick", ["A start", "A tick", "A stop error"]],
  ["canContinueToUse", ["A start", "A tick", "A stop error"]],
  ["requiresUpdateEveryTick", ["A start", "A tick", "A stop error"]],
  ["isInterruptible", ["A start", "A tick", "A stop error"]],
  ["stop", ["A start", "A tick", "A tick", "A stop succeeded"]],
])("a throw in %s is reported once and fails only that behaviour", (hook, expected) => {
  const rig = new Rig();
  const broken = rig.goal(2, "A", { throwsIn: hook, flags: Channel.Move });
  rig.goal(3, "Bystander");
  const calls = rig.pass();
  // The rival makes the selector ask isInterruptible, and Success brings on the stop.
  rig.goal(1, "Rival", { flags: Channel.Move, usable: false });
  broken.status = Status.Success;
  calls.push(...rig.tick(4));
  expect(calls.filter((call) => call.startsWith("A "))).toEqual(expected);

  const later = rig.tick(400);
  expect(later.filter((call) => call.startsWith("Bystander"))).toEqual(
    Array(200).fill("Bystander tick"),
  );
  expect(rig.problems).toEqual([
    expect.stringContaining(`Cow > GoalSelector > A: ${hook} threw "boom"`),
  ]);
});

test("a behaviour that threw sits out five seconds and is then tried again", () => {
  const rig = new Rig();
  const goal = rig.goal(1, "A", { throwsIn: "start" });
  rig.pass();
  goal.throwsIn = "";
  expect(rig.tick(98)).toEqual([]);
  expect(rig.mob.explain()).toContain("A: its script threw an error");
  expect(rig.pass()).toEqual(["A start", "A tick"]);
});

test("a goal's tick may return nothing", () => {
  const rig = new Rig();
  rig.goal(1, "A", { status: undefined });
  expect(rig.tick(4)).toEqual(["A start", "A tick", "A tick"]);
  expect(rig.problems).toEqual([]);
});

test.each([undefined, 0, true, "running"])(
  "any other tick that returns %s is an error",
  (status) => {
    const rig = new Rig();
    rig.goal(1, "A", { status, defaultStatus: null });
    expect(rig.pass()).toEqual(["A start", "A tick", "A stop error"]);
    expect(rig.problems).toEqual([expect.stringMatching(/A: tick returned no status\. Return/)]);
  },
);
