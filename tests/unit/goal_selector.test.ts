import { describe, expect, test } from "vitest";
import { GoalFlag, Status, vec3 } from "../../src/core";
import { Rig } from "../support/rig";

const { Move, Look, Jump, Target } = GoalFlag;

describe("schedule", () => {
  test("between full passes only running every-tick goals tick", () => {
    const rig = new Rig();
    const slow = rig.goal(1, "Slow");
    rig.goal(2, "Fast", { everyTick: true });
    expect(rig.tick()).toEqual(["Slow start", "Fast start", "Slow tick", "Fast tick"]);
    slow.usable = false;
    rig.goal(3, "Late", { everyTick: true });
    expect(rig.tick()).toEqual(["Fast tick"]);
    expect(rig.tick()).toEqual([
      "Slow stop cannot_continue",
      "Late start",
      "Fast tick",
      "Late tick",
    ]);
  });

  test("targets run first, whatever their priority", () => {
    const rig = new Rig();
    rig.goal(0, "Goal");
    rig.goal(9, "Aim", { flags: Target }, rig.mob.targetSelector);
    expect(rig.pass()).toEqual(["Aim start", "Aim tick", "Goal start", "Goal tick"]);
  });

  test("canContinueToUse, not canUse, keeps a goal running", () => {
    const rig = new Rig();
    const goal = rig.goal(1, "A", { continues: true });
    rig.pass();
    goal.usable = false;
    expect(rig.pass()).toEqual(["A tick"]);
  });
});

describe("flags", () => {
  test("the smaller priority wins, and a tie goes by order", () => {
    const rig = new Rig();
    rig.goal(2, "Low", { flags: Move });
    for (const name of ["First", "Second"]) rig.goal(1, name, { flags: Move });
    expect(rig.pass()).toEqual(["First start", "First tick"]);
    expect(rig.mob.explain()).toContain("Low: Move is held by First (1)");
  });

  test("an equal priority does not take a held flag, and is not even asked", () => {
    const rig = new Rig();
    const first = rig.goal(1, "First", { flags: Move, usable: false });
    rig.goal(1, "Second", { flags: Move });
    rig.pass();
    Object.assign(first, { usable: true, on: { canUse: () => rig.calls.push("First asked") } });
    expect(rig.pass()).toEqual(["Second tick"]);
  });

  test("every holder stops before the winner starts", () => {
    const rig = new Rig();
    rig.goal(5, "Walk", { flags: Move });
    rig.goal(6, "Gaze", { flags: Look });
    rig.pass();
    rig.goal(1, "Fight", { flags: Move | Look });
    expect(rig.pass()).toEqual([
      "Walk stop interrupted",
      "Gaze stop interrupted",
      "Fight start",
      "Fight tick",
    ]);
  });

  test("an uninterruptible goal keeps its flag, and nothing stops in vain", () => {
    const rig = new Rig();
    const leap = rig.goal(5, "Leap", { flags: Move, interruptible: false });
    rig.goal(6, "Gaze", { flags: Look });
    rig.pass();
    rig.goal(0, "Fight", { flags: Move | Look });
    leap.status = Status.Success;
    expect(rig.pass()).toEqual(["Leap tick", "Leap stop succeeded", "Gaze tick"]);
    expect(rig.pass()).toEqual(["Gaze stop interrupted", "Fight start", "Fight tick"]);
  });

  test("losing one flag stops the whole goal and frees the others in the same pass", () => {
    const rig = new Rig();
    rig.goal(3, "Fight", { flags: Move | Look });
    rig.goal(6, "Gaze", { flags: Look });
    rig.pass();
    rig.goal(1, "Panic", { flags: Move });
    expect(rig.pass()).toEqual([
      "Fight stop interrupted",
      "Panic start",
      "Gaze start",
      "Panic tick",
      "Gaze tick",
    ]);
  });

  test("a goal with no flags conflicts with nothing", () => {
    const rig = new Rig();
    rig.goal(9, "Hum");
    rig.pass();
    rig.goal(0, "All", { flags: Move | Look | Jump });
    expect(rig.pass()).toEqual(["All start", "All tick", "Hum tick"]);
  });

  test("a disabled flag stops even an uninterruptible goal, until it is enabled", () => {
    const rig = new Rig();
    rig.goal(1, "Leap", { flags: Move | Jump, interruptible: false });
    rig.pass();
    rig.mob.goalSelector.disableFlags(Jump);
    expect(rig.tick(6)).toEqual(["Leap stop disabled"]);
    expect(rig.mob.explain()).toContain("Leap: Jump is disabled");
    rig.mob.goalSelector.enableFlags(Jump);
    expect(rig.pass()).toEqual(["Leap start", "Leap tick"]);
  });

  test("flags that canUse adds are contested too", () => {
    const rig = new Rig();
    rig.goal(1, "Walk", { flags: Move });
    const sly = rig.goal(2, "Sly", { on: { canUse: () => sly.setFlags(Move) } });
    expect(rig.pass()).toEqual(["Walk start", "Walk tick"]);
  });
});

