// What the level, the cameras and the game do to mobs that physics does not move on every step.
import { flatDistance } from "../../src/core/base/math/vec3";
import { heightmap, Level, SLOPES, vector } from "../support/level";
import { MOB_PRESETS, NOBODY_NEAR, withBudget } from "../support/life";
import { at, check, checkBetween, checkEqual } from "../support/stage";

/** Every mob has minimal detail. */
const far = (name, run, engineOnly = true) => withBudget(name, NOBODY_NEAR, run, { engineOnly });
const range = (count) => Array.from({ length: count }, (_, index) => index);
const boxShape = (size) => ({ shape: { type: "BoxShape3D", properties: { size: vector(size) } } });

/** "Mob" has a long floor before it, and takes strides, as two are a crowd. */
const striding = (name, run) =>
  withBudget(
    name,
    { fullCount: 1 },
    function* (stage, load) {
      yield* load(
        new Level().floor(90).mob("Mob", "blank", [-40, 0, 0]).mob("Other", "blank", [0, 0, 40]),
      );
      yield* run(stage);
    },
    { engineOnly: true },
  );

function body(level, name, type, position, size, properties = {}) {
  level.node(name, type, ".", { position: vector(position), ...properties });
  return level.node("Shape", "CollisionShape3D", name, boxShape(size));
}

function* carry(stage, name, [x, y, z], seconds) {
  const [from, start] = [stage.position(name), stage.time];
  yield* stage.wait(seconds, () => {
    const share = (stage.time - start) / seconds;
    stage.place(name, at(from.x + x * share, from.y + y * share, from.z + z * share));
  });
}

/** The most that a mob's node moves in one step of a walk along x. */
function* longestHop(stage, name) {
  let [before, most] = [stage.position(name), 0];
  yield* stage.wait(1.5, () => {
    most = Math.max(most, flatDistance(before, (before = stage.position(name))));
  });
  return most;
}

const hill = (x, z) => 2.5 * Math.sin(x * 0.17) * Math.cos(z * 0.13);

