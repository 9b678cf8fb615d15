import { addScaled, copy, flatDistance, flatLength, vec3 } from "../../base/math/vec3";
import type { Agent } from "../../kernel/agent";
import type { Component } from "../../kernel/component";
import type { Simulation } from "../../kernel/simulation";
import type { View } from "../../kernel/world";
import { pixelAt } from "../../services/detail/views";
import { hasToAvoid } from "../movement/ground/avoidance";
import { isNearAnyObstacle } from "../movement/ground/keep_out";
import type { MobTable } from "./mob_table";
import { hopOf, longestStride } from "./moving";

/** Neither a mob nor its quarry covers more than this share of the gap between them on one course. */
const SHARE_OF_GAP = 0.1;

/** A stride that rises or falls by less is level. In metres. */
const LEVEL = 0.002;

const landing = vec3();

/** For a mob that has begun a stride: lets it go on like that for as long as may be. */
export function setCourse(mob: Agent): void {
  const { detail, lookControl, moveControl, position, sim } = mob;
  const { course } = detail;
  const isLevel = Math.abs(detail.stride.landing.y - position.y) < LEVEL;
  let seconds = isLevel ? moveControl.steadyFor : 0;
  if (seconds <= detail.untilSteer) return;
  const { target } = mob;
  const quarry = mob.orders.current?.state.followed ?? target;
  if ((target !== null && target !== quarry) || !lookControl.restsOn(quarry)) return;
  if (quarry !== null) {
    copy(course.quarryAt, mob.orders.placeOf(quarry));
    course.slack = SHARE_OF_GAP * flatDistance(position, course.quarryAt);
    seconds = Math.min(seconds, course.slack / flatLength(mob.velocity));
  }
  course.span = longestStride(mob);
  if (seconds - detail.untilSteer < course.span) return;
  if (!moveControl.canGoStraightTo(addScaled(landing, position, mob.velocity, seconds))) return;
  course.left = seconds - detail.untilSteer;
  course.quarry = quarry;
  course.mapVersion = sim.navigation.latestVersion;
}

/** Runs its components' `step`, and notes whether they need the next while it keeps its course. */
export function stepComponents({ components, detail: { course } }: Agent, seconds: number): void {
  if (components.step.length > 0) components.run(components.step, "step", seconds);
  course.takesSteps = course.left > 0 && components.step.some(needsSteps);
}

/** Gives another stride to each mob that ends one in this step, and can keep its course. Physics checks them together. */
export class Courses {
  /** Those that have begun another stride in this step. */
  readonly mobs: Agent[] = [];

  constructor(
    private readonly sim: Simulation,
    private readonly table: MobTable,
  ) {}

  keep(step: number, views: readonly View[]): void {
    const { mobs, sim, table } = this;
    const ending = table.findCoursesDue(step, mobs);
    if (ending === 0) return void (mobs.length = 0);
    const { latestShapeVersion } = sim.navigation;
    let count = 0;
    for (let i = 0; i < ending; i++) {
      const mob = mobs[i];
      const { course } = mob.detail;
      if (course.mapVersion >= latestShapeVersion && isUnchanged(mob, views)) mobs[count++] = mob;
      else course.end();
    }
    mobs.length = count;
    sim.world.testCourses(mobs);
    count = 0;
    for (let i = 0; i < mobs.length; i++)
      if (mobs[i].detail.course.left > 0) this.renew((mobs[count++] = mobs[i]), step, views);
    mobs.length = count;
  }

  /** Call once they have moved. */
  runSteps(): void {
    for (let i = 0; i < this.mobs.length; i++) {
      const mob = this.mobs[i];
      const { detail } = mob;
      const seconds = detail.sinceSteer;
      if (seconds === 0 || !mob.isActive) continue;
      detail.sinceSteer = 0;
      if (!detail.course.takesSteps) continue;
      stepComponents(mob, seconds);
      detail.stride.noteYaw(mob.yaw);
    }
  }

  private renew(mob: Agent, step: number, views: readonly View[]): void {
    const { detail, position, velocity } = mob;
    const { course } = detail;
    const { span } = course;
    const pixel = detail.isSynced ? 0 : detail.isSeen ? pixelAt(mob, views) : Infinity;
    const hop = hopOf(mob, flatLength(velocity) * span, span, pixel);
    detail.stride.extend(addScaled(landing, position, velocity, span), span, hop);
    // This step has yet to be counted off.
    detail.untilSteer = span + step;
    course.strides++;
    // What is too short for one more stride is dropped.
    course.left = course.left < 2 * span - step / 2 ? 0 : course.left - span;
    this.table.refile(mob);
  }
}

/** Whether all that the mob last steered by still holds, the solids aside. */
function isUnchanged(mob: Agent, views: readonly View[]): boolean {
  const { detail, position, sim, velocity } = mob;
  const { quarry, quarryAt, slack, span } = detail.course;
  return (
    mob.isActive &&
    isInWholeSteps(span, sim.schedule.seconds) &&
    !detail.isAlert &&
    (quarry === null ||
      (quarry.alive && flatDistance(mob.orders.placeOf(quarry), quarryAt) <= slack)) &&
    (detail.isSynced || detail.isSeen === pixelAt(mob, views) < Infinity) &&
    sim.water.depthAt(addScaled(landing, position, velocity, span)) === 0 &&
    !isNearAnyObstacle(sim.navigation.obstacles, position) &&
    !hasToAvoid(mob, span)
  );
}

function needsSteps(component: Component): boolean {
  return component.canSkipSteps?.() !== true;
}

/** Not so once the game has changed its time scale. */
function isInWholeSteps(span: number, step: number): boolean {
  const steps = Math.round(span / step);
  return steps > 1 && Math.abs(span - steps * step) < 1e-6;
}
