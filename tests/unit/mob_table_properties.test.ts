import { expect, test } from "vitest";
import { Random } from "../../src/core/base/random";
import { PRESET_FOLDER } from "../support/arena";
import { openCrowd, playCrowd } from "../support/saves";
import { at } from "../support/stage";

const STEPS = 400;

const somewhere = (random) => at(random.range(-20, 20), 0, random.range(16, 22));

/** What a game may do to a mob between two steps. */
const DEEDS = [
  (mob) => mob.setPaused(!mob.paused),
  (mob) => (mob.suspended ? mob.resume() : mob.suspend()),
  (mob, { sandbox }) => mob.hurt(1, sandbox.entity("Player")),
  (mob, { sandbox }) => mob.setTarget(mob.target === null ? sandbox.entity("Player") : null),
  (mob, { random }) => mob.moveTo(somewhere(random)),
  (mob, { random }) => mob.push(at(random.range(-3, 3), 0, 2)),
  (mob, { sandbox, random }) => sandbox.place(mob.name, somewhere(random)),
  (mob, { sandbox }) => sandbox.set(mob.name, "always_full_detail", !mob.params.alwaysFullDetail),
  (mob, { sandbox }) => sandbox.free(mob.name),
  (_mob, { sandbox, random }) => sandbox.spawn(`${PRESET_FOLDER}/zombie.tscn`, somewhere(random)),
];

async function trace(seed, { mayWait }) {
  const sandbox = await openCrowd(seed);
  const random = new Random(seed);
  const pick = (list) => list[Math.floor(random.next() * list.length)];
  const { scheduler } = sandbox.world.simulation;
  const visit = scheduler.visit.bind(scheduler);
  const result = { steps: [], visits: 0 };
  scheduler.visit = (...args) => (result.visits++, visit(...args));
  for (let step = 0; step < STEPS; step++) {
    if (step > 0 && random.chance(0.15)) pick(DEEDS)(pick(sandbox.mobs), { sandbox, random });
    if (!mayWait) scheduler.table.putOffVisit = ({ detail }) => detail.visitNextStep();
    playCrowd(sandbox);
    result.steps.push(
      sandbox.mobs
        .map(({ position: { x, z }, clock, cell }) => [x, z, clock.elapsed, clock.ticks, cell])
        .join(" "),
    );
  }
  return result;
}

test.each([1, 2, 3])(
  "mobs do just as they would if each step visited them, seed %i",
  async (seed) => {
    const usual = await trace(seed, { mayWait: true });
    const watched = await trace(seed, { mayWait: false });
    expect(usual.steps.findIndex((mobs, step) => mobs !== watched.steps[step])).toBe(-1);
    expect(usual.visits).toBeLessThan(0.6 * watched.visits);
  },
);
