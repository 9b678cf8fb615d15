import { expect, test, vi } from "vitest";
import { Gate } from "../../src/core/behavior/gate";
import { SWARM_FIELDS } from "../../src/core/saving/horde_shape";
import { Fields } from "../../src/core/saving/shape";
import { PRESETS } from "../support/arena";
import { inMidAction, openCrowd, play, playCrowd } from "../support/saves";

const ADVICE =
  "Give each an entry in its shape in src/core/saving, or list it there as unsaved if it is a constant, " +
  'scratch or derived. After a rename, keep the key: `oldName: at("newName", shape)`.';

/** The objects that a save looks into, each with the fields that it has a word on. */
function describedIn(sandbox) {
  const described = new Map();
  const add = (object, field, isSaved) => {
    const fields = described.get(object) ?? described.set(object, new Map()).get(object);
    fields.set(field, isSaved || fields.get(field));
  };
  const spy = vi.spyOn(Fields.prototype, "write");
  expect(sandbox.saveWorld()).not.toBe("");
  spy.mock.calls.forEach(([holder], call) => {
    const { entries, rules } = spy.mock.contexts[call];
    for (const field of rules.unsaved ?? []) add(holder, field, false);
    for (const { path } of entries)
      path?.reduce((object, field) => (add(object, field, true), object?.[field]), holder);
  });
  spy.mockRestore();
  return described;
}

function faultsIn(sandbox) {
  const faults = [];
  for (const [object, fields] of describedIn(sandbox)) {
    const isPlain = object?.constructor === Object;
    const name = isPlain
      ? `{ ${Object.keys(object).slice(0, 3).join(", ")}, … }`
      : object?.constructor.name;
    if (name === "SandboxSaves") continue;
    for (const field of Object.keys(object ?? {}))
      if (!fields.has(field)) faults.push(`${name}.${field} is neither saved nor listed`);
    for (const [field, isSaved] of fields) {
      const isOptional = isPlain && ["stoppedAt", "failed", "type"].includes(field);
      if (isSaved && !isOptional && !(field in (object ?? {})))
        faults.push(`${name}.${field} is saved, but is gone`);
    }
  }
  return faults;
}

async function crowdInMidAction() {
  const sandbox = await openCrowd();
  for (let step = 0; step < 90; step++) playCrowd(sandbox);
  return sandbox;
}

test("every field of a class that is saved is either saved or listed as not needing it", async () => {
  const faults = faultsIn(await crowdInMidAction());
  for (const preset of ["bat", "dolphin", "breacher", "soldier", "spitter", "horde"]) {
    const sandbox = await inMidAction(preset, 0);
    for (let step = 0; step < 240; step++) {
      play(sandbox);
      if (step % 30 === 29) faults.push(...faultsIn(sandbox));
    }
  }
  expect([...new Set(faults)], ADVICE).toEqual([]);
});

test("a new field is named, and so is one that has gone", async () => {
  const sandbox = await inMidAction("zombie", 1);
  const { follower } = sandbox.mob("First").moveControl;
  follower.patience = 0;
  delete follower.outdated;
  expect(faultsIn(sandbox)).toEqual([
    "PathFollower.patience is neither saved nor listed",
    "PathFollower.outdated is saved, but is gone",
  ]);
});

const words = (text) => text.split(/\s+/);

test("the classes that are saved by code of their own have no new field", async () => {
  const [crowd, horde] = [await crowdInMidAction(), await inMidAction("horde", 1)];
  const { fields, paths, props } = crowd.world.simulation;
  const { field } = fields.demands[0];
  const { thinker } = crowd.mobs[0];
  const { scent } = (await inMidAction("wolf", 70)).world.simulation;
  const known = [
    [
      thinker.brain.life,
      words(`running stopReason stoppedAt held hasRequests announced benchedUntil errorReported
        behavior mob name localId parent children isQuestion hooks whyStarted whyStopped verdict
        shortcut first next carriesOn`),
    ],
    [thinker, words("mob targetSelector goalSelector brain roots hasGoals brainLife")],
    [
      new Gate(thinker.brain.life, [], true),
      words("lastScores life considerations needsAll passed"),
    ],
    [horde.entity("First").swarm, SWARM_FIELDS],
    [horde.entity("First").spacing, words("holders swarm width slotsPerMetre place")],
    [field, words("target layers ready draft open aimedAt goal version isLastLeg")],
    [field.ready, words("goal expanded graph exits anchors lengths")],
    [scent.cells.all[0], words("x y z value sides gathered mark")],
    [paths, words("waiting count")],
    [props, words("byType")],
  ];
  const added = known.flatMap(([object, names]) =>
    Object.keys(object).flatMap((key) =>
      names.includes(key) ? [] : `${object.constructor.name}.${key}`,
    ),
  );
  expect(added, "See that src/core/saving restores each or need not, then list it here.").toEqual(
    [],
  );
});

/** Set and used up within one tick, or worked out from constants. */
const SCRATCH = ["resumeAt", "found", "literal", "literalType"];

test("a stock behaviour or consideration changes nothing but its state", async () => {
  const changed = new Set();
  for (const preset of PRESETS.filter((name) => name !== "horde")) {
    const sandbox = await inMidAction(preset, 0);
    const behaviors = sandbox
      .mob("First")
      .thinker.everyBehavior()
      .map(({ behavior }) => behavior);
    const gates = behaviors.flatMap(Object.values).filter((value) => value instanceof Gate);
    const parts = [...behaviors, ...gates.flatMap(({ considerations }) => considerations)];
    const before = parts.map((part) => ({ ...part }));
    for (let step = 0; step < 130; step++) play(sandbox);
    parts.forEach((part, index) => {
      for (const key of Object.keys(part))
        if (!Object.is(part[key], before[index][key]) && !SCRATCH.includes(key))
          changed.add(`${part.constructor.name}.${key}`);
    });
  }
  expect([...changed], "Keep each in `state`.").toEqual([]);
});
