import { pointAhead } from "../../../base/math/angles";
import { raise, vec3 } from "../../../base/math/vec3";
import { OccasionalGoal } from "../../../deciders/occasional_goal";
import { metres, range, seconds } from "../../../declaration/params";
import { GoalFlag } from "../../../kernel/behavior/channel";
import { priority } from "../../../kernel/behavior/goal";
import { Status } from "../../../kernel/behavior/status";
import { LEAST_GRAVITY } from "../leap";

/** The leap covers this much of the water that was checked. The rest is room to slow down. */
const LEAP_SHARE = 0.65;
const SAMPLE_SPACING = 0.5;
/** Rays through the air are a radius apart, but no less than this. */
const CLOSEST_RAYS = 0.05;

const ORIGIN = vec3();
const from = vec3();
const to = vec3();
const launch = vec3();

export class DolphinJumpGoal extends OccasionalGoal.with({
  priority: priority(4),
  interval: seconds(10, "The average time from one leap until it looks for another."),
  clearDistance: range(7, "How far ahead the water must be clear.", { min: 1 }),
  headroom: metres(2, "How much open air it needs above the surface.", { min: 0.5 }),
  maxDepth: metres(2, "How far under the surface its back may be when it starts."),
}) {
  static override help = "Now and then leaps from the water, where the way ahead is clear.";

  override flags = GoalFlag.Move | GoalFlag.Jump;

  override canUse(): boolean {
    if (!this.isDue(this.params.interval)) return false;
    const { body, height } = this.mob;
    if (body.waterDepth < height / 2) return this.decline("it is not in water");
    if (body.waterDepth - height > this.params.maxDepth) return this.decline("it is too deep");
    if (!this.hasClearWater()) return this.decline("the water ahead is not clear");
    return this.hasHeadroom() || this.decline("there is no headroom");
  }

  override canContinueToUse(): boolean {
    return true;
  }

  override isInterruptible(): boolean {
    return false;
  }

  override requiresUpdateEveryTick(): boolean {
    return true;
  }

  override start(): void {
    const { mob, params } = this;
    const gravity = Math.max(mob.body.gravity, LEAST_GRAVITY);
    const apex = Math.max(params.headroom - mob.height - 0.1, 0.1);
    const rise = Math.sqrt(2 * gravity * (apex + mob.body.waterDepth));
    const duration = rise / gravity + Math.sqrt((2 * (apex + mob.height / 2)) / gravity);
    pointAhead(launch, ORIGIN, mob.yaw, (params.clearDistance * LEAP_SHARE) / duration).y = rise;
    mob.moveControl.leap(launch);
  }

  override tick(): Status {
    return this.mob.body.leap.active ? Status.Running : Status.Success;
  }

  private hasClearWater(): boolean {
    const { mob, params } = this;
    const { position, body, height } = mob;
    raise(from, position, body.waterDepth - height);
    for (let reach = SAMPLE_SPACING; reach <= params.clearDistance; reach += SAMPLE_SPACING) {
      if (mob.sim.water.depthAt(pointAhead(to, from, mob.yaw, reach)) === 0) return false;
    }
    return this.isOpenAhead(height / 2) && this.isOpenAhead(body.waterDepth - height / 2);
  }

  /** Looks along the air and also up from the water, so that no roof is missed for being thin. */
  private hasHeadroom(): boolean {
    const { mob, params } = this;
    const { position, body, sim } = mob;
    const top = body.waterDepth + params.headroom;
    for (let reach = 0; reach <= params.clearDistance; reach += SAMPLE_SPACING) {
      pointAhead(from, position, mob.yaw, reach);
      raise(to, from, top);
      if (sim.rays.cast(raise(from, from, mob.height / 2), to, body.collisionMask)) return false;
    }
    const spacing = Math.max(mob.radius, CLOSEST_RAYS);
    for (let lift = body.waterDepth + mob.radius; lift < top - mob.radius; lift += spacing) {
      if (!this.isOpenAhead(lift)) return false;
    }
    return true;
  }

  private isOpenAhead(lift: number): boolean {
    const { position, yaw, radius, body, sim } = this.mob;
    pointAhead(to, raise(from, position, lift), yaw, this.params.clearDistance);
    return sim.rays.isWideOpen(from, to, radius * 0.95, body.collisionMask);
  }
}
