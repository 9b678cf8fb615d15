import { expect, test } from "vitest";
import {
  AIController,
  Behavior,
  BehaviorTree,
  BlackboardVariable,
  Consideration,
  define,
  Parallel,
  RandomSequence,
  Sequence,
  Status,
  Task,
  task,
  TreeRoot,
  vec3,
  WaitAction,
  ZombieAi,
} from "../../src/core";
import { VolumePath } from "../../src/core/services/navigation/volume_path";
import { LoadContext, SaveContext } from "../../src/core/kernel/save_context";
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
  ["without a pose", edited((json) => delete json.pose), "it is damaged: pose is missing"],
  [
    "off the map",
    edited((json) => (json.pose.position.x = "far")),
    "pose.position.x must be a number",
  ],
  [
    "wrong in a part",
    edited((json) => (json.parts.random.draws = "many")),
    "parts.random.draws must be a number",
  ],
  [
    "far ahead of its ticks",
    edited((json) => (json.parts.clock.elapsed = 1e12)),
    "parts.clock has ticks and elapsed that disagree",
  ],
  ["of an unknown kind", withVariable({ $: "colour", is: "red" }), "unknown kind"],
  ["a word for a number", withVariable({ $: "number", is: "many" }), "unknown kind"],
  ["a world's", (save) => save.replace("mobmind-mob", "mobmind-world"), "pass it to load_world()"],
  ["of no version", edited((json) => delete json.version), "version must be 1"],
  ["too deep to parse", () => "[".repeat(1e6) + "]".repeat(1e6), "it nests over 80 deep"],
  ["too deep in a variable", withVariable(JSON.parse("[".repeat(40) + "]".repeat(40))), "over 32"],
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
  const { mob, problems } = new Rig();
  let saves = 0;
  for (let value = 0; saves < 99; value = [value], saves++) {
    mob.blackboard.set("x", value);
    const save = mob.saveState();
    if (problems.length > 0) break;
    expect(mob.loadState(save)).toBe(true);
  }
  expect(saves).toBe(32);
});

test("a selector with no goals is in a save only while it has flags disabled", () => {
  const { mob } = new Rig();
  const plain = mob.saveState();
  mob.targetSelector.disableFlags(1);
  const other = new Rig();
  other.mob.loadState(mob.saveState());
  mob.loadState(plain);
  expect(plain).not.toContain("TargetSelector");
  expect(mob.saveState()).toBe(plain);
  expect([other.mob.targetSelector.state, other.problems]).toEqual([{ disabledFlags: 1 }, []]);
});

test("a node or goal that is gone is named in a warning, and the rest loads", () => {
  const { rig } = afterSaving();
  rig.mob.blackboard.set("foe", rig.entity("Wolf"));
  const other = new Rig();
  expect(other.mob.loadState(rig.mob.saveState())).toBe(true);
  expect([other.mob.health.current, other.mob.blackboard.get("foe")]).toEqual([17, null]);
  expect(other.problems).toEqual([
    "Cow: the save was loaded without the node Wolf; the state of GoalSelector/A.",
  ]);
});

test.each([
  ["a Date", () => new Date(), "GoalSelector/A.state.extra, which is not plain data"],
  ["a function", () => [() => 1], "GoalSelector/A.state.extra.0, which is not plain data"],
  ["itself", (state) => state, "contains itself"],
])(
  "a field that holds %s is named at the save and at the load, and the rest is kept",
  (_, make, message) => {
    const { rig, goal } = afterSaving();
    goal.state.extra = make(goal.state);
    const save = rig.mob.saveState();
    goal.state.count = 5;
    expect([rig.mob.loadState(save), goal.state.count]).toEqual([true, 2]);
    expect(rig.problems).toEqual([
      expect.stringContaining(message),
      expect.stringContaining(message),
    ]);
  },
);

test("a state comes back as it was, whatever JSON makes of its values", () => {
  const { rig, goal } = afterSaving();
  const values = () => ({
    count: NaN,
    none: undefined,
    spot: vec3(NaN, -0, Infinity),
    list: [undefined, null, 10n ** 30n],
    seen: new Map([[rig.mob, new Set([1, "1"])]]),
  });
  Object.assign(goal.state, values());
  const save = rig.mob.saveState();
  Object.assign(goal.state, { count: 1, none: 1, spot: vec3(), list: [], seen: null, later: 1 });
  rig.mob.loadState(save);
  expect([goal.state, rig.problems]).toStrictEqual([values(), []]);
});

