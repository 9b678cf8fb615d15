import { expect, test } from "vitest";
import { define, DolphinJumpGoal, AIController, ThrowGrenadeAction, vec3 } from "../../src/core";
import { Rig } from "../support/rig";

test.each([
  [1, 1],
  [0, 0],
])("a mob that is left %d grenades as it winds up throws %d", (grenades, thrown) => {
  const rig = new Rig();
  const brain = define(AIController, { actions: [define(ThrowGrenadeAction, { chance: 1 })] });
  rig.configure(rig.mob, { brain, grenades: 2 });
  rig.mob.setTarget(rig.player(vec3(10)));
  rig.tick(2);
  expect(rig.mob.activity()).toEqual(["ThrowGrenadeAction"]);
  rig.configure(rig.mob, { grenades });
  rig.tick(10);
  expect([rig.sim.projectiles.flying.length, rig.mob.inventory.state.grenades]).toEqual([
    thrown,
    0,
  ]);
});

test("a swimmer with no width checks its headroom with a bounded number of rays", () => {
  const { mob, sim } = new Rig();
  Object.assign(sim.world, {
    water: [{ centre: vec3(), halfSize: vec3(20, 2, 20), yaw: 0 }],
    castRay() {
      if (sim.rays.count > 1000) throw new Error("it casts rays without end");
      return false;
    },
  });
  mob.radius = 0;
  mob.body.waterDepth = 2;
  expect(new DolphinJumpGoal(mob, { interval: 0 }).canUse()).toBe(true);
});
