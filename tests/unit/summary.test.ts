import { expect, test } from "vitest";
import { summarise } from "../../src/cli/summary";

test("a run's summary counts what became of a horde's agents", () => {
  const events = ["promoted", "promoted", "demoted", "agent_died"].map((signal, time) => ({
    time,
    mob: "Horde",
    signal,
    args: [],
  }));
  expect(summarise(events, 5)).toBe(
    "  Horde  agents made mobs: 2, mobs taken back: 1, agents killed: 1",
  );
});
