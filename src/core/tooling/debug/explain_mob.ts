import type { Agent } from "../../kernel/agent";
import { explain } from "../../kernel/behavior/explain";
import type { Lifecycle } from "../../kernel/behavior/lifecycle";
import { formatNumber } from "../../kernel/behavior/note";
import type { Fact } from "../../kernel/component";
import { factsBySection } from "./facts";

/** Its health and target, its mood and senses, then a line for each behaviour. */
export function explainMob(mob: Agent): string {
  const health = `health ${formatNumber(mob.health.current)}/${mob.params.maxHealth}`;
  return [
    `${mob.name}: ${health}, target ${mob.target?.name ?? "none"}`,
    ...[...factsBySection(mob)].flatMap(([title, facts]) =>
      title === "Body" ? [] : factLine(title, facts),
    ),
    ...decidersOf(mob).flatMap((root) => explain(root)),
  ].join("\n");
}

/** Leaves out the selectors that have no goals. */
export function decidersOf({ roots, thinker }: Agent): Lifecycle[] {
  return roots.filter((root) => root.children.length > 0 || root === thinker.brain?.life);
}

function factLine(title: string, facts: readonly Fact[]): string[] {
  return facts.length === 0 ? [] : [`${title}: ${facts.map((fact) => fact.join(" ")).join("; ")}`];
}
