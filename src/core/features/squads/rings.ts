// Gives each who is after one target a place round it. Members keep their order round the ring, so none crosses another.

import type { Entity } from "../../base/entity";
import { angleBetween, DEGREES, yawToward } from "../../base/math/angles";
import { clamp } from "../../base/math/scalar";
import { flatDistance, subtract, vec3, type Vec3 } from "../../base/math/vec3";
import type { Agent } from "../../kernel/agent";
import { CIRCLING_LEAD } from "./approach";
import { clearance, findFooting, hasStraightWay } from "./clearance";
import type { SquadMember } from "./member";
import { Surroundings, wrap, type Arc } from "./surroundings";

const RINGS = 3;
/** Attackers leave room in a ring for this many who wait, or in a small one nobody would be next. */
const NEXT_UP = 3;
/** The gap between neighbours in a ring, and between rings. */
const ELBOW_ROOM = 0.8;
/** A place may be this much nearer than its ring, where a wall is in the way. */
const SQUEEZE = 0.7;
/** A member takes a place from this far outside the last ring, and keeps it for a little further. */
const JOINING_DISTANCE = 2.5;
const LEAVING_DISTANCE = 4;
/** Seconds without sight of the target, after which it goes looking and keeps no place. */
const LOST_AFTER = 1;
/** It goes round the target by steps of this, and so not through it. */
const LONGEST_STEP = 40 * DEGREES;
/** Which way they circle, for a beat of `BEAT` seconds each. */
const CIRCLING = [1, 1, 1, 1, 0, -1, -1, -1, 1, 1, 0, -1, -1, -1];
const BEAT = 1.1;

const room = new Surroundings();
/** Those who have yet to be given a place, the next to attack first. */
const queue: SquadMember[] = [];
/** Those who share one arc of one ring. */
const row: SquadMember[] = [];
const point = vec3();

/** The ring that is being filled. */
class Ring {
  index = 0;
  radius = 0;
  /** From one member's middle to the next's. */
  spacing = 0;
  /** How far ahead of themselves their places are, in radians, which is what has them circle. */
  lead = 0;

  get leastDepth(): number {
    return this.radius - SQUEEZE;
  }
}

const ring = new Ring();

export function arrangeRings(members: readonly SquadMember[], target: Entity): void {
  lineUp(members, target);
  if (queue.length > 0) placeQueue(target);
  queue.length = 0;
}

function placeQueue(target: Entity): void {
  const { agent, settings } = queue[0];
  let widest = 0;
  for (let i = 0; i < queue.length; i++) widest = Math.max(widest, queue[i].agent.radius);
  const touching = target.radius + widest;
  const wanted = touching + settings.circleDistance;
  const beat = Math.floor(agent.sim.clock.now / BEAT) % CIRCLING.length;
  ring.spacing = 2 * widest + ELBOW_ROOM;
  // The way round the target leads behind whoever is attacking it.
  const passingRoom = Math.min(wanted, touching + 2 * widest);
  room.survey(agent, wanted + (Math.min(RINGS, queue.length) - 1) * ring.spacing, passingRoom);

  // With no room to stand back, as in a narrow passage, they come on as any mobs do.
  if (room.arcCount === 0) return;
  ring.radius = Math.min(wanted, room.deepest);
  for (ring.index = 0; ring.index < RINGS && queue.length > 0; ring.index++) {
    ring.lead = (CIRCLING[beat] * settings.circleSpeed * CIRCLING_LEAD) / ring.radius;
    for (let arc = 0; arc < room.arcCount; arc++) fill(arc, target);
    ring.radius += ring.spacing;
  }
  for (let i = 0; i < queue.length; i++) {
    if (room.arcAt(bearingOf(queue[i])) < 0) continue;
    const gap = flatDistance(room.centre, queue[i].agent.position);
    const radius = Math.min(gap + ring.spacing, ring.radius);
    const bearing = room.wayBack(bearingOf(queue[i]), radius - ring.spacing);
    assign(queue[i], target, bearing, bearing, radius);
  }
}

/** Takes away all places, and puts those who are to have one in `queue`. */
function lineUp(members: readonly SquadMember[], target: Entity): void {
  let count = 0;
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    const { agent, approach, token } = member;
    const hadPlace = approach.hasPlace;
    approach.ring = -1;
    if (!isInTheFight(member, target, hadPlace)) continue;
    if (count === 0 && !findFooting(agent, agent.believed(target).position, room.centre)) continue;
    if (!(hadPlace ? agent.moveControl.canGetTo(room.centre) : hasStraightWay(agent, room.centre)))
      continue;
    token.joinQueue();
    let at = count++;
    for (; at > 0 && goesBefore(member, queue[at - 1]); at--) queue[at] = queue[at - 1];
    queue[at] = member;
  }
  queue.length = count;
}