export const strides = [
  ...[
    ["AnimatableBody3D", [0, 4, 0]],
    ["AnimatableBody3D", [9, 0, 0]],
    ["StaticBody3D", [0, 2, 0]],
  ].map(([type, motion]) =>
    far(`a far mob rides a ${type} that sets off by ${motion}`, function* (stage, load) {
      const level = body(new Level().floor(), "Lift", type, [0, 0.15, 0], [4, 0.3, 4]);
      yield* load(level.mob("Mob", "blank", [0, 0.31, 0]));
      yield* stage.wait(1.2);
      yield* carry(stage, "Lift", motion, 3);
      yield* stage.wait(0.5);
      const { x, y } = stage.position("Mob");
      checkBetween(x - motion[0], -0.2, 0.2, "how far it slipped");
      checkBetween(y - motion[1], 0.27, 0.33, "its height over the lift's foot");
    }),
  ),

  far("a StaticBody3D that a script moves sweeps far mobs along", function* (stage, load) {
    const level = body(new Level().floor(60), "Wall", "StaticBody3D", [-4, 1.5, 0], [0.2, 3, 14]);
    for (const n of range(8)) level.mob(`M${n}`, "blank", [0, 0, 1.5 * n - 5]);
    yield* load(level);
    yield* stage.wait(1);
    yield* carry(stage, "Wall", [9, 0, 0], 3);
    for (const n of range(8)) checkBetween(stage.position(`M${n}`).x, 5.2, 5.8, `M${n}`);
  }),

  far("a far mob drops through a floor that it is made an exception for", function* (stage, load) {
    const level = body(new Level().floor(), "Deck", "StaticBody3D", [0, 3, 0], [4, 0.2, 4]);
    yield* load(level.mob("Mob", "blank", [0, 3.11, 0]));
    yield* stage.wait(1.5);
    stage.call("Mob", "add_collision_exception_with", { node: "Deck" });
    yield* stage.until("it lands", 2.4, () => stage.position("Mob").y < 0.05);
  }),

  far(
    "far mobs set off for a new target, and give it up, at once",
    function* (stage, load) {
      const level = new Level().floor(60).mob("Quarry", "blank", [25, 0, 0]);
      const names = range(8).map((n) => `M${n}`);
      names.forEach((name, n) => level.mob(name, "zombie", [0, 0, 2 * n - 7], { yaw: 90 }));
      yield* load(level);
      yield* stage.wait(1);
      for (const [target, state] of [
        [{ node: "Quarry" }, true],
        [null, false],
      ]) {
        for (const name of names) stage.call(name, "set_target", target);
        yield* stage.until(`chasing is ${state}`, 0.12, () =>
          names.every((name) => stage.isDoing(name, "Chase") === state),
        );
        yield* stage.wait(1.5);
      }
    },
    false,
  ),

  withBudget(
    "in a big crowd, a near mob's real velocity is its pace",
    { fullCount: 1 },
    function* (stage, load) {
      yield* load(
        new Level().floor(60).mob("Mob", "blank", [-20, 0, 0]).mob("Other", "blank", [0, 0, 9]),
      );
      const pace = () => stage.call("Mob", "get_real_velocity").x;
      stage.call("Mob", "move_to", at(20, 0, 0));
      yield* stage.wait(0.5);
      yield* stage.wait(2, () => checkBetween(pace(), 2.5, 3.5, "walking"));
      check(!stage.agent("Mob").detail.coasts, "it takes no strides");
      stage.call("Mob", "stop_moving");
      yield* stage.until("it reads 0", 0.15, () => Math.abs(pace()) < 0.01);
    },
    { engineOnly: true },
  ),

  far("a mob arrives on a conveyor that runs against it", function* (stage, load) {
    const level = new Level().box([0, -0.5, 0], [20, 1, 8], {
      constant_linear_velocity: vector([-1, 0, 0]),
    });
    yield* load(level.mob("Mob", "blank", [0, 0, 0], { always_full_detail: true }));
    checkEqual((yield* stage.travel("Mob", at(4, 0, 0), 5)).outcome, "arrived", "the outcome");
  }),

  far("a conveyor carries a far mob, and a moving wall sweeps one along", function* (stage, load) {
    const level = new Level().floor(60);
    const belt = { constant_linear_velocity: vector([2, 0, 0]) };
    body(level, "Belt", "StaticBody3D", [0, 0.1, -10], [40, 0.2, 3], belt);
    body(level, "Wall", "AnimatableBody3D", [-4, 1.5, 10], [0.2, 3, 6]);
    yield* load(level.mob("Carried", "blank", [0, 0.21, -10]).mob("Swept", "blank", [0, 0, 10]));
    yield* stage.wait(1);
    const from = stage.position("Carried").x;
    yield* carry(stage, "Wall", [12, 0, 0], 3);
    checkBetween(stage.position("Carried").x - from, 5.8, 6.2, "metres on the belt");
    checkBetween(stage.position("Swept").x, 8.2, 8.8, "where the wall left it");
  }),

  far(
    "a far mob falls when its floor goes",
    function* (stage, load) {
      const level = new Level().floor().box([0, 3, 0], [3, 0.2, 3], { baked: false, name: "Trap" });
      yield* load(level.mob("Mob", "blank", [0, 3.11, 0]));
      yield* stage.wait(1.5);
      checkBetween(stage.position("Mob").y, 3.05, 3.15, "its height on the trapdoor");
      stage.free("Trap");
      yield* stage.until("it lands", 1.3, () => stage.position("Mob").y < 0.05);
    },
    false,
  ),

  far("far mobs keep their feet on hills, and the pace of near ones", function* (stage, load) {
    const properties = heightmap(61, 61, hill);
    const level = new Level({ navmesh: SLOPES }).node("Hills", "StaticBody3D", "Region", {});
    level.node("Shape", "CollisionShape3D", "Region/Hills", {
      shape: { type: "HeightMapShape3D", properties },
    });
    const start = [-25, hill(-25, 2) + 0.1, 2];
    level.mob("Far", "blank", start);
    yield* load(level.mob("Near", "blank", start, { always_full_detail: true }));
    const times = [];
    for (const [name, other] of [
      ["Far", "Near"],
      ["Near", "Far"],
    ]) {
      yield* stage.wait(0.6);
      const { took } = yield* stage.travel(
        name,
        at(25, hill(25, other.length), other.length),
        30,
        () => {
          const { x, y, z } = stage.position(name);
          checkBetween(y - hill(x, z), -0.06, 0.12, `${name}'s feet over the ground`);
        },
      );
      times.push(took);
    }
    checkBetween(times[0] / times[1], 0.93, 1.07, "the far one's time over the near one's");
  }),

  ...["the window", "a SubViewport"].map((screen) =>
    far(`a far mob moves smoothly just while ${screen} shows it`, function* (stage, load) {
      const level = new Level().floor(80).mob("Mob", "blank", [-12, 0, -20]);
      const parent = screen === "the window" ? "." : "Screen";
      if (parent !== ".") level.node(parent, "SubViewport", ".", {});
      yield* load(level.node("Eye", "Camera3D", parent, { position: vector([0, 2, 0]) }));
      stage.call("Mob", "move_to", at(30, 0, -20));
      yield* stage.wait(1);
      checkBetween(yield* longestHop(stage, "Mob"), 0.045, 0.055, "a step in view");
      stage.set("Eye", "rotation", at(0, Math.PI, 0));
      checkBetween(yield* longestHop(stage, "Mob"), 0.5, 0.85, "a step out of view");
      stage.set("Eye", "rotation", at(0, 0, 0));
      const from = stage.position("Mob").x;
      checkBetween(yield* longestHop(stage, "Mob"), 0.045, 0.055, "a step in view again");
      checkBetween(stage.position("Mob").x - from, 4.44, 4.56, "metres in the 1.5 s since the cut");
    }),
  ),

  withBudget(
    "with no player, those that the camera sees get the detail",
    { smallCrowd: 0, fullCount: 2 },
    function* (stage, load) {
      const level = new Level().floor(300, 20);
      [120, 130, 25, 0, 4].forEach((x, index) => level.mob(`M${index}`, "blank", [x, 0, 0]));
      const overhead = {
        position: vector([0, 70, 0]),
        rotation: vector([-Math.PI / 2, 0, 0]),
        fov: 50,
      };
      yield* load(level.node("Eye", "Camera3D", ".", overhead));
      const tiers = () => range(5).map((index) => stage.call(`M${index}`, "get_detail"));
      yield* stage.wait(2);
      checkEqual(tiers(), [2, 2, 1, 0, 0], "over one end");
      stage.place("Eye", at(125, 70, 0));
      yield* stage.wait(2);
      checkEqual(tiers(), [0, 0, 2, 2, 2], "over the other");
    },
    { engineOnly: true },
  ),

  far("a far mob ticks a GDScript goal as often as a near one does", function* (stage, load) {
    const level = new Level().floor();
    for (const [name, x] of [
      ["Far", 0],
      ["Near", 3],
    ])
      level
        .mob(name, "blank", [x, 0, 0], { always_full_detail: name === "Near" })
        .goals(name, [["Count", "res://ticking_goal.gd", {}]]);
    yield* load(level);
    yield* stage.wait(6);
    checkEqual(stage.call("Far", "get_detail"), 2, "its tier");
    for (const name of ["Far", "Near"])
      checkBetween(stage.call(name, "get_meta", "ticks"), 58, 62, name);
  }),

  far(
    "no preset thinks on every tick while it is far off and at ease",
    function* (stage, load) {
      const level = new Level().floor(260, 200);
      const presets = MOB_PRESETS.filter((name) => stage.presets().includes(name));
      presets.forEach((preset, n) =>
        level.mob(preset, preset, [50 * (n % 5) - 100, 0, 45 * Math.floor(n / 5) - 90]),
      );
      yield* load(level);
      yield* stage.wait(2);
      const thoughts = Object.fromEntries(presets.map((name) => [name, 0]));
      for (const name of presets) {
        const { thinker } = stage.agent(name);
        const decide = thinker.decide.bind(thinker);
        thinker.decide = () => [thoughts[name]++, decide()];
      }
      yield* stage.wait(5);
      checkEqual(
        Object.entries(thoughts).filter(([, count]) => count > 5 * 10),
        [],
        "thoughts in 5 s",
      );
    },
    false,
  ),

  far("a far mob that the game turns on every step keeps its pace", function* (stage, load) {
    yield* load(new Level().floor(60).mob("Mob", "blank", [-20, 0, 0]));
    stage.call("Mob", "move_to", at(20, 0, 0));
    yield* stage.wait(1);
    const turn = () => stage.set("Mob", "rotation", at(0, stage.time, 0));
    yield* stage.wait(0.5, turn);
    const from = stage.position("Mob").x;
    yield* stage.wait(3, turn);
    checkBetween(stage.position("Mob").x - from, 8.9, 9.1, "metres in 3 s");
  }),

  striding(
    "a mob that hops along its strides stays where the game puts it, on whichever step",
    function* (stage) {
      stage.call("Mob", "move_to", at(40, 0, 0));
      for (const turn of range(8)) {
        yield* stage.wait(0.6 + turn / 60);
        check(!stage.agent("Mob").detail.coasts, "it takes no strides");
        const { x, z } = stage.position("Mob");
        stage.place("Mob", at(x, 0, z + 3));
        yield* stage.wait(0.1, () => checkBetween(stage.position("Mob").z - z, 2.8, 3.01, "aside"));
      }
    },
  ),

  striding(
    "a mob that the game puts elsewhere as it sets off or stops is not taken to be pushed",
    function* (stage) {
      for (const turn of range(16)) {
        yield* stage.wait(0.6);
        if (turn % 2 === 0) stage.call("Mob", "move_to", at(40, 0, 0));
        else stage.call("Mob", "stop_moving");
        yield* stage.wait((1 + (turn >> 1)) / 60);
        const { x, z } = stage.position("Mob");
        stage.place("Mob", at(x, 0, z + 0.5));
        yield* stage.wait(0.1, () => check(!stage.agent("Mob").body.isShoved, `turn ${turn}`));
      }
    },
  ),

  far("far mobs walk on when others leave the level and come back", function* (stage, load) {
    const level = new Level().floor(60);
    const names = range(20).map((n) => `M${n}`);
    names.forEach((name, n) => level.mob(name, "blank", [-20, 0, 2 * n - 20]));
    yield* load(level);
    names.forEach((name, n) => stage.call(name, "move_to", at(n - 10, 0, 2 * n - 20)));
    yield* stage.wait(1);
    const leavers = names.slice(0, 8).map((name) => stage.node(name));
    for (const mob of leavers) stage.level.remove_child(mob);
    yield* stage.wait(0.5);
    for (const mob of leavers) stage.level.add_child(mob);
    range(8).forEach((n) => stage.call(names[n], "move_to", at(n - 10, 0, 2 * n - 20)));
    yield* stage.wait(10);
    names.forEach((name, n) =>
      checkBetween(flatDistance(stage.position(name), at(n - 10, 0, 2 * n - 20)), 0, 0.15, name),
    );
  }),

  far(
    "a crowd round one target queues, and is not crushed together",
    function* (stage, load) {
      const level = new Level().floor(40).mob("Quarry", "blank", [0, 0, 0], { max_health: 1e6 });
      const names = range(80).map((index) => `M${index}`);
      names.forEach((name, n) =>
        level.mob(name, "zombie", [3 + (n % 10), 0, Math.floor(n / 10) - 4]),
      );
      yield* load(level);
      for (const name of names) stage.call(name, "set_target", { node: "Quarry" });
      yield* stage.wait(12);
      const places = names.map((name) => stage.position(name));
      const gaps = places.map((one) =>
        Math.min(...places.map((other) => (other === one ? 9 : flatDistance(one, other)))),
      );
      const widths = gaps.reduce((sum, gap) => sum + gap) / 80 / (2 * stage.agent("M0").radius);
      checkBetween(widths, 0.94, 1.25, "bodies' widths to the nearest");
      check(
        places.some(({ x }) => x < stage.position("Quarry").x),
        "none went round it",
      );
    },
    false,
  ),
];
