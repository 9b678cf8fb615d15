// meta-description: Walks up to the target
import * as core from "res://addons/mobmind/lib/core.js";
import { AIAction } from "res://addons/mobmind/lib/mobmind.js";

export class _CLASS_Logic extends core.Action.with({ gap: core.metres(1, "How near it gets.") }) {
  override flags = core.Channel.Move;
  override canUse(): boolean {
    return this.mob.target !== null || this.decline("it has no target");
  }
  override tick(): core.Status {
    const { moveControl, target } = this.mob;
    moveControl.follow(target, 1, this.params.gap);
    return moveControl.outcome === "arrived" ? core.Status.Success : core.Status.Running;
  }
}

export default class _CLASS_ extends AIAction.of(_CLASS_Logic) {}
