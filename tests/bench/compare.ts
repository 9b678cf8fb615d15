const figure = (value) =>
  typeof value === "number" ? String(Number(value.toPrecision(3))) : value;
export const COLUMNS = ["Median ms", "99th percentile ms", "Spawn ms", "MB"];
export const costs = ({ median, p99, spawnMs, megabytes }) => [median, p99, spawnMs, megabytes];

export function table(heading, rows) {
  const lines = [heading, heading.map(() => "---"), ...rows].map(
    (row) => `| ${row.map(figure).join(" | ")} |`,
  );
  console.log(`\n${lines.join("\n")}`);
}

export function demand(holds, what) {
  if (holds) return;
  console.error(`The two sides did not do the same work: ${what}.`);
  process.exitCode = 1;
}

export const ROUNDS = Number(process.env.ROUNDS ?? 3);

/** Runs the sides in turn, again and again, and keeps each one's best. A shared machine's speed drifts. */
export function sideBySide(sides) {
  const best = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, run] of Object.entries(sides)) {
      const result = run();
      const { mainThreadMs, allThreadsMs, medians = [] } = best[name] ?? result;
      if (!(best[name]?.median <= result.median)) best[name] = result;
      best[name].mainThreadMs = Math.min(mainThreadMs, result.mainThreadMs);
      best[name].allThreadsMs = Math.min(allThreadsMs, result.allThreadsMs);
      best[name].medians = [...medians, result.median];
    }
  }
  return best;
}

/** Of the ratios in each round: the least, the middle one and the greatest. One lucky run cannot move the middle. */
export function roundByRound(theirs, ours) {
  const ratios = theirs.medians
    .map((median, round) => median / ours.medians[round])
    .sort((a, b) => a - b);
  const middle = (ratios[(ratios.length - 1) >> 1] + ratios[ratios.length >> 1]) / 2;
  return [ratios[0], middle, ratios.at(-1)].map(figure).join(" / ");
}
