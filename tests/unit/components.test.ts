import { describe, expect, test } from "vitest";
import {
  AIController,
  Component,
  define,
  FlyingMoveControl,
  GroundMoveControl,
  MoveControl,
  vec3,
} from "../../src/core";
import { Sandbox } from "../../src/sandbox";
import { Rig } from "../support/rig";

class Tremors extends Component {
  static key = "tremors";
  state = { ticks: 0, source: null };

  tick() {
    this.state.ticks++;
  }

  /** The name of a hook that is not for users. */
  decide() {
    throw new Error("it was called");
  }

  facts() {
    return [["felt", `${this.state.ticks} ticks`]];
  }
}

const keysOf = (mob) => mob.components.all.map(({ constructor }) => constructor.key);

test("a cow has nothing for fighting, riding or smelling", async () => {
  const sandbox = await Sandbox.open("demo_project/scenes/zombie.tscn", { seed: 1 });
  const cow = sandbox.mob(sandbox.spawn("res://addons/mobmind/presets/cow.tscn", vec3()));
  sandbox.run(3);
  cow.explain();
  cow.loadState(cow.saveState());
  const unused = [
    "limbs",
    "inventory",
    "rider",
    "restraint",
    "claims",
    "swing",
    "abilities",
    "smell",
  ];
  expect(keysOf(cow).filter((key) => unused.includes(key))).toEqual([]);
  sandbox.close();
});

test("a component that a save lacks is as new after a load", () => {
  const { mob } = new Rig();
  const save = mob.saveState();
  mob.hurtPart("left_leg", 5);
  mob.use(Tremors).state.ticks = 4;
  mob.loadState(save);
  expect([mob.limbs.state.left_leg, mob.speed, mob.use(Tremors).state.ticks]).toEqual([0, 3, 0]);
});

describe("a user's component", () => {
  test("ticks, and has its line in the debugger", () => {
    const rig = new Rig();
    expect(rig.mob.find(Tremors)).toBeNull();
    rig.mob.use(Tremors);
    rig.tick();
    expect([rig.mob.explain(), rig.problems]).toEqual([
      expect.stringContaining("felt 1 ticks"),
      [],
    ]);
  });

  test("gets its saved state whenever it is first used, even after another save", () => {
    const [first, second, third] = [new Rig(), new Rig(), new Rig()];
    Object.assign(first.mob.use(Tremors).state, { ticks: 7, source: first.mob });
    second.mob.loadState(first.mob.saveState());
    third.mob.loadState(second.mob.saveState());
    expect(third.mob.use(Tremors).state).toEqual({ ticks: 7, source: third.mob });
  });

  test("needs a key of its own", () => {
    const { mob } = new Rig();
    expect(() => mob.use(class Nameless extends Component {})).toThrow(
      'key is ""; give its class a static key',
    );
    expect(() =>
      mob.use(
        class Twin extends Component {
          static key = "health";
        },
      ),
    ).toThrow('key is "health"');
  });
});

describe("user code that throws stops no other mob", () => {
  const boom = () => {
    throw new Error("boom");
  };
  const control = (base, member, descriptor) => (mob) => {
    class Broken extends base {}
    Object.defineProperty(Broken.prototype, member, descriptor);
    mob.configure({ ...mob.params, moveControl: define(Broken) });
  };
  const component = (hook) => (mob) => {
    class Broken extends Component {
      static key = "broken";
    }
    Broken.prototype[hook] = boom;
    mob.use(Broken);
  };

  test.each([
    ["steer", control(MoveControl, "steer", { value: boom })],
    ["step", control(GroundMoveControl, "step", { value: boom })],
    ["keepsToNavmesh", control(GroundMoveControl, "keepsToNavmesh", { get: boom })],
    ["a path's search", control(FlyingMoveControl, "isOpen", { value: boom })],
    ["a supplier's getHealth", (mob) => (mob.supplier = { getHealth: boom })],
    ["a supplier's hurt", (mob) => (mob.supplier = { getHealth: () => 20, hurt: boom })],
    [
      "a getter of its brain",
      (mob) => {
        mob.configure({ ...mob.params, brain: define(AIController) });
        Object.defineProperty(mob.thinker.brain, "flags", { get: boom });
      },
    ],
    ...["tick", "takeTurn", "step"].map((hook) => [`a component's ${hook}`, component(hook)]),
  ])("in %s", async (_, breakIt) => {
    const sandbox = await Sandbox.open("demo_project/scenes/zombie.tscn", { seed: 1 });
    const { simulation } = sandbox.world;
    simulation.budget = { ...simulation.budget, fullCount: 1, smallCrowd: 99 };
    const [broken, sound] = [-1, 1].map((x) =>
      sandbox.mob(sandbox.spawn("res://addons/mobmind/presets/blank.tscn", vec3(x, 0, 0))),
    );
    breakIt(broken);
    sandbox.run(0.3);
    for (const mob of [broken, sound]) mob.moveTo(vec3(mob.position.x, 0, 3));
    sound.hit(broken, 1);
    sandbox.run(3);
    expect(sound.position.z).toBeCloseTo(3, 0);
    expect(sandbox.problems).not.toEqual([]);
    expect(sandbox.problems.filter((problem) => !/threw "boom"/.test(problem))).toEqual([]);
    sandbox.close();
  });
});
