import { BenchProject } from "./bench_project";
import { COLUMNS, costs, demand, roundByRound, sideBySide, table } from "./compare";

const crowd = (project, options) =>
  project.run(options.is2D ? "crowd_2d.gd" : "crowd.gd", {
    layout: "spread",
    count: 1000,
    warm_up: 90,
    steps: 240,
    ...options,
  });

const WARM_UP = { spread: {}, crowded: { warm_up: 300 } };

export function crowds(project, { before }) {
  const rows = ["GodotPhysics3D", "Jolt Physics"].flatMap((physics) =>
    chase(physics, { physics }, project, before),
  );
  table(["1,000 chasers, one step", ...CHASE_COLUMNS], rows);
}

export function crowds2D(project, { before }) {
  const rows = chase("2D", { is2D: true }, project, before);
  table(["1,000 chasers in 2D, one step", ...CHASE_COLUMNS], rows);
}

const CHASE_COLUMNS = [
  ...COLUMNS,
  "Main thread's CPU ms",
  "All threads'",
  "Metres closed",
  "Share in view",
  "Times faster",
  "By the means",
  "By the main thread",
  "By all threads",
  "By rounds: least / middle / greatest",
];

function chase(title, level, project, before) {
  const old = before && new BenchProject(project.engine, { mobmind: before });
  const rows = ["spread", "crowded"].flatMap((layout) => {
    const side = (host, options) => () =>
      crowd(host, { ...level, layout, ...WARM_UP[layout], ...options });
    const results = sideBySide({
      "the plain chaser": side(project, { kind: "baseline" }),
      "the zombie": side(project, { kind: "mobs" }),
      ...(old
        ? { "the zombie before": side(old, { kind: "mobs" }) }
        : { "the zombie with no figure": side(project, { kind: "mobs", bare: true }) }),
    });
    const [theirs, ...ours] = Object.values(results);
    for (const one of ours) demandSameChase(one, theirs, layout);
    return Object.entries(results).map(([name, result]) => [
      `${title}, ${layout}: ${name}`,
      ...costs(result),
      result.mainThreadMs,
      result.allThreadsMs,
      result.closedIn,
      result.inView,
      ...["median", "mean", "mainThreadMs", "allThreadsMs"].map((by) => theirs[by] / result[by]),
      roundByRound(theirs, result),
    ]);
  });
  if (old) old.remove();
  return rows;
}

function demandSameChase(ours, theirs, layout) {
  demand(ours.inFullDetail >= 100, `only ${ours.inFullDetail} mobs had full detail`);
  demand(Math.min(ours.inView, theirs.inView) >= 1 / 3, "the camera saw under a third");
  if (layout === "spread")
    demand(
      ours.closedIn > 0.9 * theirs.closedIn && theirs.closedIn > 4,
      "one side did not close in",
    );
  else
    demand(
      Math.abs(ours.meanDistance / theirs.meanDistance - 1) < 0.15,
      "the crowds differ in size",
    );
}

export function horde(project) {
  const rows = ["GodotPhysics3D", "Jolt Physics", "2D"].map((physics) => {
    const level = physics === "2D" ? { is2D: true } : { physics };
    const { theirs, ours } = sideBySide({
      theirs: () => crowd(project, { kind: "baseline", ...level }),
      ours: () => crowd(project, { kind: "horde", ...level, count: 10_000, warm_up: 150 }),
    });
    // Ten times as many in the same streets have to queue.
    demand(ours.closedIn > 0.6 * theirs.closedIn, "the horde did not close in");
    demand(ours.inView >= 1 / 3, "the camera saw under a third");
    return [physics, ...costs(ours), ours.closedIn, (10 * theirs.median) / ours.median];
  });
  table(
    [
      "10,000 horde agents, one step",
      ...COLUMNS,
      "Metres closed",
      "Baseline's time per chaser, over ours",
    ],
    rows,
  );
}

export function scaling(project) {
  const rows = [
    ["mobs", 1000],
    ["horde", 10_000],
  ].map(([kind, count]) => {
    const small = crowd(project, { kind, count: count / 10, side: 160 / 3, warm_up: 150 });
    const large = crowd(project, { kind, count, warm_up: 150 });
    const door = crowd(project, { kind, count, layout: "door", warm_up: 300 });
    return [
      `${count} of ${kind}`,
      large.median / small.median,
      large.megabytes / small.megabytes,
      door.median / large.median,
    ];
  });
  table(
    [
      "Scaling",
      "Time, over a tenth as many",
      "Memory, likewise",
      "Time at one door, over spread out",
    ],
    rows,
  );
}

export function spikes(project) {
  const runs = [1, 2, 3].map(() => crowd(project, { kind: "mobs", churn: true, steps: 900 }));
  table(
    ["1,000 mobs, walls breaking, more spawning", "Median ms", "99th percentile ms", "Ratio"],
    runs.map(({ median, p99 }, index) => [`Run ${index + 1}`, median, p99, p99 / median]),
  );
}

export async function memory(project, { hurry }) {
  const level = { layout: "spread", side: 80, stroll: 30 };
  const crowds = [
    { ...level, kind: "mobs", count: 30 },
    { ...level, kind: "horde", count: 200 },
  ];
  // V8 sizes its heap by what is allocated in a real second, so a hurried hour is not a played one.
  const [rate, minutes] = hurry ? [20, 360] : [60, 60];
  const length = { rate, steps: rate * 60 * minutes, warm_up: rate * 60 };
  const results = await Promise.all(
    crowds.map((options) => project.play("crowd.gd", { ...options, ...length }, hurry)),
  );
  const rows = crowds.map(({ kind, count }, index) => [
    `${count} of ${kind}`,
    ...results[index].memories.map((megabytes) => megabytes.toFixed(1)),
  ]);
  const times = results[0].memories.map((_, sixth) => (sixth * minutes) / 6);
  table(["MB of the process, by minute of game time", ...times], rows);
}