describe("requests", () => {
  test("a target lasts as long as the activation that chose it", () => {
    const rig = new Rig();
    const prey = rig.entity("Prey");
    const hunt = rig.goal(1, "Hunt", { on: { start: () => rig.mob.setTarget(prey) } });
    const other = rig.goal(2, "Other");
    rig.pass();
    other.usable = false;
    rig.pass();
    expect(rig.mob.target).toBe(prey);
    hunt.usable = false;
    rig.pass();
    expect(rig.mob.target).toBeNull();
  });

  test("a stop does not withdraw the request that replaced its own", () => {
    const rig = new Rig();
    const [near, far] = [rig.entity("Near"), rig.entity("Far")];
    const old = rig.goal(1, "Old", { on: { start: () => rig.mob.setTarget(near) } });
    rig.goal(2, "New", { on: { start: () => rig.mob.setTarget(far) } });
    rig.pass();
    old.usable = false;
    expect(rig.pass()).toEqual(["Old stop cannot_continue", "New tick"]);
    expect(rig.mob.target).toBe(far);
  });

  test("the game's move order keeps goals off Move until it is withdrawn", () => {
    const rig = new Rig();
    rig.goal(0, "Walk", { flags: Move });
    rig.pass();
    rig.mob.moveTo(vec3(5, 0, 0));
    expect(rig.pass()).toEqual(["Walk stop disabled"]);
    rig.mob.stopMoving();
    expect(rig.pass()).toEqual(["Walk start", "Walk tick"]);
  });
});

describe("adding and removing", () => {
  test("a goal that is removed mid-pass is not started", () => {
    const rig = new Rig();
    const doomed = rig.goal(2, "Doomed");
    rig.goal(1, "A", { on: { start: () => rig.mob.goalSelector.removeGoal(doomed) } });
    expect(rig.pass()).toEqual(["A start", "A tick"]);
  });

  test("a goal may remove itself, and stops after the tick", () => {
    const rig = new Rig();
    const once = rig.goal(1, "Once", { on: { tick: () => rig.mob.goalSelector.removeGoal(once) } });
    rig.goal(2, "B");
    expect(rig.tick(4)).toEqual([
      "Once start",
      "B start",
      "Once tick",
      "B tick",
      "Once stop replaced",
      "B tick",
    ]);
  });

  test("a hook may give a goal a new priority by removing and adding it", () => {
    const rig = new Rig();
    const selector = rig.mob.goalSelector;
    const moved = rig.goal(9, "Moved", { flags: Move });
    const promote = () => {
      selector.removeGoal(moved);
      selector.addGoal(1, moved, "Moved");
    };
    rig.goal(5, "Walk", { flags: Move, on: { start: promote } });
    expect(rig.pass()).toEqual(["Walk start", "Walk tick"]);
    expect(rig.pass()).toEqual(["Walk stop interrupted", "Moved start", "Moved tick"]);
    expect(rig.problems).toEqual([]);
  });

  test("a goal added twice, or with no priority, is reported and left out", () => {
    const rig = new Rig();
    rig.mob.goalSelector.addGoal(2, rig.goal(1, "A"));
    rig.goal(NaN, "B");
    expect(rig.pass()).toEqual(["A start", "A tick"]);
    expect(rig.problems).toEqual([
      expect.stringContaining("A: it was added twice"),
      expect.stringContaining("its priority is NaN"),
    ]);
  });
});
