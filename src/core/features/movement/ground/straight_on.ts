import { angleBetween, yawOf } from "../../../base/math/angles";
import { addScaled, flatLength, vec3 } from "../../../base/math/vec3";
import type { Agent } from "../../../kernel/agent";
import type { PathFollower } from "./path_follower";

/** By tier, the most seconds for which a mob goes without steering. */
const LONGEST_COURSE = [0.27, 0.75, 0.75];
/** Going straight on, it faces its way to within this many radians, and strays from its path by this many metres. */
const WIDEST_CRAB = 0.05;
const LONGEST_DRIFT = 0.1;

const drift = vec3();

/** For how many seconds an unhindered walker can keep its velocity. It wants `speed`, and has to brake after `cruise` metres. */
export function secondsStraightOn(
  mob: Agent,
  { cornerDistance, direction, settled, shared }: PathFollower,
  speed: number,
  cruise: number,
): number {
  if (!settled || Math.abs(angleBetween(mob.yaw, yawOf(mob.velocity))) >= WIDEST_CRAB) return 0;
  return Math.min(
    LONGEST_COURSE[mob.detail.tier],
    shared.untilRefresh,
    Math.min(cornerDistance, cruise / 2) / speed,
    LONGEST_DRIFT / flatLength(addScaled(drift, mob.velocity, direction, -speed)),
  );
}
