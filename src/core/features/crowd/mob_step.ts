import type { Agent } from "../../kernel/agent";
import { Tier } from "../../services/detail/detail";

/** For this many seconds after it is hurt. */
const ALARM_TIME = 2;

/** Whether a mob thinks on every tick, whatever its detail. */
export function isAlarmed({ body, clock, health }: Agent): boolean {
  return (
    body.leap.active || body.dashes.top !== null || clock.now < health.state.hurtAt + ALARM_TIME
  );
}

export function advanceClock(mob: Agent, seconds: number): void {
  if (!mob.isActive) return;
  mob.clock.advance(seconds);
  if (mob.detail.tier !== Tier.Full && !isAlarmed(mob)) mob.clock.skipTicks();
}

/** Physics takes a body one `step` on, so only a slide can make up for the steps that a mob sat out. */
export function move(mob: Agent, step: number): void {
  const { body, detail } = mob;
  if (!mob.isActive) return;
  if (!body.hasShape) return mob.components.run(mob.components.step, "step", detail.owed);
  if (detail.coasts) {
    detail.coasted += step;
    return body.coast(step);
  }
  const { isMounted } = body;
  const seconds = detail.owed + detail.coasted;
  if (!isMounted) mob.moveControl.stepSafely((body.maySlide ? detail.owed : step) + detail.coasted);
  mob.lookControl.turn(seconds);
  detail.coasted = 0;
  if (isMounted) mob.rider.carry();
  else body.move(step);
  if (mob.components.step.length > 0) mob.components.run(mob.components.step, "step", seconds);
}
