import type { Agent } from "../../kernel/agent";
import { Tier } from "./detail";

/** For how long a mob stays alert, on physics and ticking after it was given cause. In seconds. */
const ALERT_TIME = 2;
const PHYSICS_TIME = 0.3;
const TICKING_TIME = 0.125;

/** How anything gets the attention of a mob that thinks or steers less often than it could. */
export class Schedule {
  steps = 0;
  /** The length of the present step. */
  seconds = 1 / 60;

  /** Has it think on its next tick. */
  wake({ detail }: Agent): void {
    detail.wakeAt = 0;
    detail.course.end();
    detail.visitNextStep();
  }

  /** Brings a far mob's `now` up to date, for something that happens to it between its thoughts. */
  catchUp({ clock, detail }: Agent): void {
    if (detail.tier !== Tier.Full && !detail.isAlert) clock.skipTicks();
  }

  /** Has it think on every tick for a while, as in a fight. */
  alert(mob: Agent): void {
    mob.detail.alertUntil = mob.clock.elapsed + ALERT_TIME;
    this.wake(mob);
  }

  /** Has it take its next few ticks, for a script that counts them or watches the time, and names no deadline. */
  keepTicking({ clock, detail }: Agent): void {
    detail.tickingUntil = clock.elapsed + TICKING_TIME;
  }

  /** Has it steer at once, unless it has its node to catch up with. */
  hurry(mob: Agent): void {
    mob.detail.course.end();
    if (mob.detail.stride.lead === 0) this.interrupt(mob);
  }

  /** Has it steer at once, from where its node is. */
  interrupt(mob: Agent): void {
    const { detail } = mob;
    detail.stride.cut(mob.position);
    detail.course.end();
    detail.untilSteer = 0;
    mob.sim.grid.update(mob);
  }

  /** Has physics move it on every step for a while, as something else is moving it or is about to. */
  unsettle(mob: Agent): void {
    const { detail } = mob;
    if (!detail.coasts) this.interrupt(mob);
    detail.physicsUntil = mob.clock.elapsed + PHYSICS_TIME;
  }

  /** For one that is steering: has it do so again after about this long, if that is sooner. It rounds up to whole steps. */
  steerWithin({ detail }: Agent, seconds: number): void {
    if (seconds < detail.untilSteer)
      detail.untilSteer = Math.max(1, Math.ceil(seconds / this.seconds - 1e-6)) * this.seconds;
  }
}
