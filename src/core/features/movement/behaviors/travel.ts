import type { Behavior } from "../../../kernel/behavior/behavior";
import { Status } from "../../../kernel/behavior/status";

/** The status of a behaviour whose whole job is the move that it requested. */
export function travelStatus(behavior: Behavior): Status {
  const { outcome } = behavior.mob.moveControl;
  if (outcome === null) return Status.Running;
  return outcome === "arrived" ? Status.Success : failMove(behavior);
}

/** Fails a behaviour with the reason that its move did not arrive. */
export function failMove(behavior: Behavior): Status {
  return behavior.fail("its move ended: {0}", behavior.mob.moveControl.problem);
}
