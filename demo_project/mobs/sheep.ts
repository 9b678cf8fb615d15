import {
  AvoidEntityGoal,
  FloatGoal,
  PanicGoal,
  WaterAvoidingRandomStrollGoal,
} from "res://addons/mobmind/lib/core.js";
import { asScript, Mob } from "res://addons/mobmind/lib/mobmind.js";
import { GrazeGoal } from "./graze_goal";

/** A mob whose goals are written in code, with no nodes for them. */
export default class Sheep extends Mob {
  override registerGoals(): void {
    this.goalSelector.addGoal(0, new FloatGoal(this), "Float");
    this.goalSelector.addGoal(1, new PanicGoal(this, { speedModifier: 1.5 }), "Panic");
    this.goalSelector.addGoal(
      2,
      new AvoidEntityGoal(this, { avoidDistance: 3, safeDistance: 6 }),
      "Avoid",
    );
    this.goalSelector.addGoal(4, new GrazeGoal(this, { mouthfuls: 3 }), "Graze");
    this.goalSelector.addGoal(
      5,
      new WaterAvoidingRandomStrollGoal(this, { speedModifier: 0.6 }),
      "Stroll",
    );
  }
}

asScript(Sheep);
