import { expect, test } from "vitest";
import { copy, flatDistance, vec3 } from "../../src/core/base/math/vec3";
import { openWith } from "../support/crowd";
import { flatten } from "../support/flatten";
import { Level } from "../support/level";

const COUNT = 180;

/** The damage that a crowd deals to one in its middle, and the m/s at which its nearest half moves once it is packed. */
async function surround(settings) {
  const level = new Level()
    .floor(40)
    .mob("Dummy", "blank", [0, 0, 0], { max_health: 1e6, speed: 0, always_full_detail: true });
  for (let n = 0; n < COUNT; n++) {
    const [radius, angle] = [0.62 * Math.sqrt(n + 12), 2.4 * n];
    level.mob(`M${n}`, "zombie", [radius * Math.cos(angle), 0, radius * Math.sin(angle)]);
  }
  const sandbox = await openWith(flatten(String(level.player([0, 0, 19]))), settings);
  const [dummy, ...mobs] = sandbox.mobs;
  for (const mob of mobs) mob.setTarget(dummy);
  sandbox.run(10);
  const nearest = mobs.slice(0, COUNT / 2);
  const places = nearest.map(({ position }) => copy(vec3(), position));
  let metres = 0;
  for (let step = 0; step < 360; step++) {
    sandbox.step();
    nearest.forEach(({ position }, index) => {
      metres += flatDistance(position, places[index]);
      copy(places[index], position);
    });
  }
  return { damage: dummy.health.state.lost, pace: metres / nearest.length / 6 };
}

test("a packed crowd comes to rest, and deals the same damage at any detail", async () => {
  const full = await surround({ fullCount: 1000 });
  const tiered = await surround({});
  expect(Math.max(full.pace, tiered.pace)).toBeLessThan(0.08);
  expect(Math.abs(tiered.damage / full.damage - 1)).toBeLessThan(0.1);
});

test("mobs that were put on one spot part, and then stop pushing", async () => {
  const level = new Level().floor(20);
  for (let n = 0; n < 15; n++) level.mob(`M${n}`, "blank", [0, 0, 0]);
  const sandbox = await openWith(level, {});
  sandbox.step();
  expect(sandbox.mobs.some((mob) => mob.moveControl.isJostled)).toBe(true);
  sandbox.run(15);
  expect(sandbox.mobs.filter((mob) => mob.moveControl.isJostled)).toHaveLength(0);
});
