import { int } from "../declaration/params";
import { Behavior } from "./behavior";
import { Status } from "./status";

/** A behaviour that sits under a goal selector. It runs until it cannot continue or says so. */
export class Goal extends Behavior.with({
  priority: int(5, { min: 0, help: "A smaller number takes flags from a larger one." }),
}) {
  static override help = "One thing that a mob does when it can. Put it under a GoalSelector.";

  override readonly defaultStatus: Status | null = Status.Running;
}
