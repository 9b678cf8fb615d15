// QuickJS frees only what is in no cycle. The engine's memory scenarios count bytes; this finds the cycle.
import { expect, test } from "vitest";
import { AIController, define, Entity } from "../../src/core";
import { Blackboard } from "../../src/core/runtime/blackboard";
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

/** A record cannot say `this`, and the blackboard's one callback is its mob's. */
const mayCloseOverItself = (object) =>
  object.constructor !== Object && !(object instanceof Blackboard);

/** The field names round a cycle, or up to a closure, which may hide one. */
function findKnot(objects) {
  const done = new Set();
  const open = [];
  const visit = (object, path) => {
    if (open.includes(object)) return path;
    if (done.has(object) || !objects.has(object)) return null;
    open.push(object);
    for (const [key, value] of fieldsOf(object)) {
      const isClosure =
        typeof value === "function" && !value.prototype && mayCloseOverItself(object);
      const knot = isClosure ? `${path}.${key}()` : visit(value, `${path}.${key}`);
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
    sim.teardown.drop(mob);
  }
  sandbox.run(11);
  expect(findKnot(objects)).toBeNull();
  expect(sandbox.problems.filter((problem) => /threw/.test(problem))).toEqual([]);
  sandbox.close();
});

test("a replaced brain takes nothing with it that is shared or still in use", () => {
  const rig = new Rig();
  const squad = { members: [rig.mob], plan: () => "flank" };
  const goal = rig.goal(1, "A");
  class Nosy extends AIController {
    squad = squad;
    others = [goal, this.mob.moveControl, this.mob.thinker];
  }
  rig.configure(rig.mob, { brain: define(Nosy) });
  const { brain } = rig.mob.thinker;
  rig.pass();
  rig.configure(rig.mob, { brain: null });
  expect(rig.pass()).toEqual(["A tick"]);
  expect([brain.squad, squad.members, squad.plan()]).toEqual([null, [rig.mob], "flank"]);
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