test("a state that is added to a ZombieAi may call its fields what it likes", () => {
  const fields = {
    next: "left",
    current: 3,
    order: 0.5,
    forced: "no",
    dueAt: [1],
    place: 2,
    chooseAt: "",
  };
  class Extra extends Behavior {
    state = Object.fromEntries(Object.keys(fields).map((key) => [key, null]));
  }
  class Custom extends ZombieAi {
    constructor(mob) {
      super(mob);
      this.addState("Extra", new Extra(this.mob));
    }
  }
  const [first, second] = [new Rig(), new Rig()];
  for (const { mob } of [first, second]) mob.thinker.setBrain(define(Custom));
  const stateOf = ({ mob }) => mob.thinker.brain.life.children.at(-1).behavior.state;
  Object.assign(stateOf(first), fields);
  second.mob.loadState(first.mob.saveState());
  expect([stateOf(second), second.problems]).toEqual([fields, []]);
});

test("a load from inside a hook is refused", () => {
  const { rig, goal, save } = afterSaving();
  goal.on.tick = () => rig.mob.loadState(save);
  expect(rig.pass()).toEqual(["A tick"]);
  expect(rig.problems).toEqual([expect.stringContaining("inside a behaviour's hook")]);
});

/** Runs for three ticks, and writes each into the blackboard's log. */
class Chore extends Task {
  state = { ticks: 0 };

  start() {
    this.state.ticks = 0;
  }

  tick() {
    const { blackboard } = this.mob;
    blackboard.set("log", (blackboard.get("log") ?? "") + this.life.name);
    return ++this.state.ticks === (this.life.name === "q" ? 1 : 3)
      ? Status.Success
      : Status.Running;
  }
}

function withTree(composite, names) {
  const rig = new Rig();
  const chores = [...names].map((name) => task(Chore, {}, [], name));
  rig.configure(rig.mob, { brain: define(BehaviorTree, { tree: task(composite, {}, chores) }) });
  return rig;
}

/** Saves one tree after some ticks, and runs another on from that. */
function resumed(composite, before, after, ticksBefore, ticksAfter) {
  const [saved, loaded] = [withTree(composite, before), withTree(composite, after)];
  saved.tick(ticksBefore);
  const past = saved.mob.blackboard.get("log");
  expect(loaded.mob.loadState(saved.mob.saveState())).toBe(true);
  loaded.tick(ticksAfter);
  const since = loaded.mob.blackboard.get("log").slice(past.length);
  return { past, since, problems: loaded.problems };
}

test.each([
  ["nothing was changed", "abc", "bcc", []],
  ["a task was added before it", "xabc", "bcc", []],
  ["the tasks were reordered", "cba", "baa", []],
  ["an earlier task was removed", "bc", "bcc", ["a"]],
  ["the running task was removed", "ac", "aa", ["b"]],
])("a sequence finds its place when %s", (_, after, since, lost) => {
  expect(resumed(Sequence, "abc", after, 4, 2)).toEqual({
    past: "aaabb",
    since,
    problems: lost.map(
      (id) => `Cow: the save was loaded without the state of brain/Sequence/${id}.`,
    ),
  });
});

test("a shuffled sequence that has gained a task finishes the one that was running", () => {
  const { past, since } = resumed(RandomSequence, "abc", "xcba", 2, 1);
  expect(since[0]).toBe(past[0]);
});

test("a parallel that was reordered repeats no task that had finished, and starts a new one", () => {
  expect(resumed(Parallel, "qa", "axq", 1, 2)).toEqual({ past: "qa", since: "axax", problems: [] });
});

test("a brain of another type is started properly, and named as lost", () => {
  const saved = withTree(Sequence, "a");
  saved.tick(2);
  const rig = new Rig();
  rig.configure(rig.mob, { brain: define(AIController, { actions: [define(WaitAction)] }) });
  rig.mob.loadState(saved.mob.saveState());
  expect(rig.mob.thinker.brain.life.running).toBe(false);
  rig.tick();
  expect(rig.mob.activity()).toEqual(["WaitAction"]);
  expect(rig.problems).toEqual([expect.stringContaining("the state of brain/Sequence;")]);
});

test("an action that was forced and is gone leaves the controller free to choose", () => {
  const [saved, loaded] = [new Rig(), new Rig()];
  for (const rig of [saved, loaded])
    rig.configure(rig.mob, { brain: define(AIController, { actions: [define(WaitAction)] }) });
  saved.mob.thinker.forceAction(define(WaitAction, { duration: 99 }, "Pose"));
  saved.tick(2);
  loaded.mob.loadState(saved.mob.saveState());
  loaded.tick(10);
  expect([saved.mob.activity(), loaded.mob.activity()]).toEqual([["Pose"], ["WaitAction"]]);
});

