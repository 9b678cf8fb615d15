import { expect, test } from "vitest";
import { vec3 } from "../../src/core";
import { nearestMob } from "../../src/core/tooling/debug/mob_debugger";
import { Rig } from "../support/rig";

/** The Cow is at 0 m, the Hero at 4 m, and the Wolf at 20 m. */
test.each([
  [[], 19, "Wolf"],
  [["players"], 19, "Cow"],
  [["npcs"], 19, "Wolf"],
  [["npcs"], 5, "Hero"],
])("with the Hero in %j and the camera at %d m, the %s is shown", (groups, x, name) => {
  const rig = new Rig();
  const hero = rig.addMob("Hero", vec3(4));
  rig.addMob("Wolf", vec3(20));
  for (const group of groups) rig.groups[group] = [hero];
  rig.tick();
  expect(nearestMob(rig.sim, vec3(x), null).name).toBe(name);
});
