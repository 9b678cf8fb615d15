import { testScenariosUnder } from "../support/engine_scenarios";

testScenariosUnder("GodotPhysics3D");
