import { TICK, tickFor } from "../../base/clock";
import { distance, length } from "../../base/math/vec3";
import { typeName } from "../../declaration/definition";
import type { Agent } from "../../kernel/agent";
import { Decider } from "../../kernel/behavior/decider";
import type { Lifecycle } from "../../kernel/behavior/lifecycle";
import { Tier } from "../../services/detail/detail";

/** By tier, the seconds between the thoughts of a mob that waits for nothing. */
const THINK_INTERVAL = [TICK, 1 / 3, 1];
/** With its target this near, a blow may fall at any moment. In metres. */
const STRIKING_DISTANCE = 2.5;
/** The longest that a mob goes without being asked whether it is alert. In seconds. */
export const NOTICE = 1 / 3;

/** Seconds between one mob's thoughts and the next's. The golden ratio spreads any number evenly. */
const STAGGER = 0.618034;

/** Whether a mob is in, or about to be in, something whose outcome hangs on each tick. */
export function needsEveryTick(mob: Agent): boolean {
  const { body, clock, detail, target } = mob;
  if (clock.elapsed < detail.alertUntil || body.leap.active || body.dashes.top !== null)
    return true;
  if (target === null || mob.dead) return false;
  const gap = distance(mob.position, target.position) - mob.radius - target.radius;
  return gap < STRIKING_DISTANCE + (mob.speed + length(target.velocity)) * NOTICE;
}

/** The seconds until a mob has to be asked whether it will think. It is also asked whenever it steers. */
export function untilThought({ clock, detail }: Agent): number {
  if (detail.tier === Tier.Full || detail.isAlert) return clock.untilTick;
  // One that steers at each stride can wait for that. One on a course would think too seldom.
  const isOnCourse = detail.course.left > 0 || detail.course.strides > 0;
  const at = isOnCourse && !detail.thinkDue ? detail.thinkAt : Infinity;
  return Math.min(at, detail.wakeAt, detail.noticeAt) - clock.elapsed;
}

/** Has a mob with less than full detail think, and works out when it next has to. */
export function thinkAhead(mob: Agent): void {
  const { clock, detail, sim } = mob;
  if (!clock.owesTick) return;
  const { backlog } = sim;
  clock.soonest = detail.wakeAt = Infinity;
  mob.think();
  if (hasTickedScript(mob.roots, clock.now)) sim.schedule.keepTicking(mob);
  const isBusy = sim.backlog > backlog || clock.elapsed < detail.tickingUntil;
  // One change often sets off the next. A goal selector looks at its goals on only one of two ticks in a row.
  const followUp = isBusy ? TICK : clock.span === 1 ? 2 * TICK : Infinity;
  detail.wakeAt = Math.min(detail.wakeAt, tickFor(Math.min(clock.soonest, clock.now + followUp)));
  const interval = THINK_INTERVAL[detail.tier];
  detail.thinkAt = clock.elapsed + interval - ((clock.elapsed + mob.serial * STAGGER) % interval);
}

/** Whether a behaviour that is not one of ours is at work. It may well do so much on each tick, as the templates do. */
function hasTickedScript(lives: readonly Lifecycle[], now: number): boolean {
  for (let i = 0; i < lives.length; i++) {
    const { behavior, children, isQuestion, running, stoppedAt } = lives[i];
    if (isQuestion || !(running || stoppedAt === now)) continue;
    if (typeName(behavior.definition.type) === undefined) return true;
    if (!(behavior instanceof Decider && behavior.isReadyMade) && hasTickedScript(children, now))
      return true;
  }
  return false;
}
