import { explain } from "../behavior/explain";
import type { Lifecycle } from "../behavior/lifecycle";
import { formatNumber } from "../behavior/note";
import type { Agent } from "../runtime/agent";
import { moodFacts, senseFacts, type Fact } from "./facts";

/** Its health and target, its mood and senses, then a line for each behaviour. */
export function explainMob(mob: Agent): string {
  const health = `health ${formatNumber(mob.health.current)}/${mob.params.maxHealth}`;
  return [
    `${mob.name}: ${health}, target ${mob.target?.name ?? "none"}`,
    ...factLine("Mood", moodFacts(mob)),
    ...factLine("Senses", senseFacts(mob)),
    ...decidersOf(mob).flatMap((root) => explain(root)),
  ].join("\n");
}

/** Leaves out the selectors that have no goals. */
export function decidersOf({ thinker }: Agent): Lifecycle[] {
  return thinker.roots.filter((root) => root.children.length > 0 || root === thinker.brain?.life);
}

function factLine(title: string, facts: readonly Fact[]): string[] {
  return facts.length === 0 ? [] : [`${title}: ${facts.map((fact) => fact.join(" ")).join("; ")}`];
}
