import { resource } from "../declaration/params";
import { Action } from "../kernel/behavior/action";
import { Goal } from "../kernel/behavior/goal";
import type { Lifecycle } from "../kernel/behavior/lifecycle";
import type { Status } from "../kernel/behavior/status";
import { instantiate, type MobRef } from "../kernel/part";

export class ActionGoal extends Goal.with({
  action: resource(() => Action, {
    inLabel: "title",
    help: "The action or decider to run, with its considerations.",
  }),
}) {
  static override help = "Runs any action as a goal. It takes the action's channels as its flags.";

  private readonly inner: Lifecycle | null;

  constructor(owner: MobRef, given?: Partial<ActionGoal["params"]>) {
    super(owner, given);
    this.inner = (this.params.action && instantiate(this.params.action, this.mob))?.life ?? null;
    if (this.inner !== null) this.life.adopt(this.inner);
    else this.mob.report("it has no action, so it never runs. Set its action.", this.life.name);
  }

  override canUse(): boolean {
    return this.inner?.mayStart() === true || this.decline("its action cannot start");
  }

  override canContinueToUse(): boolean {
    if (!this.isInterruptible() || this.inner?.mayContinue() === true) return true;
    return this.decline("its action cannot continue");
  }

  override isInterruptible(): boolean {
    return this.inner?.isInterruptible() ?? true;
  }

  override requiresUpdateEveryTick(): boolean {
    return true;
  }

  override start(): void {
    this.inner?.start("its goal started");
  }

  override tick(): Status | void {
    return this.inner?.tick();
  }
}
