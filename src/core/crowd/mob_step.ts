import { Note } from "../behavior/note";
import type { Agent } from "../runtime/agent";
import { Tier } from "./detail";

/** For this many seconds after it is hurt. */
const ALARM_TIME = 2;

/** Whether a mob thinks on every tick, whatever its detail. */
export function isAlarmed({ body, clock, health }: Agent): boolean {
  return body.leap.active || body.dash.state.active || clock.now < health.state.hurtAt + ALARM_TIME;
}

export function advanceClock(mob: Agent, seconds: number): void {
  if (!isActive(mob)) return;
  mob.clock.advance(seconds);
  if (mob.detail.tier !== Tier.Full && !isAlarmed(mob)) mob.clock.skipTicks();
}

/** Takes the ticks that are due. */
export function think(mob: Agent): void {
  while (isActive(mob) && mob.clock.takeTick()) {
    Note.now = mob.now;
    mob.health.follow();
    mob.inventory.update();
    if (mob.mood.mind !== null && !mob.dead) takeTurns(mob);
    mob.thinker.tick();
    mob.targeting.update();
    mob.abilities.update();
  }
}

/** Physics takes a body one `step` on, so only a slide can make up for the steps that a mob sat out. */
export function move(mob: Agent, step: number): void {
  const { body, detail } = mob;
  if (!isActive(mob) || !body.hasShape) return;
  if (detail.coasts) {
    detail.coasted += step;
    return body.coast(step);
  }
  const { mounted } = mob.rider;
  if (!mounted) mob.moveControl.step((body.maySlide ? detail.owed : step) + detail.coasted);
  mob.lookControl.step(detail.owed + detail.coasted);
  detail.coasted = 0;
  if (mounted) mob.rider.step();
  else body.step(step);
  mob.restraint.step();
}

function isActive(mob: Agent): boolean {
  return mob.present && !mob.paused && !mob.suspended && !mob.remote;
}

function takeTurns(mob: Agent): void {
  for (let left = mob.clock.newTurns; left > 0; left--) {
    mob.smell.takeTurn();
    mob.mood.takeTurn();
    mob.regard.announce();
  }
}
