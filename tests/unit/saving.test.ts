import { expect, test } from "vitest";
import { Rig } from "../support/rig";

/** A save, and the mob after it has moved on from it. */
function afterSaving() {
  const rig = new Rig();
  const goal = rig.goal(1, "A", { state: { count: 1 } });
  rig.pass();
  const save = rig.mob.saveState();
  goal.state.count = 2;
  rig.mob.hurt(3);
  rig.pass();
  return { rig, goal, save };
}

const edited = (edit) => (save) => {
  const json = JSON.parse(save);
  edit(json);
  return JSON.stringify(json);
};
const withVariable = (value) => edited((json) => (json.parts.blackboard.values.x = value));

test.each([
  ["empty", () => "", "not JSON, or was cut short"],
  ["cut short", (save) => save.slice(0, -1), "not JSON, or was cut short"],
  ["not text", () => undefined, "pass the text that save_state() returned"],
  ["foreign", () => '{"level": 3}', "not a Mobmind mob save"],
  ["JSON's null", () => "null", "not a Mobmind mob save"],
  ["newer", edited((json) => json.version++), "update the addon"],
  ["huge", (save) => save + " ".repeat(4_000_000), "it is over 4000000 characters"],
  ["without a pose", edited((json) => delete json.pose), "it is damaged"],
  ["off the map", edited((json) => (json.pose.position.x = "far")), "it is damaged"],
  [
    "wrong in a part",
    edited((json) => (json.parts.random.draws = "many")),
    "its random is damaged",
  ],
  [
    "far ahead of its ticks",
    edited((json) => (json.parts.clock.elapsed = 1e12)),
    "its clock is damaged",
  ],
  ["of an unknown kind", withVariable({ $: "colour", is: "red" }), "unknown kind"],
  ["a word for a number", withVariable({ $: "number", is: "many" }), "unknown kind"],
  ["too deep", withVariable(JSON.parse("[".repeat(99) + "]".repeat(99))), "nests over"],
])("a save that is %s is refused and changes nothing", (_, damage, message) => {
  const { rig, save } = afterSaving();
  const before = rig.mob.saveState();
  expect(rig.mob.loadState(damage(save))).toBe(false);
  expect(rig.problems).toEqual([expect.stringContaining(message)]);
  expect(rig.mob.saveState()).toBe(before);
  expect(rig.pass()).toEqual(["A tick"]);
});

test.each([
  ["as written", (save) => save],
  [
    "after an editor on Windows",
    (save) => `\uFEFF${JSON.stringify(JSON.parse(save), null, 2).replaceAll("\n", "\r\n")}`,
  ],
])("a save %s restores the state without calling start", (_, rewrite) => {
  const { rig, goal, save } = afterSaving();
  expect(rig.mob.loadState(rewrite(save))).toBe(true);
  expect([goal.state.count, rig.mob.health.current]).toEqual([1, 20]);
  expect(rig.mob.saveState()).toBe(save);
  expect(rig.pass()).toEqual(["A stop replaced", "A tick"]);
});

test("values that JSON cannot say come back as they were", () => {
  const rig = new Rig();
  const value = [NaN, Infinity, -Infinity, { $: "entity", is: "Player" }];
  const entities = [rig.mob, rig.entity("Player")];
  rig.mob.blackboard.set("x", { value, entities });
  rig.mob.loadState(rig.mob.saveState());
  const loaded = rig.mob.blackboard.get("x");
  expect(loaded.value).toEqual(value);
  expect(loaded.entities.map((entity) => entities.indexOf(entity))).toEqual([0, 1]);
});

test("whatever nests shallowly enough to be saved can be loaded", () => {
  const { mob } = new Rig();
  let saves = 0;
  for (let value = 0; saves < 99; value = [value], saves++) {
    mob.blackboard.set("x", value);
    const save = mob.saveState();
    if (save === "") break;
    expect(mob.loadState(save)).toBe(true);
  }
  expect(saves).toBe(31);
});

test("a node or goal that is gone is named in a warning, and the rest loads", () => {
  const { rig } = afterSaving();
  rig.mob.blackboard.set("foe", rig.entity("Wolf"));
  const other = new Rig();
  expect(other.mob.loadState(rig.mob.saveState())).toBe(true);
  expect([other.mob.health.current, other.mob.blackboard.get("foe")]).toEqual([17, null]);
  expect(other.problems).toEqual([
    "Cow: the save was loaded without the node Wolf, the state of GoalSelector/A.",
  ]);
});

test.each([
  ["a Map", () => new Map(), "state.count is not plain data"],
  ["a function", () => () => 1, "state.count is not plain data"],
  ["itself", (state) => state, "contains itself"],
])("state that holds %s is not saved, and the message says where", (_, make, message) => {
  const { rig, goal } = afterSaving();
  goal.state.count = make(goal.state);
  expect(rig.mob.saveState()).toBe("");
  expect(rig.problems).toEqual([expect.stringContaining(message)]);
});

test("a load from inside a hook is refused", () => {
  const { rig, goal, save } = afterSaving();
  goal.on.tick = () => rig.mob.loadState(save);
  expect(rig.pass()).toEqual(["A tick"]);
  expect(rig.problems).toEqual([expect.stringContaining("inside a behaviour's hook")]);
});
