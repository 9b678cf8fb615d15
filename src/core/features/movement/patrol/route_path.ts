import { GoalSelector } from "../../../deciders/goal_selector";
import { isKindOf } from "../../../declaration/definition";
import type { Source } from "../../../declaration/source";
import { Agent } from "../../../kernel/agent";

/** The Mob that a goal's node belongs to. Null for one in a shared scene. */
export function mobOver(goal: Source): Source | null {
  const mob = goal.nodeAt("../..");
  return mob && isKindOf(mob.type, Agent) && isKindOf(goal.nodeAt("..")?.type ?? null, GoalSelector)
    ? mob
    : null;
}

/** The inspector writes a path from the goal's node, but a running goal knows only its mob. */
export function pathFromMob(path: string, goal: Source): string {
  if (path === "" || /^[/%]/.test(path) || mobOver(goal) === null) return path;
  const steps = [goal.nodeAt("..")?.name, goal.name];
  for (const step of path.split("/")) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== ".") steps.push(step);
  }
  return steps.join("/") || ".";
}
