import { soaks } from "../scenarios/suites";
import { testScenariosUnder } from "../support/engine_scenarios";

testScenariosUnder("Jolt Physics", soaks);
