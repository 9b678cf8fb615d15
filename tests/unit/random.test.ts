import { expect, test } from "vitest";
import { Agent } from "../../src/core";
import { Random } from "../../src/core/base/random";
import { Rig } from "../support/rig";

const draws = (random, count = 5) => Array.from({ length: count }, () => random.next());

test("a seed repeats its stream, and another seed or mob has another", () => {
  const stream = draws(new Rig(7).mob.random);
  expect(draws(new Rig(7).mob.random)).toEqual(stream);
  expect(draws(new Rig(8).mob.random)).not.toEqual(stream);
  expect(draws(new Agent(new Rig(7).sim).random)).not.toEqual(stream);
});

test("its state alone carries the stream on", () => {
  const [random, other] = [new Random(1), new Random(2)];
  draws(random);
  Object.assign(other.state, random.state);
  expect(draws(other)).toEqual(draws(random));
});

test.each([0, 1, 2 ** 32 - 1])(
  "pairs of draws from seed %i fill the unit square evenly",
  (seed) => {
    const random = new Random(seed);
    const cells = Array(16).fill(0);
    for (let i = 0; i < 16_000; i++)
      cells[Math.floor(random.next() * 4) * 4 + Math.floor(random.next() * 4)]++;
    expect(cells).toHaveLength(16);
    for (const count of cells) expect(Math.abs(count - 1000)).toBeLessThan(130);
  },
);

test.each([
  ["range", (random) => random.range(-2, 3), -2, 3],
  ["about", (random) => random.about(6), 3, 9],
])("%s spans its bounds", (_, draw, min, max) => {
  const random = new Random(1);
  const values = Array.from({ length: 2000 }, () => draw(random));
  expect(Math.min(...values)).toBeCloseTo(min, 1);
  expect(Math.max(...values)).toBeCloseTo(max, 1);
});

test.each([0, 0.25, 1])("a chance of %d comes up that often", (probability) => {
  const random = new Random(1);
  const hits = Array.from({ length: 4000 }, () => random.chance(probability)).filter(Boolean);
  expect(hits.length / 4000).toBeCloseTo(probability, 1);
});
