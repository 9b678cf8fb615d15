import { angleBetween, DEGREES } from "../../src/core/base/math/angles";
import { flatDistance } from "../../src/core/base/math/vec3";
import { argsOf, stops } from "../support/enemies";
import { Level, pointList, resource, Tree, vector } from "../support/level";
import { addBeat, addGuard, addMarkers, addPath, nodePath, routeTo } from "../support/routes";
import { at, check, checkBetween, checkEqual, node, scenario } from "../support/stage";

const floor = () => new Level().floor(40);
const reached = (stage, mob = "Guard") =>
  argsOf(stage, mob, "patrol_point_reached").map(([index]) => index);
const reaches = (stage, count, seconds, mob = "Guard") =>
  stage.until(`${mob} reaches ${count} points`, seconds, () => reached(stage, mob).length >= count);

function checkAt(stage, x, z, mob = "Guard") {
  checkBetween(flatDistance(stage.position(mob), at(x, 0, z)), 0, 0.45, `${mob} from ${x}, ${z}`);
}

function checkFacing(stage, degrees) {
  const off = angleBetween(stage.agent("Guard").yaw, degrees * DEGREES) / DEGREES;
  checkBetween(off, -2, 2, `degrees off ${degrees}`);
}

function* timeStanding(stage) {
  const spot = stage.position("Guard");
  return yield* stage.until(
    "it leaves",
    6,
    () => flatDistance(stage.position("Guard"), spot) > 0.1,
  );
}

const BEAT = [
  [[4, 0, 0], 90, 2],
  [[4, 0, 4], 180],
  [[0, 0, 4], 0, 0],
];
const onBeat = (properties = {}) =>
  addGuard(addBeat(floor(), "Beat", BEAT), { route: routeTo("Beat"), ...properties });

/** A half circle of radius 6 about the origin, through +z. */
const ARCH = [
  [[-6, 0, 0], undefined, [0, 0, 8]],
  [
    [6, 0, 0],
    [0, 0, 8],
  ],
];

function badRoute(what, build, problem) {
  const run = function* (stage) {
    yield* stage.load(build(floor()));
    yield* stage.wait(1);
    const line = /Patrol: .*/.exec(stage.call("Guard", "explain"))[0];
    check(line.startsWith("Patrol: its route ") && problem.test(line), line);
    checkEqual(stage.started("Guard"), [], "what it started");
  };
  return scenario(`a patrol reports ${what}, once`, run, {
    problems: [
      new RegExp(`Guard > GoalSelector > Patrol: route, .* from the Mob, ${problem.source}`),
    ],
  });
}

