// A mob in a crowd that walks straight on steers seldom, and has to notice as much as one that steers at each stride.
import { flatDistance, flatLength } from "../../src/core/base/math/vec3";
import { patches } from "../support/hordes";
import { Level, vector } from "../support/level";
import { NOBODY_NEAR, withBudget } from "../support/life";
import { at, check, checkBetween, checkEqual, node } from "../support/stage";

/** With the seconds of a stride and of a course. Out of view, a far mob's node is up to a stride ahead. */
const KINDS = {
  far: { settings: NOBODY_NEAR, stride: 0.25, course: 0.75 },
  near: { settings: { fullCount: 1 }, stride: 1 / 15, course: 0.27 },
};
const TWO_STEPS = 2 / 60;
const range = (count) => Array.from({ length: count }, (_, index) => index);

/** "Mob" has a long floor to its right, "Other" stands far along it and "Aside" off its way. */
const onLongFloor = (name, run, { engineOnly = false, build = (level) => level } = {}) =>
  Object.entries(KINDS).map(([kind, times]) =>
    withBudget(
      `a ${kind} mob on a course ${name}`,
      times.settings,
      function* (stage, load) {
        const level = new Level().floor(120, 60).mob("Mob", "blank", [-55, 0, -5]);
        level.mob("Other", "blank", [55, 0, -5]).mob("Aside", "blank", [55, 0, 25]);
        yield* load(build(level));
        yield* run(stage, stage.agent("Mob"), times);
      },
      { engineOnly },
    ),
  );

/** Until the mob has set a course, with all of it to go. */
function* setOff(stage, mob, order = ["move_to", at(50, 0, -5)]) {
  stage.call("Mob", ...order);
  yield* stage.wait(1);
  const { course } = mob.detail;
  yield* stage.until("it keeps a course", 3, () => course.strides > 0);
  yield* stage.until("it sets another", 3, () => course.strides === 0 && course.left > course.span);
}

/** Thirty mobs, of which "M0" leads, make for a corner that has an open door behind it. The way round is at the highest z. */
function hall() {
  const level = new Level({ navmesh: null }).floor(160, 60).player([30, 0, -8]);
  const isWall = (x, z) => (x === 1 && z === 0) || (x === 3 && z < 2);
  patches(level, [-79, -12, -10, -1, 1, 40], [-15, 3, 20, 28], (x, z) =>
    isWall(x, z) ? null : {},
  );
  for (const n of range(30))
    level.mob(`M${n}`, "blank", [-45 - 3 * Math.ceil(n / 3), 0, 3 * (n % 3)]);
  return level.thing("Door", "MobDoor", "NavigationLink3D", [0, 0, -8], {
    start_position: vector([-1.3, 0, 0]),
    end_position: vector([1.3, 0, 0]),
    is_open: true,
  });
}

function countCalls(object, method) {
  const [original, calls] = [object[method], { count: 0 }];
  object[method] = (...args) => (calls.count++, original.apply(object, args));
  return calls;
}

const isStill = (mob) => flatLength(mob.velocity) < 0.01;
const headsAside = (mob) => mob.velocity.z > 0.5;

/** What is done to it, and how that shows once it has steered. */
const UPSETS = {
  "a new order": [(stage) => stage.call("Mob", "move_to", at(-50, 0, 25)), headsAside],
  "an order to stop": [(stage) => stage.call("Mob", "stop_moving"), isStill],
  "a stun": [(stage) => stage.call("Mob", "stun", 3), isStill],
  "a change of pace": [
    (stage) => stage.call("Mob", "move_to", at(50, 0, -5), 2),
    (mob) => mob.velocity.x > 3.5,
  ],
  "a change of its speed": [(stage) => stage.set("Mob", "speed", 0), (mob) => mob.velocity.x < 2],
  "a broken leg": [
    (stage) => stage.agent("Mob").limbs.injure("left_leg", 1000),
    (mob) => mob.velocity.x < 2.9,
  ],
  "something to watch": [
    (stage) => stage.call("Mob", "watch", node("Aside")),
    (mob) => Math.abs(mob.lookControl.state.headYaw) > 0.1,
  ],
};

