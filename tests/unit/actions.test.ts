import { expect, test } from "vitest";
import {
  define,
  DolphinJumpGoal,
  AIController,
  HealAction,
  ThrowGrenadeAction,
  vec3,
} from "../../src/core";
import { blast } from "../../src/core/features/combat/blast";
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

test.each([
  [true, 20],
  [false, 10],
])("with supplied health and heal() given (%s), a healer ends up at %d and stops", (heals, end) => {
  const { mob, ...rig } = new Rig();
  let health = 10;
  mob.supplier = { getHealth: () => health };
  // As a game's own heal might, it tells the mob too.
  if (heals)
    mob.supplier.heal = (amount) => [(health = Math.min(20, health + amount)), mob.heal(amount)];
  const brain = define(AIController, { actions: [define(HealAction)] });
  mob.configure({ ...mob.params, maxHealth: 20, brain });
  for (let step = 0; step < 80; step++) rig.sim.step(0.05);
  expect([health, mob.activity(), rig.problems]).toEqual([end, [], []]);
});

test("a player that a mob has ridden is still hurt by a blast", () => {
  const rig = new Rig();
  const hurts = [];
  const player = Object.assign(rig.player(vec3(1)), { hurt: (amount) => hurts.push(amount) });
  rig.mob.rider.mount(player);
  rig.mob.rider.dismount();
  blast(rig.mob, player.centre(vec3()), { radius: 2, damage: 5, knockback: 0, hurtsAll: true });
  expect(hurts).toEqual([5]);
});
