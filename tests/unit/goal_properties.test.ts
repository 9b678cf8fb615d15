import fc from "fast-check";
import { expect, test } from "vitest";
import { Status } from "../../src/core";
import { Rig } from "../support/rig";

const flags = fc.integer({ min: 0, max: 31 });
const traits = fc.record({
  usable: fc.constantFrom(true, true, false),
  interruptible: fc.boolean(),
  everyTick: fc.boolean(),
  status: fc.constantFrom(Status.Running, Status.Running, Status.Success, Status.Failure),
  throwsIn: fc.constantFrom(
    ...Array(12).fill(""),
    "canUse",
    "start",
    "tick",
    "stop",
    "isInterruptible",
  ),
});

const UPSETS = {
  change: (_, goal, event) => Object.assign(goal, event.traits),
  disable: ({ mob }, _, event) => mob.goalSelector.disableFlags(event.flags),
  enable: ({ mob }) => mob.goalSelector.enableFlags(31),
  stun: ({ mob }) => mob.stun(0.1),
  remove: ({ mob }, goal) => mob.goalSelector.removeGoal(goal),
  readd: ({ mob }, goal) => {
    mob.goalSelector.removeGoal(goal);
    mob.goalSelector.addGoal(2, goal, goal.label);
  },
  restart: ({ mob }) => {
    mob.suspend();
    mob.resume();
  },
};

const goalSets = fc.array(fc.record({ priority: fc.nat(3), flags, traits }), {
  minLength: 1,
  maxLength: 8,
});
const histories = fc.array(
  fc.record({
    upset: fc.constantFrom("change", "change", ...Object.keys(UPSETS)),
    from: fc.constantFrom("game", "canUse", "start", "tick", "stop"),
    actor: fc.nat(7),
    subject: fc.nat(7),
    flags,
    traits,
  }),
  { minLength: 10, maxLength: 40 },
);

/** Plays a history, with each upset coming from the game or from inside some goal's hook. */
function callsOf(goalSet, history) {
  const rig = new Rig();
  const goals = goalSet.map(({ priority, flags, traits }, index) =>
    rig.goal(priority, String(index), { flags, ...traits }),
  );
  const calls = history.flatMap((event) => {
    const actor = goals[event.actor % goals.length];
    const upset = () => {
      actor.on = {};
      UPSETS[event.upset](rig, goals[event.subject % goals.length], event);
    };
    if (event.from === "game") upset();
    else actor.on = { [event.from]: upset };
    return rig.tick();
  });
  rig.sim.remove(rig.mob);
  return [...calls, ...rig.tick(2)];
}

test("no flag is ever held twice, and every start has exactly one stop", () => {
  let starts = 0;
  const property = fc.property(goalSets, histories, (goalSet, history) => {
    const running = new Set();
    for (const call of callsOf(goalSet, history)) {
      const [index, hook] = call.split(" ");
      const goal = goalSet[index];
      expect(running.has(goal), call).toBe(hook !== "start");
      if (hook === "stop") running.delete(goal);
      if (hook !== "start") continue;
      expect([...running].filter((other) => other.flags & goal.flags)).toEqual([]);
      running.add(goal);
      starts++;
    }
    expect([...running]).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(starts).toBeGreaterThan(1000);
});
