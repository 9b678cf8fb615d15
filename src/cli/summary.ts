import type { JournalEntry } from "../core/tooling/journal";

const COUNTED: Readonly<Record<string, string | undefined>> = {
  attacked: "hits dealt",
  damaged: "hits taken",
  jumped: "leaps",
  promoted: "agents made mobs",
  demoted: "mobs taken back",
  agent_died: "agents killed",
};

/** Users' names may hold anything, and a terminal acts on control characters. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) =>
    JSON.stringify(control)
      .slice(1, -1)
      .replace(/\p{Cc}/u, "?"),
  );
}

/** A line for each mob: how often and for how long it did each thing. */
export function summarise(
  events: readonly JournalEntry[],
  seconds: number,
  mobs: readonly string[] = [],
): string {
  const senders = events.flatMap(({ mob, signal }) =>
    mob === undefined || signal === "hurt" ? [] : mob,
  );
  const names = [...new Set([...mobs, ...senders])];
  if (names.length === 0) return "  No mob did anything.";
  const width = Math.max(...names.map((name) => printable(name).length));
  return names
    .map((name) => {
      const deeds = describeDeeds(
        events.filter(({ mob }) => mob === name),
        seconds,
      );
      return `  ${printable(name).padEnd(width)}  ${printable(deeds)}`;
    })
    .join("\n");
}

function describeDeeds(events: readonly JournalEntry[], end: number): string {
  const behaviors = new Map<string, { times: number; seconds: number }>();
  const counts = new Map<string, number>();
  let death = "";
  for (const { time, signal = "", args = [] } of events) {
    const label = COUNTED[signal];
    if (label !== undefined) counts.set(label, (counts.get(label) ?? 0) + 1);
    if (signal === "died") death = `died at ${time.toFixed(1)} s`;
    if (signal !== "behavior_started" && signal !== "behavior_stopped") continue;
    const tally = behaviors.get(String(args[0])) ?? { times: 0, seconds: 0 };
    behaviors.set(String(args[0]), tally);
    if (signal === "behavior_started") tally.times++;
    tally.seconds += (signal === "behavior_started" ? 1 : -1) * Math.max(0, end - time);
  }
  const parts = [
    [...behaviors]
      .map(([name, { times, seconds }]) => `${name} ×${times} (${seconds.toFixed(1)} s)`)
      .join(", "),
    [...counts].map(([label, count]) => `${label}: ${count}`).join(", "),
    death,
  ];
  return parts.filter((part) => part !== "").join("; ") || "nothing";
}