export const courses = [
  ...onLongFloor("steers seldom, and keeps its pace", function* (stage, mob, { course }) {
    yield* setOff(stage, mob);
    const [steers, from] = [countCalls(mob.moveControl, "stepSafely"), mob.position.x];
    yield* stage.wait(9);
    checkBetween(steers.count, 9 / course - 1, 9 / course + 3, "steers in 9 s");
    checkBetween(mob.position.x - from, 26.95, 27.05, "metres in 9 s");
  }),

  ...onLongFloor("thinks as often as ever", function* (stage, mob) {
    yield* setOff(stage, mob);
    const thoughts = countCalls(mob.thinker, "decide");
    yield* stage.wait(9);
    const expected = mob.detail.tier === 0 ? 180 : 9;
    checkBetween(thoughts.count, expected - 1, expected + 1, "thoughts in 9 s");
  }),

  ...Object.entries(UPSETS).flatMap(([upset, [cause, shows]]) =>
    onLongFloor(`heeds ${upset} within a stride`, function* (stage, mob, { stride }) {
      yield* setOff(stage, mob);
      cause(stage);
      yield* stage.until("it shows", stride + TWO_STEPS, () => shows(mob));
    }),
  ),

  ...onLongFloor("turns to its target as it takes aim", function* (stage, mob, { stride }) {
    stage.call("Mob", "set_target", node("Aside"));
    yield* setOff(stage, mob);
    mob.abilities.setActive("aim", true);
    yield* stage.until("it turns", stride + TWO_STEPS, () => Math.abs(mob.yaw + Math.PI / 2) > 0.1);
  }),

  ...onLongFloor(
    "steers when the navmesh has changed",
    function* (stage, mob, { stride }) {
      const { navigation } = stage.simulation;
      yield* setOff(stage, mob);
      const { latestShapeVersion } = navigation;
      stage.free("Pillar");
      stage.rebake();
      yield* stage.until("it changes", 3, () => navigation.latestShapeVersion > latestShapeVersion);
      const { strides } = mob.detail.course;
      const steers = countCalls(mob.moveControl, "stepSafely");
      yield* stage.until("it steers", stride + TWO_STEPS, () => {
        check(steers.count > 0 || mob.detail.course.strides <= strides, "it took another stride");
        return steers.count > 0;
      });
    },
    { build: (level) => level.box([-45, 1, 9], [2, 2, 2], { name: "Pillar" }) },
  ),

  withBudget(
    "the node of a near mob in a crowd shows a turn in the step of the thought that gave it",
    KINDS.near.settings,
    function* (stage, load) {
      const level = new Level().floor(120).mob("Mob", "blank", [-55, 0, -5]);
      yield* load(level.mob("Other", "blank", [55, 0, 55]));
      const mob = stage.agent("Mob");
      for (let round = 0; round < 4; round++) {
        yield* setOff(stage, mob);
        const yaw = mob.yaw + 1;
        mob.thinker.decide = () => void (mob.yaw = yaw);
        yield* stage.until("it has thought", 0.1, () => mob.yaw === yaw);
        delete mob.thinker.decide;
        checkBetween(stage.node("Mob").rotation.y - yaw, -0.8, 0.01, "the turn to go");
      }
    },
    { engineOnly: true },
  ),

  ...onLongFloor(
    "keeps out of an obstacle that is put in its way",
    function* (stage, mob) {
      yield* setOff(stage, mob);
      const place = at(mob.position.x + 2.4, 0, -4.9);
      stage.place("Fire", place);
      yield* stage.wait(2.5, () =>
        checkBetween(flatDistance(mob.position, place), 1.1, 9, "the way to its middle"),
      );
      check(mob.position.x > place.x + 1, "it did not get past");
    },
    {
      engineOnly: true,
      build: (level) =>
        level.node("Fire", "NavigationObstacle3D", ".", {
          radius: 0.8,
          position: vector([0, 0, 25]),
        }),
    },
  ),

  ...Object.entries(KINDS).map(([kind, { settings, stride }]) =>
    withBudget(
      `a ${kind} mob on a shared route keeps courses, and turns within a second when a door is locked`,
      kind === "far" ? settings : { fullCount: 30, fullDistance: 99 },
      function* (stage, load) {
        yield* load(hall().mob("Aside", "blank", [-78, 0, 25]));
        for (const n of range(30)) stage.call(`M${n}`, "follow", node("Player"));
        const mob = stage.agent("M0");
        const { course } = mob.detail;
        yield* stage.wait(2);
        checkEqual(mob.detail.tier, kind === "far" ? 2 : 0, "its tier");
        yield* stage.wait(6);
        check(mob.moveControl.follower.shared.inUse, "it has a path of its own");
        yield* stage.until("it sets a course", 2, () => course.strides === 0 && course.left > 0);
        stage.set("Door", "is_open", false);
        stage.set("Door", "is_locked", true);
        yield* stage.until("it turns", 0.75 + stride, () => mob.velocity.z > 1.3);
      },
    ),
  ),

  ...onLongFloor("holds on to no quarry that has gone", function* (stage, mob) {
    yield* setOff(stage, mob, ["follow", node("Other")]);
    check(mob.detail.course.quarry === stage.agent("Other"), "it has no quarry");
    stage.free("Other");
    yield* stage.wait(0.5);
    check(mob.detail.course.quarry === null, "it still has it");
  }),

  ...onLongFloor("steers when the one that it follows has moved", function* (stage, mob, times) {
    yield* setOff(stage, mob, ["follow", node("Other")]);
    stage.place("Other", at(-50, 0, 25));
    yield* stage.until("it is read", 0.4, () => stage.agent("Other").position.z > 24);
    const steers = countCalls(mob.moveControl, "stepSafely");
    const isOnCourse = () => mob.detail.course.left > 0 && steers.count === 0;
    yield* stage.until("it drops its course", times.stride + TWO_STEPS, () => !isOnCourse());
    yield* stage.until("it turns", 1, () => headsAside(mob));
  }),

  ...onLongFloor("goes round one who steps into its way", function* (stage, mob, { stride }) {
    yield* setOff(stage, mob);
    const place = at(mob.position.x + 1.2 + 3 * stride, 0, -5);
    stage.call("Aside", "teleport", place);
    yield* stage.wait(2, () =>
      checkBetween(flatDistance(mob.position, stage.agent("Aside").position), 0.6, 9, "the gap"),
    );
    check(mob.position.x > place.x + 1, "it did not get past");
  }),

  ...onLongFloor(
    "stops at a wall that comes down before it",
    function* (stage, mob) {
      yield* setOff(stage, mob);
      const x = stage.position("Mob").x + 1.1;
      stage.place("Gate", at(x, 1.5, 0));
      yield* stage.wait(2, () => check(stage.position("Mob").x < x - 0.45, "it is in the wall"));
    },
    {
      engineOnly: true,
      build: (level) => level.box([58, 1.5, 0], [0.2, 3, 60], { baked: false, name: "Gate" }),
    },
  ),

  ...onLongFloor(
    "wades from the water's very edge",
    function* (stage, mob, { stride }) {
      stage.call("Mob", "move_to", at(50, 0, -5));
      yield* stage.until("it is in the water", 9, () => mob.position.x > -40);
      check(mob.detail.coasts, "it strode into the water");
      yield* stage.until("it knows", stride, () => mob.body.waterDepth > 0);
    },
    { build: (level) => level.water([-35, 0.25, -5], [10, 0.5, 60]) },
  ),

  ...onLongFloor("stops where it was sent", function* (stage, mob) {
    for (const metres of [7, 7.3, 7.6, 7.9]) {
      const goal = at(mob.position.x + metres, 0, -5);
      const { outcome, took } = yield* stage.travel("Mob", goal, 5, () =>
        check(mob.position.x < goal.x + 0.01, "it overshot"),
      );
      checkEqual(outcome, "arrived", "the outcome");
      checkBetween(took - metres / 3, -0.1, 0.6, "the seconds that it lost");
    }
  }),

  withBudget(
    "far mobs that jostle along a ledge keep to the navmesh",
    NOBODY_NEAR,
    function* (stage, load) {
      const level = new Level().floor(90, 4).mob("Quarry", "blank", [42, 0, 0]);
      const names = range(30).map((n) => `M${n}`);
      names.forEach((name, n) =>
        level.mob(name, "blank", [-42 + 1.5 * Math.floor(n / 3), 0, 1.2 * (n % 3) - 1.2]),
      );
      yield* load(level);
      names.forEach((name, n) => stage.call(name, "follow", node("Quarry"), 1 - (n % 5) / 10));
      let [widest, spared] = [0, 0];
      yield* stage.wait(15, () => {
        for (const { position, detail } of names.map((name) => stage.agent(name))) {
          widest = Math.max(widest, Math.abs(position.z));
          spared += Math.sign(detail.course.strides);
        }
      });
      checkBetween(spared / (30 * 15 * 60), 0.1, 1, "the share of the time on a course");
      checkBetween(widest, 1.2, 1.65, "the furthest from the middle");
    },
  ),

  withBudget(
    "a far mob whose move control is a subclass steers at each stride",
    NOBODY_NEAR,
    function* (stage, load) {
      yield* load(new Level().floor(60).mob("Mob", "blank", [-25, 0, -5]));
      const { moveControl } = stage.agent("Mob");
      class Own extends moveControl.constructor {}
      Object.setPrototypeOf(moveControl, Own.prototype);
      stage.call("Mob", "move_to", at(25, 0, -5));
      yield* stage.wait(1);
      const steers = countCalls(moveControl, "stepSafely");
      yield* stage.wait(5);
      checkBetween(steers.count, 19, 22, "steers in 5 s");
    },
  ),
];