test("a variable that was declared or retyped since has its first value", () => {
  const saved = new Rig();
  saved.mob.blackboard.set("kept", 5);
  saved.mob.blackboard.set("retyped", 5);
  const variables = [
    { name: "kept", type: "number", value: "1" },
    { name: "retyped", type: "text", value: "two" },
    { name: "added", type: "number", value: "3" },
  ].map((params) => define(BlackboardVariable, params));
  const rig = new Rig();
  const tree = task(TreeRoot, { variables }, [task(Chore)]);
  rig.configure(rig.mob, { brain: define(BehaviorTree, { tree }) });
  rig.mob.loadState(saved.mob.saveState());
  expect(rig.mob.blackboard.state.values).toEqual({ kept: 5, retyped: "two", added: 3 });
});

test("a mob whose max_health was lowered since keeps its share of it", () => {
  const [saved, loaded] = [new Rig(), new Rig()];
  saved.mob.hurt(15);
  loaded.configure(loaded.mob, { maxHealth: 8 });
  loaded.mob.loadState(saved.mob.saveState());
  expect(loaded.mob.health.current).toBe(2);
});

test("the state of a user's consideration is saved", () => {
  class Patience extends Consideration {
    state = { asked: 0 };
    score = () => Number(++this.state.asked > 3);
  }
  const [saved, loaded] = [new Rig(), new Rig()];
  const actions = [define(WaitAction, { considerations: [define(Patience)] })];
  for (const rig of [saved, loaded])
    rig.configure(rig.mob, { brain: define(AIController, { actions, interval: 0 }) });
  saved.tick(3);
  loaded.mob.loadState(saved.mob.saveState());
  loaded.tick();
  expect([saved.mob.activity(), loaded.mob.activity()]).toEqual([[], ["WaitAction"]]);
});

test("a node that was freed comes back as absent, with no warning", () => {
  const rig = new Rig();
  const wolf = rig.entity("Wolf");
  wolf.position.x = 4;
  rig.mob.blackboard.set("foe", wolf);
  rig.sim.remove(wolf);
  rig.mob.loadState(rig.mob.saveState());
  expect(rig.mob.blackboard.get("foe")).toMatchObject({
    name: "Wolf",
    present: false,
    position: { x: 4 },
  });
  expect(rig.problems).toEqual([]);
});

test("entries that a later Mobmind added are passed over, and missing ones left alone", () => {
  const { rig, save } = afterSaving();
  const text = edited((json) => {
    json.parts.wings = { flaps: 3 };
    json.parts.health.shield = 7;
    delete json.parts.health.burning;
  })(save);
  rig.mob.setBurning(true);
  expect(rig.mob.loadState(text)).toBe(true);
  expect([rig.mob.health.current, rig.mob.health.state.burning, rig.problems]).toEqual([
    20,
    true,
    [],
  ]);
});

test("a flier's search that was saved half done ends on the same step, with the same route", () => {
  // A wall at x = 2, with a way round beyond z = 6.
  const isOpen = (from, to) => from.x < 2 === to.x < 2 || Math.min(from.z, to.z) > 6;
  const search = (at) => {
    const path = new VolumePath({ cellSize: 1, origin: (out) => Object.assign(out, at), isOpen });
    path.aim(vec3(5, 0, 0));
    path.status = "pending";
    return path;
  };
  const finish = (path) => {
    let slices = 0;
    for (; path.status === "pending"; slices++) path.work();
    return [slices, path.points];
  };
  const [unbroken, loaded] = [search(vec3()), search(vec3(-3, 0, 0))];
  for (let i = 0; i < 4; i++) unbroken.work();
  const { sim } = new Rig();
  const json = VolumePath.saved.write(unbroken, new SaveContext(sim));
  VolumePath.saved.read(json, loaded, new LoadContext(sim));
  const rest = finish(unbroken);
  expect(rest[0]).toBeGreaterThan(1);
  expect(finish(loaded)).toEqual(rest);
});

test("a field that a behaviour added to its state as it ran is restored", () => {
  const [saved, loaded] = [new Rig(), new Rig()];
  saved.goal(1, "A", { state: {} }).state.visited = ["well"];
  const goal = loaded.goal(1, "A", { state: {} });
  loaded.mob.loadState(saved.mob.saveState());
  expect(goal.state).toEqual({ visited: ["well"] });
});
