import type { Lifecycle } from "./lifecycle";

/** A line for each behaviour, indented by nesting. It reads only what was recorded. */
export function explain(life: Lifecycle, indent = ""): string[] {
  return [
    `${indent}${life.name}: ${describe(life)}`,
    ...life.children.flatMap((child) => explain(child, `${indent}  `)),
  ];
}

/** The innermost behaviours that are running. */
export function runningLeaves(life: Lifecycle): Lifecycle[] {
  if (!life.running) return [];
  if (life.children.length > 0) return life.children.flatMap(runningLeaves);
  return life.parent === null || !life.behavior.announces ? [] : [life];
}

function describe(life: Lifecycle): string {
  if (life.running)
    return life.whyStarted.isEmpty ? "running" : `running, ${life.whyStarted.toString()}`;
  const now = life.verdict.isEmpty ? "idle" : life.verdict.toString();
  if (life.stopReason === null) return now;
  const detail = life.whyStopped.toString();
  return `${now} (last stop: ${life.stopReason}${detail === "" || detail === now ? "" : `, ${detail}`})`;
}