function isInTheFight(member: SquadMember, target: Entity, hadPlace: boolean): boolean {
  const { agent, approach, flank, token, settings } = member;
  const isComing = approach.isUnderWay || (hadPlace && token.isHeld);
  if (!isComing || !settings.surrounds || flank.duty !== "none") return false;
  const rings = settings.circleDistance + (RINGS - 1) * (2 * agent.radius + ELBOW_ROOM);
  const gap = flatDistance(agent.position, agent.believed(target).position);
  const outside = gap - agent.radius - target.radius - rings;
  return outside <= (hadPlace ? LEAVING_DISTANCE : JOINING_DISTANCE) && hasEyesOn(agent, target);
}

function hasEyesOn(mob: Agent, target: Entity): boolean {
  return mob.believed(target) === target || mob.memory.secondsUnseen(target) < LOST_AFTER;
}

function goesBefore({ approach, token }: SquadMember, other: SquadMember): boolean {
  if (token.isHeld !== other.token.isHeld) return token.isHeld;
  if (approach.isPassedOver !== other.approach.isPassedOver) return !approach.isPassedOver;
  return token.hasWaitedLongerThan(other.token);
}

/** Moves as many as one arc of the ring has room for from the queue to their places. */
function fill(arcIndex: number, target: Entity): void {
  const arc = room.arcs[arcIndex];
  const open = room.openAngle(arc, ring.leastDepth);
  const capacity = open === 0 ? 0 : Math.max(1, Math.round((open * ring.radius) / ring.spacing));
  let count = 0;
  let waiting = 0;
  let left = 0;
  for (let i = 0; i < queue.length; i++) {
    const member = queue[i];
    const isFull = count >= capacity && waiting >= Math.min(capacity, NEXT_UP);
    if (isFull || room.arcAt(bearingOf(member)) !== arcIndex) {
      queue[left++] = member;
      continue;
    }
    if (!member.token.isHeld) waiting++;
    const angle = angleOf(member, arc);
    let at = count++;
    for (; at > 0 && angle < angleOf(row[at - 1], arc); at--) row[at] = row[at - 1];
    row[at] = member;
  }
  queue.length = left;
  row.length = count;
  if (count > 0) spread(arc, open, target);
  row.length = 0;
}

/** Spaces `row` evenly over the `open` radians of an arc. */
function spread(arc: Arc, open: number, target: Entity): void {
  const apart = open / row.length;
  const start = arc.isWhole
    ? bestStart(arc, open) + ring.lead
    : apart / 2 + clamp(ring.lead, -apart / 4, apart / 4);
  for (let i = 0; i < row.length; i++) {
    const own = angleOf(row[i], arc);
    const angle = room.angleAfter(arc, ring.leastDepth, wrap(start + i * apart, open));
    const turn = arc.isWhole ? angleBetween(own, angle) : angle - own;
    const next = own + clamp(turn, -LONGEST_STEP, LONGEST_STEP);
    assign(row[i], target, arc.bearingAt(angle), arc.bearingAt(next), ring.radius);
  }
}

/** Where the first of a whole ring is to stand, so that together they have least far to go. */
function bestStart(arc: Arc, open: number): number {
  let sum = 0;
  for (let i = 0; i < row.length; i++)
    sum += room.openAngle(arc, ring.leastDepth, angleOf(row[i], arc)) - (i * open) / row.length;
  return sum / row.length;
}

function assign(
  member: SquadMember,
  target: Entity,
  bearing: number,
  nextBearing: number,
  radius: number,
): void {
  const { agent, approach } = member;
  approach.ring = ring.index;
  measure(agent, target, bearing, radius, approach.place);
  measure(agent, target, nextBearing, radius, approach.step);
  agent.sim.schedule.wake(agent);
}

/** From the target to as far along a bearing as a mob can get. */
function measure(mob: Agent, target: Entity, bearing: number, radius: number, out: Vec3): void {
  clearance(mob, room.centre, bearing, radius, point);
  subtract(out, point, mob.believed(target).position);
}

function bearingOf({ agent }: SquadMember): number {
  return yawToward(room.centre, agent.position);
}

function angleOf(member: SquadMember, arc: Arc): number {
  return arc.angleOf(bearingOf(member));
}
