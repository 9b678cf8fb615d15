import { testScenariosUnder } from "../support/engine_scenarios";

testScenariosUnder("Jolt Physics");