export const patrols = [
  scenario("a patrol of markers waits and faces as each says, and signals", function* (stage) {
    yield* stage.load(onBeat());
    for (const [index, [[x, , z], yaw, wait = 1]] of BEAT.entries()) {
      yield* reaches(stage, index + 1, 4);
      checkAt(stage, x, z);
      checkEqual(
        argsOf(stage, "Guard", "patrol_point_reached")[index],
        [index, at(x, 0, z)],
        "args",
      );
      const before = wait > 0 ? 0.8 : 0;
      yield* stage.wait(before);
      if (wait > 0) checkFacing(stage, yaw);
      checkBetween(
        before + (yield* timeStanding(stage)),
        wait,
        wait + 0.35,
        `the wait at ${index}`,
      );
    }
    yield* reaches(stage, 4, 4);
    checkEqual(reached(stage), [0, 1, 2, 0], "the points");
  }),

  scenario("a patrol with faces_markers off keeps the way that it came", function* (stage) {
    yield* stage.load(onBeat({ faces_markers: false }));
    yield* reaches(stage, 1, 4);
    yield* stage.wait(1);
    checkFacing(stage, -90);
  }),

  scenario("a patrol made once ends after the wait at its last marker", function* (stage) {
    const level = addBeat(floor(), "Beat", BEAT.slice(0, 1), { unique_name_in_owner: true });
    yield* stage.load(addGuard(level, { route: nodePath("%Beat"), order: "once" }));
    yield* reaches(stage, 1, 4);
    const took = yield* stage.until("it ends", 3, () => stops(stage, "Guard").length > 0);
    checkBetween(took, 1.9, 2.2, "the wait");
    yield* stage.wait(1);
    checkEqual(stops(stage, "Guard"), [["Patrol", "succeeded"]], "its stops");
  }),

  scenario("a patrol keeps to a Path3D's curve in both directions", function* (stage) {
    const level = addPath(floor(), "Arch", ARCH, { position: vector([2, 0, -3]) });
    addMarkers(level, "Arch", [[[5.5, 0, 0.5], 90, 2]]);
    const patrol = { route: routeTo("Arch"), order: "back_and_forth", pause: 0 };
    yield* stage.load(addGuard(level, patrol, [-4, 0, -4]));
    yield* reaches(stage, 1, 2);
    for (const count of [2, 3]) {
      const took = yield* stage.until("the far end", 9, () => {
        checkBetween(flatDistance(stage.position("Guard"), at(2, 0, -3)), 5.5, 6.5, "the radius");
        check(stage.position("Guard").z > -3.5, "it is on the wrong side");
        return reached(stage).length === count;
      });
      checkBetween(took, 5.8, 7.3, "seconds for 19 m");
      if (count === 3) break;
      yield* stage.wait(1.8);
      checkAt(stage, 8, -3);
      checkFacing(stage, 90);
    }
    checkEqual(reached(stage), [0, 1, 0], "the points");
  }),

  scenario(
    "a patrol comes round a closed curve, and goes straight back from an open one",
    function* (stage) {
      const ring = [
        [
          [-6, 0, 0],
          [0, 0, -8],
          [0, 0, 8],
        ],
        [
          [6, 0, 0],
          [0, 0, 8],
          [0, 0, -8],
        ],
      ];
      for (const closed of [true, false]) {
        const level = addPath(floor(), "Ring", ring, { closed });
        yield* stage.load(addGuard(level, { route: routeTo("Ring"), pause: 0 }, [-6, 0, 0]));
        yield* reaches(stage, 2, 9);
        yield* stage.until("half way back", 5, () => stage.position("Guard").x < 0);
        checkBetween(stage.position("Guard").z, ...(closed ? [-6.3, -5.5] : [-0.4, 0.4]), "its z");
      }
    },
  ),

  scenario("a patrol goes round a wall that its curve runs into", function* (stage) {
    const level = addPath(floor().box([0, 1.5, 7], [5, 3, 8]), "Arch", ARCH);
    yield* stage.load(addGuard(level, { route: routeTo("Arch"), order: "once" }, [-6, 0, 0]));
    yield* reaches(stage, 2, 14);
    checkAt(stage, 6, 0);
  }),

  scenario(
    "a patrol follows markers that move, and passes over one that is freed",
    function* (stage) {
      yield* stage.load(onBeat());
      yield* stage.wait(0.5);
      stage.place("Beat0", at(-3, 0, -3));
      yield* reaches(stage, 1, 4);
      checkAt(stage, -3, -3);
      stage.free("Beat1");
      stage.place("Beat", at(-5, 0, 0));
      yield* reaches(stage, 2, 7);
      checkAt(stage, -5, 4);
      stage.free("Beat");
      yield* stage.wait(0.5);
      check(stage.call("Guard", "explain").includes("Patrol: its route is gone"), stage.describe());
    },
  ),

  scenario("a patrol of one marker holds that post, and goes back when shoved", function* (stage) {
    const level = addBeat(floor(), "Beat", [[[3, 0, 0], 45]]);
    yield* stage.load(addGuard(level, { route: routeTo("Beat/Beat0") }));
    yield* stage.wait(5);
    checkEqual(reached(stage), [0], "the points");
    stage.place("Guard", at(0, 0, 3));
    yield* stage.wait(3);
    checkEqual(reached(stage), [0, 0], "the points after the shove");
    checkAt(stage, 3, 0);
    checkFacing(stage, 45);
  }),

  scenario("mobs that share a tree patrol the routes in their variables", function* (stage) {
    const level = floor();
    const variable = (type, value) => [
      resource("BlackboardVariable", { name: "beat", type, value }),
    ];
    const brain = level.brain(new Tree(["Patrol", "PatrolGoal", { points_variable: "beat" }]));
    const mobs = {
      ByPath: variable("text", "../Row0"),
      ByNode: variable("node", ""),
      ByList: variable("list", '["../Row2/Row20", [4, 0, 10]]'),
    };
    Object.entries(mobs).forEach(([name, variables], row) => {
      // The route's own node stands on the first point, where a body would keep the mob off.
      addBeat(level, `Row${row}`, [[[0, 0, 0]], [[4, 0, 0]]], {
        position: vector([0, 0, 5 * row]),
      });
      level.mob(name, "blank", [-3, 0, 5 * row], { brain, variables });
    });
    yield* stage.load(level);
    stage.call("ByNode", "set_variable", "beat", node("Row1"));
    for (const [count, x] of [
      [1, 0],
      [2, 4],
    ]) {
      for (const [row, name] of Object.keys(mobs).entries()) {
        yield* reaches(stage, count, 4, name);
        checkAt(stage, x, 5 * row, name);
      }
    }
  }),

  scenario("a patrol carries on from a save, in a wait and on a curve", function* (stage) {
    const level = () => {
      const arch = addMarkers(addPath(floor(), "Arch", ARCH), "Arch", [[[-6, 0, 0], 135, 2]]);
      return addGuard(arch, { route: routeTo("Arch") }, [-6, 0, -2]);
    };
    for (const moment of [0.1, 4]) {
      yield* stage.load(level());
      yield* reaches(stage, 1, 2);
      yield* stage.wait(moment);
      const save = stage.call("Guard", "save_state");
      const rest = yield* reaches(stage, 2, 10);
      yield* stage.load(level());
      check(stage.call("Guard", "load_state", save), "loaded");
      yield* stage.wait(1);
      if (moment < 2) checkFacing(stage, 135);
      checkBetween(1 + (yield* reaches(stage, 1, 10)), rest - 0.15, rest + 0.15, "the rest");
      checkEqual(reached(stage), [1], "the points after loading");
    }
  }),

  scenario("a patrol of plain points signals too", function* (stage) {
    yield* stage.load(addGuard(floor(), { points: pointList([2, 0, 0], [2, 0, 2]), pause: 0 }));
    yield* reaches(stage, 3, 4);
    checkEqual(reached(stage), [0, 1, 0], "the points");
  }),

  badRoute(
    "a path to nothing",
    (level) => addGuard(level, { route: routeTo("Beat") }),
    /leads to no node/,
  ),
  badRoute(
    "a node with no markers",
    (level) => addGuard(level, { route: routeTo("Region") }),
    /is no Path3D and has no Marker3D children/,
  ),
  badRoute(
    "an empty curve",
    (level) => addGuard(addPath(level, "Arch", []), { route: routeTo("Arch") }),
    /is a Path3D with no points/,
  ),
  badRoute(
    "markers on the mob itself",
    (level) => addMarkers(addGuard(level, { route: nodePath("../..") }), "Guard", BEAT),
    /moves with the mob/,
  ),

  scenario(
    "a patrol reports a wait that is no number, and uses its pause",
    function* (stage) {
      const level = addBeat(floor(), "Beat", [[[2, 0, 0], 0, "long"], [[2, 0, 3]]]);
      yield* stage.load(addGuard(level, { route: routeTo("Beat") }));
      yield* reaches(stage, 1, 3);
      checkBetween(yield* timeStanding(stage), 1, 1.35, "the wait");
    },
    { problems: [/Patrol: route, .* has a marker whose "wait" metadata is not a number/] },
  ),
];
