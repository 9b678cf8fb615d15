import { expect, test } from "vitest";
import { bool, choice, define, float, Goal, int, metres, points, text, vec3 } from "../../src/core";
import { snakeCase } from "../../src/core/declaration/params";
import { Rig } from "../support/rig";

const help = "Help.";
class Search extends Goal.with({
  searchRadius: metres(4, help),
  share: float(0.5, { min: 0, max: 1, help }),
  depth: float(-1, { max: 0, help }),
  tries: int(3, { min: 1, help }),
  loud: bool(false, { help }),
  group: text("players", { help }),
  mode: choice(["and", "or"], { help }),
  route: points({ help }),
}) {
  static title = "Search";
}

test.each([
  ["searchRadius", -4, "search_radius is -4; it must be 0 or more. Until then it is 4."],
  [
    "searchRadius",
    NaN,
    "search_radius is NaN; it must be a number, 0 or more. Until then it is 4.",
  ],
  ["searchRadius", Infinity, "search_radius is Infinity; it must be a number, 0 or more."],
  ["searchRadius", "4", 'search_radius is "4"; it must be a number, 0 or more.'],
  ["share", 1.5, "share is 1.5; it must be from 0 to 1."],
  ["depth", 2, "depth is 2; it must be 0 or less."],
  ["tries", 1.5, "tries is 1.5; it must be whole."],
  ["loud", 1, "loud is 1; it must be true or false."],
  ["group", {}, "group is an object; it must be text."],
  ["mode", "xor", 'mode is "xor"; it must be one of and, or.'],
  ["route", [vec3(NaN, 0, 0)], "route is a list of 1; it must be a list of finite points."],
  ["route", [null], "route is a list of 1; it must be a list of finite points."],
])("%s = %o is reported with the fix, and gives way to the default", (key, value, message) => {
  const { mob, problems } = new Rig();
  expect(new Search(mob, { [key]: value }).params).toEqual(define(Search).params);
  expect(problems).toEqual([expect.stringContaining(`Cow > Search: ${message}`)]);
  expect(() => define(Search, { [key]: value }, "Search")).toThrow(`Search: ${message}`);
});

test("the ends of a range are allowed, and inherited parameters have their defaults", () => {
  const given = { searchRadius: 0, share: 1, tries: 1, group: "" };
  expect(define(Search, given).params).toMatchObject({ ...given, priority: 5 });
});

test("a misspelt name is answered with the real ones", () => {
  expect(() => define(Search, { radius: 1 })).toThrow(
    /no parameter "radius"; use one of .*searchRadius/,
  );
});

test("parameters are a frozen copy, down to each point", () => {
  const point = vec3(1, 2, 3);
  const { params } = define(Search, { route: [point] });
  point.x = 9;
  expect(params.route).toEqual([vec3(1, 2, 3)]);
  expect([params, params.route, params.route[0]].map(Object.isFrozen)).toEqual([true, true, true]);
});

test.each([
  ["speedModifier", "speed_modifier"],
  ["AIAction", "ai_action"],
  ["maxTurnX", "max_turn_x"],
])("Godot sees %s as %s", (name, expected) => {
  expect(snakeCase(name)).toBe(expected);
});
