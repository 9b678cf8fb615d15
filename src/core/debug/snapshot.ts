import {
  ago,
  hasPassed,
  isRecent,
  reasonFor,
  runningLeaves,
  stopDetail,
} from "../behavior/explain";
import type { Lifecycle } from "../behavior/lifecycle";
import { UtilityDecider } from "../deciders/utility/utility_decider";
import type { Option } from "../deciders/utility/option";
import type { Agent } from "../runtime/agent";
import { decidersOf } from "./explain_mob";
import { blackboardFacts, bodyFacts, moodFacts, senseFacts, type Fact } from "./facts";

/** An outcome shows for a moment after the stop. */
export type RowStatus = "running" | "succeeded" | "failed" | "idle";

export interface BehaviorRow {
  /** The same for every mob with this brain, and from run to run. */
  readonly id: string;
  readonly depth: number;
  readonly name: string;
  readonly status: RowStatus;
  /** Empty unless it is a utility decision. */
  readonly score: string;
  readonly reason: string;
  /** What its considerations found, and how it last stopped. */
  readonly details: readonly string[];
  /** Whether its reason speaks for all that is beneath it, as with an idle branch of a tree. */
  readonly foldable: boolean;
}

/** All that the debugger shows of one mob at one moment, as plain text. */
export interface Snapshot {
  readonly name: string;
  /** Parents come before their children. */
  readonly behaviors: readonly BehaviorRow[];
  readonly sections: readonly (readonly [title: string, facts: readonly Fact[]])[];
}

/** It changes nothing. */
export function takeSnapshot(mob: Agent): Snapshot {
  const behaviors: BehaviorRow[] = [];
  for (const root of decidersOf(mob)) addRows(behaviors, root, 0, undefined);
  const sections: Snapshot["sections"] = [
    ["Body", bodyFacts(mob)],
    ["Mood", moodFacts(mob)],
    ["Senses", senseFacts(mob)],
    ["Blackboard", blackboardFacts(mob)],
  ];
  return { name: mob.name, behaviors, sections: sections.filter(([, facts]) => facts.length > 0) };
}

/** The brain's part comes first, as there is seldom room for it all. */
export function activityOf({ dead, suspended, thinker }: Agent): string {
  if (dead || suspended) return dead ? "dead" : "suspended";
  const leaves = [...thinker.roots].reverse().flatMap(runningLeaves);
  return leaves.map(({ name }) => name).join(", ");
}

function addRows(
  rows: BehaviorRow[],
  life: Lifecycle,
  depth: number,
  option: Option | undefined,
): void {
  const { behavior } = life;
  const reason = reasonFor(life);
  rows.push({
    id: life.id,
    depth,
    name: life.name,
    status: statusOf(life),
    score: option === undefined ? "" : `${option.isExact ? "" : "≤ "}${option.score.toFixed(2)}`,
    reason,
    details: [...(option ? [findingsOf(option)] : []), lastStopOf(life, reason)].filter(Boolean),
    foldable: !life.running && !behavior.announces,
  });
  const options = behavior instanceof UtilityDecider ? behavior.options : [];
  for (const child of life.children) {
    const own = options.find((other) => other.life === child);
    addRows(rows, child, depth + 1, own);
  }
}

/** Leaves out those that scoring did not get to. */
function findingsOf({ life, scorers }: Option): string {
  const { considerations } = scorers;
  const latest = Math.max(...considerations.map(({ finding }) => finding.time));
  return considerations
    .filter(({ finding }) => !finding.isEmpty && finding.time === latest && isRecent(life, latest))
    .map(({ definition, finding }) => `${definition.name}: ${finding.toString()}`)
    .join("; ");
}

function lastStopOf(life: Lifecycle, reason: string): string {
  if (life.stopReason === null) return "";
  return `Last stop ${ago(life, life.stoppedAt)}: ${life.stopReason}${stopDetail(life, reason)}`;
}

function statusOf(life: Lifecycle): RowStatus {
  if (life.running) return "running";
  if (hasPassed(life)) return "succeeded";
  if (!isRecent(life, life.stoppedAt)) return "idle";
  if (life.stopReason === "succeeded") return "succeeded";
  return life.stopReason === "failed" || life.stopReason === "error" ? "failed" : "idle";
}
