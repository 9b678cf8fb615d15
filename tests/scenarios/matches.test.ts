import { expect, test } from "vitest";
import { Sandbox } from "../../src/sandbox";

test("a four-a-side match ends on each of 20 seeds, and both sides win some", async () => {
  const wins = { Red: 0, Blue: 0 };
  for (let seed = 1; seed <= 20; seed++) {
    const sandbox = await Sandbox.open("demo_project/scenes/soldier.tscn", {
      seed,
      stepsPerSecond: 30,
    });
    const isWipedOut = (team) =>
      sandbox.mobs.every(({ name, dead }) => dead || !name.startsWith(team));
    const ended = sandbox.runUntil(() => isWipedOut("Red") || isWipedOut("Blue"), 300);
    expect([seed, ended, sandbox.problems]).toEqual([seed, true, []]);
    wins[isWipedOut("Red") ? "Blue" : "Red"]++;
    sandbox.close();
  }
  expect(Math.min(wins.Red, wins.Blue)).toBeGreaterThanOrEqual(4);
});
