import fc from "fast-check";
import { expect, test } from "vitest";
import * as core from "../../src/core";
import { Shortcut } from "../../src/core/behavior/series";
import { Rig } from "../support/rig";
import { leaf, script, startScript } from "../support/scripted";

const { define, task, Status } = core;
const { Running, Success, Failure } = Status;
const playsSpec = { plays: core.text("", { help: "" }) };

/** Takes the next letter each time that it is asked, round and round. */
function play(behavior) {
  const { plays } = behavior.params;
  const letter = plays[(behavior.turn = (behavior.turn ?? -1) + 1) % plays.length];
  script.calls.push(`${behavior.life.id} ${letter} as ${behavior.mob.acting?.id}`);
  if (letter === "T") throw "boom";
  if (letter === "W") behavior.decline("it says why");
  if (letter === "L") behavior.mob.lookControl.setLookAt({ x: 1, y: 0, z: 0 });
  return { R: Running, S: Success, L: Success, F: Failure, W: Failure }[letter];
}

class Instant extends core.Task.with(playsSpec) {
  tick() {
    return play(this);
  }
}

class Question extends core.ConditionTask.with(playsSpec) {
  test() {
    return play(this) === Status.Success;
  }
}

const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 4, depthSize: "large" },
    fc.oneof(
      fc.stringMatching(/^[SFRL]{1,5}[SSFWTN]$/).map((plays) => task(Instant, { plays })),
      fc.stringMatching(/^[SF]{1,5}[SFWT]$/).map((plays) => task(Question, { plays })),
      fc.stringMatching(/^R?[SF]$/).map((plays) => leaf("Leaf", plays)),
    ),
    fc
      .tuple(
        fc.constantFrom(core.Sequence, core.Selector),
        fc.constantFrom("none", "none", "none", "both"),
        fc.array(tie("tree"), { minLength: 1, maxLength: 3 }),
      )
      .map(([type, abort, children]) => task(type, { abort }, children)),
    fc
      .tuple(fc.constantFrom(core.TreeRoot, core.Inverter), tie("tree"))
      .map(([type, child]) => task(type, {}, [child])),
  ),
}));

test("the short way through a tree leaves the same calls, signals, errors and reasons as the long way", () => {
  const shortcuts = [0, 0, 0, 0];
  const trace = (definition, mayCutShort) => {
    const rig = new Rig();
    startScript();
    rig.configure(rig.mob, { brain: define(core.BehaviorTree, { tree: definition }) });
    const lives = rig.mob.thinker.everyBehavior();
    return Array.from({ length: 40 }, (_, tick) => {
      if (tick % 13 === 12) rig.mob.thinker.stopAll("interrupted");
      for (const life of lives) {
        if (!mayCutShort) life.shortcut = Shortcut.None;
        shortcuts[life.shortcut]++;
      }
      rig.tick();
      return [
        script.calls.splice(0),
        rig.signals.splice(0),
        rig.problems.splice(0),
        rig.mob.explain(),
        rig.mob.acting,
        rig.mob.lookControl.state.active,
        lives.map(({ running, stopReason, stoppedAt }) => [running, stopReason, stoppedAt]),
      ];
    });
  };
  fc.assert(
    fc.property(tree, (definition) => {
      expect(trace(definition, true)).toEqual(trace(definition, false));
    }),
    { seed: 3, numRuns: 150 },
  );
  expect(Math.min(...shortcuts)).toBeGreaterThan(1000);
});
