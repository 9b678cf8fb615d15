import { describe } from "vitest";
import { soaks } from "../scenarios/suites";
import { engine } from "../support/engine";
import { testScenariosUnder } from "../support/engine_scenarios";
import { isV8 } from "../support/game";

const { chaos, memory } = soaks;

testScenariosUnder("Jolt Physics", { chaos });

// Godot does not count V8's heap, and V8 collects cycles when it sees fit.
describe.skipIf(engine && isV8())("on quickjs-ng", () => {
  testScenariosUnder("Jolt Physics", { memory });
});
