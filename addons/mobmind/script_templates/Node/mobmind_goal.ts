// meta-description: Rests to heal when it is hurt
import * as core from "res://addons/mobmind/lib/core.js";
import { Goal } from "res://addons/mobmind/lib/mobmind.js";

export class _CLASS_Logic extends core.Goal.with({
  healingPerTick: core.float(0.5, { min: 0, help: "The health that each tick gives back." }),
}) {
  override flags = core.GoalFlag.Move;
  override canUse(): boolean {
    return this.mob.health.current < this.mob.params.maxHealth || this.decline("it is not hurt");
  }
  override tick(): void {
    this.mob.heal(this.params.healingPerTick);
  }
}

export default class _CLASS_ extends Goal.of(_CLASS_Logic) {}
