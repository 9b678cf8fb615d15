const MOST_SUBJECTS_NAMED = 4;

/** One thing in a scene that the sandbox leaves out or does differently. */
export interface Gap {
  readonly place: string;
  /** A sentence about it, with no full stop. */
  readonly text: string;
  /** Gaps of one kind share a line. */
  readonly kind: string;
  /** The script, class or signal that `text` names, where gaps of its kind differ in that. */
  readonly subject?: string;
}

/** A line for each kind: its first gap, how many more places have one, and what else those name. */
export function sumUp(gaps: readonly Gap[]): string[] {
  const kinds = new Map<string, Gap[]>();
  for (const gap of gaps) {
    const alike = kinds.get(gap.kind) ?? [];
    kinds.set(gap.kind, alike);
    alike.push(gap);
  }
  return [...kinds.values()].map((alike) => {
    const [{ place, text }] = alike;
    const morePlaces = new Set(alike.map((gap) => gap.place)).size - 1;
    const others = [...new Set(alike.flatMap(({ subject }) => subject ?? []))].slice(1);
    const named = others.slice(0, MOST_SUBJECTS_NAMED);
    const likewise = `Likewise ${named.join(", ")}${andMore(others.length - named.length)}.`;
    return `${place}${andMore(morePlaces)}: ${text}.${others.length > 0 ? ` ${likewise}` : ""}`;
  });
}

function andMore(count: number): string {
  return count > 0 ? ` and ${count.toLocaleString("en-US")} more` : "";
}
