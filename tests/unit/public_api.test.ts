import { expect, test } from "vitest";
import { BROKEN, compare, currentApi, recordedApi } from "../../scripts/api/snapshot";

const api = currentApi();
const { added, lost } = compare(recordedApi(), api);

test("nothing in the public API is removed or changed", () => {
  expect(lost, BROKEN).toEqual([]);
});

test("every addition to the public API is recorded", () => {
  expect(added, "If these are meant to be public for good, run npm run api.").toEqual([]);
});

test("a changed default or a lost member counts as a break, and a new optional argument does not", () => {
  const broken = ["godot Mob property speed: float = -1", "sandbox Sandbox fly(): void"];
  const kept = [
    "godot Mob method hurt(amount: float) -> void",
    "godot AttackAction property mode choice or",
  ];
  expect(compare([...broken, ...kept], api).lost).toEqual(broken);
});
