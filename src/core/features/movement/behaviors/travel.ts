import type { Behavior } from "../../../kernel/behavior/behavior";
import { Status } from "../../../kernel/behavior/status";

/** The status of a behaviour whose whole job is the move that it requested. */
export function travelStatus(behavior: Behavior): Status {
  const { outcome } = behavior.mob.moveControl;
  if (outcome === null) return Status.Running;
  return outcome === "arrived" ? Status.Success : behavior.fail("its move ended: {0}", outcome);
}
