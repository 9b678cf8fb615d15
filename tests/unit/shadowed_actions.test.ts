import { expect, test } from "vitest";
import { catalogue, define } from "../../src/core";
import { reportShadowedActions } from "../../src/core/deciders/shadowed_actions";

const typeOf = (name) => catalogue.find((entry) => entry.name === name).type;
const make = (name, params = {}) => define(typeOf(name), params);
const approachIf = (mode, ...considerations) =>
  make("MoveToTargetAction", { considerations, mode });
const [attack, heal, stumble] = ["AttackAction", "HealAction", "StumbleAction"].map((name) =>
  make(name),
);
const [near, alive] = [make("TargetInRangeCondition"), make("TargetAliveCondition")];
const constant = (value) => make("ConstantConsideration", { value });

function warningsOf(...actions) {
  const warnings = [];
  reportShadowedActions(actions, (warning) => warnings.push(warning));
  return warnings;
}

test.each([
  ["an approach with no considerations", approachIf("and"), attack],
  ["an approach that only asks for a target", approachIf("and", alive), attack],
  [
    "an approach with one sure consideration of several",
    approachIf("or", near, constant(1)),
    attack,
  ],
  ["a wait", make("WaitAction"), heal],
  ["a controller", make("AIController"), heal],
])("%s hides what is below it", (_, above, below) => {
  expect(warningsOf(above, below)).toEqual([expect.stringContaining("can never run")]);
  expect(warningsOf(below, above)).toEqual([]);
});

class Timid extends typeOf("MoveToTargetAction") {}

test.each([
  ["an approach with a condition", approachIf("and", near, alive), attack],
  ["an approach that never passes", approachIf("and", constant(0)), attack],
  ["an approach, for what needs no target", approachIf("and"), heal],
  ["a controller, for a stumble", make("AIController"), stumble],
  ["a user's subclass", define(Timid), attack],
  ...["ReloadAction", "ClearObstacleAction", "DashAttackAction", "AttackAction"].map((name) => [
    name,
    make(name),
    approachIf("and"),
  ]),
])("%s leaves a turn", (_, above, below) => expect(warningsOf(above, below)).toEqual([]));
