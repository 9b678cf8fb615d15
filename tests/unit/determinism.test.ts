import { expect, test } from "vitest";
import { Sandbox } from "../../src/sandbox";

async function trace(scene, seed) {
  const sandbox = await Sandbox.open(`demo_project/scenes/${scene}.tscn`, { seed });
  sandbox.run(8);
  const result = { events: sandbox.events, saves: sandbox.mobs.map((mob) => mob.saveState()) };
  sandbox.close();
  return result;
}

test.each(["cow", "zombie", "dolphin", "bat"])(
  "the %s scene repeats exactly with one seed, and not with another",
  async (scene) => {
    const first = await trace(scene, 7);
    expect((await trace(scene, 8)).events).not.toEqual(first.events);
    expect(await trace(scene, 7)).toEqual(first);
  },
);
