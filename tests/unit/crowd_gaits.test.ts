import { expect, test } from "vitest";
import { flatLength } from "../../src/core/base/math/vec3";
import { openWith, seeingBeyond } from "../support/crowd";
import { Level } from "../support/level";
import { at } from "../support/stage";

const EVERYTHING = seeingBeyond(-99);
const roleOf = (mob) => mob.animator.figure.gait.role;

async function loneZombie(settings, views = EVERYTHING) {
  const sandbox = await openWith(new Level().floor(60).mob("Mob", "zombie", [-20, 0, 0]), settings);
  sandbox.world.readViews = () => views;
  sandbox.run(0.5);
  return { sandbox, mob: sandbox.mob("Mob") };
}

test.each([0.1, 0.03])("a mob that is sent at %d of its speed walks", async (modifier) => {
  const { sandbox, mob } = await loneZombie({});
  mob.moveControl.setWantedPosition(at(20, 0, 0), modifier);
  sandbox.run(0.5);
  expect(mob.velocity.x).toBeCloseTo(mob.speed * modifier);
  expect(roleOf(mob)).toBe("walk");
});

test("a far mob in view walks from its first stride", async () => {
  const { sandbox, mob } = await loneZombie();
  mob.moveControl.setWantedPosition(at(20, 0, 0), 0.4);
  expect(sandbox.runUntil(() => mob.velocity.x > 0.3 && mob.detail.stride.left > 0.1, 1)).toBe(
    true,
  );
  expect(roleOf(mob)).toBe("walk");
});

test("a mob that was saved as it walked is walking as soon as it is loaded", async () => {
  const { sandbox, mob } = await loneZombie({});
  mob.moveTo(at(20, 0, 0));
  sandbox.run(1);
  const text = sandbox.saveWorld();
  mob.moveControl.stop();
  mob.health.stun(9);
  sandbox.run(1);
  expect(flatLength(mob.velocity)).toBe(0);
  expect(sandbox.loadWorld(text)).toBe(true);
  expect(roleOf(mob)).toBe("walk");
});

test("so are those of a crowd that jostle as they walk", async () => {
  const level = new Level().floor(80, 3.4).player([38, 0, 0]);
  for (let n = 0; n < 30; n++)
    level.mob(`M${n}`, "zombie", [0.75 * Math.floor(n / 3) - 30, 0, 0.75 * (n % 3) - 0.75]);
  const sandbox = await openWith(level, { fullDistance: 99 });
  for (const mob of sandbox.mobs) mob.moveControl.follow(sandbox.entity("Player"));
  sandbox.run(2);
  const text = sandbox.saveWorld();
  const walking = sandbox.mobs.filter((mob) => mob.moveControl.isJostled && mob.velocity.x > 1);
  expect(walking.length).toBeGreaterThan(5);
  for (const mob of sandbox.mobs) mob.animator.close();
  expect(sandbox.loadWorld(text)).toBe(true);
  expect(walking.map(roleOf)).not.toContain("idle");
});

test("a suspended mob that was moved out of view is standing when a camera cuts to it", async () => {
  const { sandbox, mob } = await loneZombie();
  mob.suspend();
  sandbox.run(1);
  const elsewhere = seeingBeyond(99);
  sandbox.world.readViews = () => elsewhere;
  sandbox.run(1);
  mob.teleport(at(-15, 0, 0));
  sandbox.run(2);
  sandbox.world.readViews = () => EVERYTHING;
  expect(sandbox.runUntil(() => roleOf(mob) !== "idle", 2)).toBe(false);
  expect(mob.animator.figure.playback.isLive).toBe(true);
});

test("zombies that shuffle in a queue seldom flash their walk", async () => {
  const level = new Level().floor(40, 4).player([10, 0, 0]);
  for (let n = 0; n < 60; n++)
    level.mob(`M${n}`, "zombie", [8 - Math.floor(n / 3), 0, (n % 3) - 1], { speed: 2.6 });
  const sandbox = await openWith(level);
  sandbox.world.readViews = () => EVERYTHING;
  for (const mob of sandbox.mobs) mob.moveControl.follow(sandbox.entity("Player"));
  sandbox.run(8);
  const setOffAt = new Map();
  const walks = [];
  for (let step = 0; step < 600; step++) {
    sandbox.step();
    for (const mob of sandbox.mobs) {
      const isWalking = roleOf(mob) === "walk";
      if (isWalking && !setOffAt.has(mob)) setOffAt.set(mob, step);
      if (isWalking || !setOffAt.has(mob)) continue;
      walks.push(step - setOffAt.get(mob));
      setOffAt.delete(mob);
    }
  }
  expect(sandbox.mobs.filter(({ moveControl }) => moveControl.isQueuing).length).toBeGreaterThan(
    30,
  );
  expect(walks.filter((steps) => steps > 6).length).toBeGreaterThan(20);
  expect(walks.filter((steps) => steps <= 6).length).toBeLessThan(30);
});
