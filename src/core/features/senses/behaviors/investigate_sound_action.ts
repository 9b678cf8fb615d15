import type { Status } from "../../../kernel/behavior/status";
import { Investigate } from "./investigate";

export class InvestigateSoundAction extends Investigate {
  static override help =
    "Goes to where it heard a sound, for as long as it remembers it, and looks round.";

  override canUse(): boolean {
    return this.mob.hearing.hasSound || this.decline("it has heard nothing");
  }

  override canContinueToUse(): boolean {
    return this.state.searchFrom !== null || this.canUse();
  }

  override start(): void {
    this.state.sound = -1;
  }

  override tick(): Status {
    this.followSound();
    return super.tick();
  }

  protected override giveUp(): void {
    this.mob.hearing.forget();
  }
}
