import { sceneOf } from "../declaration/params";
import { gateSpecs } from "../kernel/behavior/gate";
import type { MobRef } from "../kernel/part";
import { GoalSelector } from "./goal_selector";
import { readGoalScene } from "./read_goals";

export class GoalSet extends GoalSelector.with({
  goals: sceneOf(readGoalScene, Object.freeze([]), {
    help: "A scene of goals: under its root, or under a GoalSelector and a TargetSelector there.",
  }),
  ...gateSpecs,
}) {
  static override help =
    "A scene of goals as a resource, to be a brain or one action of a controller.";

  constructor(owner: MobRef, given?: Partial<GoalSet["params"]>) {
    super(owner, given);
    this.setDeclaredGoals(this.params.goals);
  }
}
