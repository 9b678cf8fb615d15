import { expect, test } from "vitest";
import { wordedFor2D } from "../../src/core/base/plane";

test("a message names the 2D classes", () => {
  expect(wordedFor2D("Add a CollisionShape3D child with a BoxShape3D, and pass Vector3s.")).toBe(
    "Add a CollisionShape2D child with a RectangleShape2D, and pass Vector2s.",
  );
});

test.each([
  'its variable "a Marker3D" is empty. Pick a ',
  "nothing is at Marker3D from the Mob. Pick a ",
  "res://Node3D/Area3D.tscn shows nothing. Pick a ",
  "../Path3D leads nowhere. Pick a ",
])("the game's own words stay as they are in: %s", (start) => {
  expect(wordedFor2D(`${start}Node3D.`)).toBe(`${start}Node2D.`);
});

test("what the game's code threw stays as it is", () => {
  const message = "its step threw TypeError: expected a Vector3\nand no Node3D";
  expect(wordedFor2D(message)).toBe(message);
});
