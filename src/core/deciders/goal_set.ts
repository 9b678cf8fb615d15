import { gateSpecs } from "../behavior/gate";
import { sceneOf } from "../declaration/params";
import type { MobRef } from "../declaration/part";
import { readGoalScene } from "../scene/read_goals";
import { GoalSelector } from "./goal_selector";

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
