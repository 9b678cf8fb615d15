import { expect, test } from "vitest";
import { Random } from "../../src/core/base/random";
import { openCrowd, playCrowd } from "../support/saves";
import { at } from "../support/stage";

const namesOf = (entities) => entities.map(({ name }) => name).sort();

test.each([1, 2, 3])(
  "the grid finds those who are near, in a crowd on the move, seed %i",
  async (seed) => {
    const sandbox = await openCrowd(seed);
    const { grid } = sandbox.world.simulation;
    const random = new Random(seed);
    let total = 0;
    for (let step = 0; step < 400; step++) {
      playCrowd(sandbox);
      const one = sandbox.mobs[Math.floor(random.next() * sandbox.mobs.length)];
      const point = at(
        one.position.x + random.range(-2, 2),
        0,
        one.position.z + random.range(-2, 2),
      );
      const within = (radius) =>
        sandbox.mobs.filter(
          ({ position: { x, z } }) => Math.hypot(x - point.x, z - point.z) <= radius,
        );
      const out = [];
      out.length = grid.near(point, 3, out);
      const found = namesOf(out);
      // One on a stride is filed again only every few steps.
      expect(found).toEqual(expect.arrayContaining(namesOf(within(2.7))));
      expect([...namesOf(within(3)), "Player"]).toEqual(expect.arrayContaining(found));
      total += found.length;
      if (step % 50 === 49) sandbox.free(one.name);
      else if (step % 10 === 0) one.teleport(at(random.range(-20, 20), 0, 20));
    }
    expect(total).toBeGreaterThan(1000);
  },
);
