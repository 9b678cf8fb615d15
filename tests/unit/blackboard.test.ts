import { expect, test } from "vitest";
import { Rig } from "../support/rig";

test.each(["ammo", "", "__proto__", "constructor", "$"])(
  "a variable named %j can be set, saved and deleted",
  (name) => {
    const { mob } = new Rig();
    const board = mob.blackboard;
    expect([board.has(name), board.get(name)]).toEqual([false, undefined]);
    board.set(name, 1);
    board.set(name, { shells: 0 });
    const save = mob.saveState();
    board.delete(name);
    expect(board.has(name)).toBe(false);
    mob.loadState(save);
    expect(board.get(name)).toEqual({ shells: 0 });
  },
);

test("null is a value, and mobs share none", () => {
  const [one, other] = [new Rig().mob.blackboard, new Rig().mob.blackboard];
  one.set("home", null);
  expect([one.has("home"), other.has("home")]).toEqual([true, false]);
});
