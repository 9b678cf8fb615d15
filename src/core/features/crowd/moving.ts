import { angleBetween } from "../../base/math/angles";
import { copy, flatDistance, flatLength, set, vec3 } from "../../base/math/vec3";
import type { Agent } from "../../kernel/agent";
import type { Landing } from "../../kernel/world";
import { Tier } from "../../services/detail/detail";
import { NOTICE } from "./thinking";

/** By tier, the most seconds for which a mob keeps its velocity. Full detail does so only in a crowd. */
const STEER_INTERVAL = [1 / 15, 0.15, 1 / 3];
/** One that stands in a queue rests this many times as long. */
const REST_IN_QUEUE = 2;
/** A landing may be off the slope that it is on by this many metres, and a tenth of the stride. */
const UNEVENNESS = 0.02;

/** In view a node hops by a pixel at most, and by this many metres. */
const LONGEST_HOP = 0.1;

const landing: Landing = { position: vec3(), floorNormal: vec3() };

/** The most seconds until a mob that does not move by itself, or has no body, is read again. */
export function restOf({ detail }: Agent): number {
  return detail.tier === Tier.Full || detail.isAlert ? 0 : STEER_INTERVAL[detail.tier];
}

/** Chooses a mob's velocity and sets it going. True if that is on a stride. `pixel` is as `pixelAt` gives it. */
export function steer(mob: Agent, step: number, pixel: number, isCrowded: boolean): boolean {
  const { body, detail, sim } = mob;
  const seconds = detail.sinceSteer;
  const { isMounted, isSureFooted } = body;
  const brisk = isCrowded && !mob.params.alwaysFullDetail ? STEER_INTERVAL[Tier.Full] : step;
  const isFree = isSureFooted && !body.onWall && mob.clock.elapsed > detail.physicsUntil;
  const isCalm = isFree && isEasyGoing(mob);
  const rest = isCalm ? STEER_INTERVAL[detail.tier] : isSureFooted ? brisk : step;
  const waits = isFree && rest > step && mob.moveControl.isQueuing;
  planRest(mob, waits ? REST_IN_QUEUE * rest : rest, step);
  detail.noticeAt = detail.untilSteer > NOTICE + step ? mob.clock.elapsed + NOTICE : Infinity;
  const isSmooth = !isCalm || detail.isSeen;
  limitStride(mob, isSmooth);

  const {
    yaw,
    lookControl: {
      state: { headYaw },
    },
  } = mob;
  if (!isMounted) mob.moveControl.stepSafely(isSureFooted ? seconds : step);
  mob.lookControl.turn(seconds);
  if (detail.untilSteer > step && !body.isSureFooted) detail.untilSteer = step;
  limitStride(mob, isSmooth);
  const strides = isFree && detail.untilSteer > 1.5 * step && findLanding(mob);
  detail.coasts = !strides;
  if (strides) {
    const isRigid = sim.world.isFlat && !mob.params.rotates && mob.params.head === "";
    const turned = isRigid
      ? 0
      : Math.abs(angleBetween(yaw, mob.yaw)) +
        Math.abs(mob.lookControl.state.headYaw - headYaw) / 2;
    beginStride(mob, turned, pixel);
    return true;
  }
  sim.schedule.steerWithin(mob, brisk);
  copy(detail.steered, mob.velocity);
  if (isMounted) mob.rider.carry();
  else coast(mob, step);
  return false;
}

/** One step on physics. */
export function coast(mob: Agent, step: number): void {
  const { body, detail } = mob;
  const { onWall } = body;
  mob.velocity.x = detail.steered.x;
  mob.velocity.z = detail.steered.z;
  body.move(step);
  // What it has run into or off needs a decision.
  if (!body.onFloor || (body.onWall && !onWall)) detail.untilSteer = 0;
}

/** The seconds of a stride at its present velocity, for a mob that nothing else hurries. In whole steps. */
export function longestStride(mob: Agent): number {
  const { detail, sim } = mob;
  const { seconds: step } = sim.schedule;
  const isCalm = isEasyGoing(mob);
  const rest = Math.round(STEER_INTERVAL[isCalm ? detail.tier : Tier.Full] / step);
  const limit = Math.ceil(strideLimit(mob, !isCalm || detail.isSeen) / step - 1e-6);
  return step * Math.max(1, Math.min(rest, limit));
}

/** The seconds that a node covers at once. No part of its body moves more than a pixel, or than it does in a step. */
export function hopOf(mob: Agent, travel: number, seconds: number, pixel: number): number {
  const step = mob.sim.schedule.seconds;
  if (!isEasyGoing(mob)) return step;
  const unnoticed = pixel === Infinity ? pixel : Math.min(pixel, LONGEST_HOP);
  return Math.max(1, Math.floor((Math.min(1, unnoticed / travel) * seconds) / step + 1e-6)) * step;
}

function isEasyGoing({ detail }: Agent): boolean {
  return detail.tier !== Tier.Full && !detail.isAlert;
}

/** Its first rest is of a length of its own, so that a crowd does not steer all on one step. */
function planRest({ detail, serial, sim }: Agent, longest: number, step: number): void {
  const steps = Math.max(1, Math.round(longest / step));
  const isFirst = detail.sinceSteer < 1.5 * step;
  detail.untilSteer = step * (isFirst ? 1 + ((serial + sim.schedule.steps) % steps) : steps);
}

function limitStride(mob: Agent, isSmooth: boolean): void {
  const { schedule } = mob.sim;
  if (mob.detail.untilSteer > schedule.seconds)
    schedule.steerWithin(mob, strideLimit(mob, isSmooth));
}

/**
 * In seconds. No longer than its body is wide, it passes over no pit or trigger. In view it is half that, so that a door
 * which shuts meanwhile still has the mob's middle on the right side.
 */
function strideLimit({ radius, sim, velocity }: Agent, isSmooth: boolean): number {
  return ((isSmooth ? 1 : 2) * radius) / flatLength(velocity) - sim.schedule.seconds;
}

/** False if the way is anything but plain ground. */
function findLanding(mob: Agent): boolean {
  const { detail, position, velocity, sim } = mob;
  const seconds = detail.untilSteer;
  const { position: end, floorNormal: normal } = landing;
  if (!sim.world.testMove(mob, seconds, landing) || sim.water.depthAt(end) > 0) return false;
  const x = end.x - position.x;
  const z = end.z - position.z;
  const walked = flatDistance(position, end);
  const slopeRise = -(normal.x * x + normal.z * z) / normal.y;
  const isPushed = walked > flatLength(velocity) * seconds * 1.05 + UNEVENNESS;
  if (isPushed || Math.abs(end.y - position.y - slopeRise) > UNEVENNESS + walked / 10) return false;
  if (velocity.x === 0 && velocity.z === 0) copy(end, position);
  else set(velocity, x / seconds, 0, z / seconds);
  return true;
}

function beginStride(mob: Agent, turned: number, pixel: number): void {
  const { stride, untilSteer: seconds } = mob.detail;
  const step = mob.sim.schedule.seconds;
  const travel = flatDistance(mob.position, landing.position) + turned * flatLength(mob.extent);
  // One that stays as it is needs no more than the hop which stops its node.
  if (travel === 0) return stride.begin(landing.position, step, step);
  stride.begin(landing.position, seconds, hopOf(mob, travel, seconds, pixel));
}
