import { expect, test } from "vitest";
import { Rig } from "../support/rig";

test("it keeps where someone was, until memory_duration has passed", () => {
  const rig = new Rig();
  const { memory } = rig.mob;
  const player = rig.entity("Player");
  expect([memory.ageOf(player), memory.placeOf(player)]).toEqual([Infinity, null]);
  player.position.x = 3;
  memory.note(player);
  player.position.x = 9;
  rig.tick(400);
  expect([memory.ageOf(player), memory.placeOf(player)]).toEqual([20, { x: 3, y: 0, z: 0 }]);
  rig.tick();
  expect([memory.ageOf(player), memory.placeOf(player)]).toEqual([Infinity, null]);
});

test.each([
  ["the oldest", null, 0],
  ["the oldest but the target", 0, 1],
])("when it is full, %s is forgotten", (_, target, forgotten) => {
  const rig = new Rig();
  const crowd = Array.from({ length: 9 }, (_, index) => rig.entity(String(index)));
  if (target !== null) rig.mob.setTarget(crowd[target]);
  for (const other of crowd) {
    rig.mob.memory.note(other);
    rig.tick();
  }
  expect(crowd.filter((other) => rig.mob.memory.placeOf(other) === null)).toEqual([
    crowd[forgotten],
  ]);
});
