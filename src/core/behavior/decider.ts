import { Action } from "./action";
import type { Behavior } from "./behavior";
import type { Lifecycle } from "./lifecycle";

/** A behaviour that holds behaviours, and drives them through their `life`. */
export class Decider extends Action {
  static override readonly abstract = true;
  static override help = "Chooses what a mob does. Pick one of its subtypes.";

  /** Whether it keeps ticking as the brain of a dead mob. */
  readonly outlivesMob: boolean = false;

  override requiresUpdateEveryTick(): boolean {
    return true;
  }

  protected adopt(child: Behavior, name?: string): Lifecycle {
    this.life.adopt(child.life, name);
    return child.life;
  }
}
