import { expect, test } from "vitest";
import { Action, catalogue, Condition, define, metres } from "../../src/core";
import { labelOf } from "../../src/core/declaration/label";

const make = (name, params = {}, ...ownName) =>
  define(catalogue.find((entry) => entry.name === name).type, params, ...ownName);
const near = make("TargetInRangeCondition", { distance: 2 });
const hurt = make("LowHealthCondition");

test.each([
  ["Target within 2 m", near],
  ["Target within 1.6 m of its body", make("TargetInRangeCondition", { betweenBodies: true })],
  ["Target within 1.6 m", make("TargetInRangeCondition", { distance: Math.fround(1.6) })],
  ["Not: health below 25%", make("LowHealthCondition", { invert: true })],
  ["Direct line of sight", make("DirectLineOfSightCondition")],
  ["Escape (safe distance 7 m)", make("EscapeAction", { safeDistance: 7 })],
  ["Attack if target within 2 m", make("AttackAction", { considerations: [near] })],
  [
    "Escape if target within 2 m or health below 25%",
    make("EscapeAction", { considerations: [near, hurt], mode: "or" }),
  ],
  ["Attack (weight 2)", make("UtilityDecision", { action: make("AttackAction"), weight: 2 })],
  [
    "Distance to target, from 0 to 10, inverse linear",
    make("VariableConsideration", {
      input: make("DistanceToTargetInput"),
      normalization: make("InRangeNormalization"),
      curve: make("ResponseCurve", { preset: "Inverse Linear" }),
    }),
  ],
  ["[b]Close", make("TargetInRangeCondition", {}, "[b]Close")],
])("%s", (label, definition) => expect(labelOf(definition)).toBe(label));

test("a label is not the name that signals and saves use", () => {
  expect(near).toMatchObject({ name: "TargetInRangeCondition", id: "TargetInRangeCondition" });
});

test.each(catalogue.filter(({ type }) => "describe" in type))(
  "$name describes itself",
  ({ type }) => {
    const defaults = Object.entries(type.specs).map(([key, spec]) => [key, spec.default]);
    expect(type.describe(Object.fromEntries(defaults))).toMatch(/^(?!.*(undefined|NaN))[A-Z]/);
  },
);

test("a user's type describes itself, or else gets its class's name and changed values", () => {
  class Near extends Condition.with({ radius: metres(1, "") }) {
    static describe = ({ radius }) => `Home within ${radius} m`;
  }
  class Broken extends Action.with({ radius: metres(1, "") }) {
    static describe() {
      throw new Error("oops");
    }
  }
  expect(labelOf(define(Near, { radius: 3 }))).toBe("Home within 3 m");
  expect(labelOf(define(Broken, { radius: 3 }), "DigHoleAction")).toBe("Dig hole (radius 3 m)");
});
