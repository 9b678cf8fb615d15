// On Apple's systems quickjs-ng frees only what is in no cycle. The engine's memory scenarios count bytes; this finds the cycle.
import { expect, test } from "vitest";
import { AIController, define, Entity } from "../../src/core";
import { Sandbox } from "../../src/sandbox";
import { MOB_PRESETS } from "../support/life";
import { Rig } from "../support/rig";

const isObject = (value) => typeof value === "object" && value !== null;

function fieldsOf(object) {
  if (ArrayBuffer.isView(object)) return [];
  return object instanceof Map || object instanceof Set
    ? [...object.entries()]
    : Object.entries(object);
}

/** All that can be reached from `top`, short of what is `shared`. */
function reach(top, isShared) {
  const found = new Set([top]);
  for (const object of found)
    for (const [, value] of fieldsOf(object))
      if (isObject(value) && !Object.isFrozen(value) && !isShared(value)) found.add(value);
  return found;
}

/** The field names round a cycle. The linter keeps out the closures that would hide one. */
function findKnot(objects) {
  const done = new Set();
  const open = [];
  const visit = (object, path) => {
    if (open.includes(object)) return path;
    if (done.has(object) || !objects.has(object)) return null;
    open.push(object);
    for (const [key, value] of fieldsOf(object)) {
      const knot = visit(value, `${path}.${key}`);
      if (knot !== null) return knot;
    }
    done.add(open.pop());
    return null;
  };
  for (const object of objects) {
    const knot = visit(object, object.constructor?.name);
    if (knot !== null) return knot;
  }
  return null;
}

test("a dropped mob of any preset, and every brain that it had, is left in no cycle", async () => {
  const sandbox = await Sandbox.open("demo_project/scenes/zombie.tscn", { seed: 1 });
  const mobs = MOB_PRESETS.map((preset, index) => {
    const place = { x: (index % 5) - 2, y: 0, z: Math.floor(index / 5) };
    return sandbox.mob(sandbox.spawn(`res://addons/mobmind/presets/${preset}.tscn`, place));
  });
  const { sim } = mobs[0];
  mobs.forEach((mob, index) => mob.hurt(1, mobs[(index + 1) % mobs.length]));
  sandbox.run(2);
  const isShared = (value) =>
    value === sim ||
    Object.values(sim).includes(value) ||
    (value instanceof Entity && !mobs.includes(value));
  const objects = reach(mobs, isShared);
  expect(findKnot(objects)).not.toBeNull();

  for (const mob of mobs.filter((_, index) => index % 2 === 0))
    mob.configure({ ...mob.params, brain: null, mind: null, moveControl: null });
  sandbox.run(0.1);
  for (const mob of mobs) {
    sandbox.free(mob.name);
    sim.disposal.drop(mob);
  }
  sandbox.run(11);
  expect(findKnot(objects)).toBeNull();
  expect(sandbox.problems.filter((problem) => /threw/.test(problem))).toEqual([]);
  sandbox.close();
});

test("a replaced brain is disposed of once, and keeps its own fields", () => {
  const rig = new Rig();
  const squad = { members: [rig.mob], plan: () => "flank" };
  const goal = rig.goal(1, "A");
  class Nosy extends AIController {
    squad = squad;
    others = [goal, this.mob.moveControl, this.mob.thinker];
    dispose() {
      rig.calls.push("disposed");
    }
  }
  rig.configure(rig.mob, { brain: define(Nosy) });
  const { brain } = rig.mob.thinker;
  rig.pass();
  rig.configure(rig.mob, { brain: null });
  expect(rig.pass()).toEqual(["disposed", "A tick"]);
  expect([brain.squad, squad.members, squad.plan()]).toEqual([squad, [rig.mob], "flank"]);
  expect(rig.problems).toEqual([]);
});

test("a goal that was made for another mob is turned away", () => {
  const rig = new Rig();
  rig.addMob("Other").goalSelector.addGoal(1, rig.spy("A"));
  expect(rig.pass()).toEqual([]);
  expect(rig.problems).toEqual([
    expect.stringContaining("made for another mob, or before reset()"),
  ]);
});

test("freed mobs share nothing, and are safe to read and call", () => {
  const rig = new Rig();
  const [a, b] = ["A", "B"].map((name) => rig.addMob(name));
  for (const mob of [a, b]) {
    rig.sim.remove(mob);
    rig.sim.disposal.drop(mob);
  }
  rig.pass();
  a.blackboard.set("loot", 3);
  a.mood.setAnger(9);
  a.hurt(1);
  a.moveTo({ x: 1, y: 0, z: 0 });
  expect([a.blackboard.get("loot"), b.blackboard.get("loot"), b.mood.anger]).toEqual([
    3,
    undefined,
    0,
  ]);
  expect([a.health.current, a.activity(), a.target, rig.problems]).toEqual([0, [], null, []]);
});
