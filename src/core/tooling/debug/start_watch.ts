import type { Agent } from "../../kernel/agent";
import type { Lifecycle } from "../../kernel/behavior/lifecycle";

interface Mark {
  running: boolean;
  stoppedAt: number;
}

/** Notices chosen behaviours starting, even those that send no signal or end within one tick. */
export class StartWatch {
  private readonly marks = new WeakMap<Lifecycle, Mark>();
  private readonly ticksSeen = new WeakMap<Agent, number>();

  constructor(private readonly ids: readonly string[]) {}

  /** One that has started since the last call. The first call for a mob only takes note. */
  findStart(mob: Agent): Lifecycle | null {
    const ticksSeen = this.ticksSeen.get(mob);
    if (ticksSeen === mob.clock.ticks) return null;
    this.ticksSeen.set(mob, mob.clock.ticks);
    let started: Lifecycle | null = null;
    for (const life of mob.everyBehavior()) {
      if (!this.ids.includes(life.id)) continue;
      const { running, stoppedAt } = life;
      const before = this.marks.get(life) ?? { running: false, stoppedAt: -Infinity };
      const hasStopped = stoppedAt !== before.stoppedAt;
      if (before.running ? hasStopped && running : hasStopped || running) started ??= life;
      this.marks.set(life, { running, stoppedAt });
    }
    return ticksSeen === undefined && mob.clock.ticks > 0 ? null : started;
  }
}
