import { int, type Param } from "../../declaration/params";
import { Behavior } from "./behavior";
import { Status } from "./status";

/** Each goal has a default that suits it, so that a handful work together untouched. */
export function priority(value: number): Param<number> {
  return int(value, { min: 0, help: "A smaller number takes flags from a larger one." });
}

/** A behaviour that sits under a goal selector. It runs until it cannot continue or says so. */
export class Goal extends Behavior.with({ priority: priority(5) }) {
  static override help = "One thing that a mob does when it can. Put it under a GoalSelector.";

  override readonly defaultStatus: Status | null = Status.Running;
}
