import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { findEngine } from "../../src/cli/engine/find";
import { BenchProject } from "./bench_project";

const USAGE = `npm run bench -- [names] [--beehave <its addon folder>] [--limboai <its addon folder>] [--before <an older Mobmind's>]
The names are trees, crowds, horde, saving, streaming, scaling, spikes and memory. With none, all but memory run.
That one plays for an hour, or with --hurry goes through six hours as fast as it can.`;

const figure = (value) =>
  typeof value === "number" ? String(Number(value.toPrecision(3))) : value;
const COLUMNS = ["Median ms", "99th percentile ms", "Spawn ms", "MB"];
const costs = ({ median, p99, spawnMs, megabytes }) => [median, p99, spawnMs, megabytes];

function table(heading, rows) {
  const lines = [heading, heading.map(() => "---"), ...rows].map(
    (row) => `| ${row.map(figure).join(" | ")} |`,
  );
  console.log(`\n${lines.join("\n")}`);
}

function demand(holds, what) {
  if (holds) return;
  console.error(`The two sides did not do the same work: ${what}.`);
  process.exitCode = 1;
}

const crowd = (project, options) =>
  project.run("crowd.gd", { layout: "spread", count: 1000, warm_up: 90, steps: 240, ...options });

const ROUNDS = 3;

/** Runs the sides in turn, again and again, and keeps each one's best. A shared machine's speed drifts. */
function sideBySide(sides) {
  const best = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, run] of Object.entries(sides)) {
      const result = run();
      if (!(best[name]?.median <= result.median)) best[name] = result;
    }
  }
  return best;
}

const WARM_UP = { spread: {}, crowded: { warm_up: 300 } };

const BENCHMARKS = {
  trees(project, { beehave, limboai }) {
    const run = (entry, kind, host = project) => host.run(entry, { kind, count: 1000, steps: 600 });
    // Each has a project of its own, since both define a class named Blackboard.
    const runPeer = (kind, folder) => {
      const host = new BenchProject(project.engine, { [kind]: folder });
      try {
        return run("peer_trees.gd", kind, host);
      } finally {
        host.remove();
      }
    };
    const results = sideBySide({
      Mobmind: () => run("js_trees.tscn", "mobmind"),
      mistreevous: () => run("js_trees.tscn", "mistreevous"),
      Beehave: () => (beehave ? runPeer("beehave", beehave) : { absent: true }),
      LimboAI: () => runPeer("limboai", limboai),
    });
    const ours = results.Mobmind;
    const rows = Object.entries(results).map(([name, result]) => {
      if (result.absent) return [name, "not supplied", "", "", "", ""];
      demand(result.choices === ours.choices, `${name} chose other actions`);
      return [name, ...costs(result), result.median / ours.median];
    });
    table(["1,000 trees, one tick of each", ...COLUMNS, "Times Mobmind's"], rows);
  },

  crowds(project) {
    const rows = ["GodotPhysics3D", "Jolt Physics"].flatMap((physics) =>
      ["spread", "crowded"].flatMap((layout) => {
        const side = (kind) => () => crowd(project, { kind, physics, layout, ...WARM_UP[layout] });
        const { theirs, ours } = sideBySide({ theirs: side("baseline"), ours: side("mobs") });
        demand(ours.onPhysics >= 100, `only ${ours.onPhysics} mobs were on full physics`);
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
        const row = (name, result) => [
          `${physics}, ${layout}: ${name}`,
          ...costs(result),
          result.closedIn,
          result.median / ours.median,
        ];
        return [row("baseline", theirs), row("Mobmind", ours)];
      }),
    );
    table(["1,000 chasers, one step", ...COLUMNS, "Metres closed", "Times Mobmind's"], rows);
  },

  horde(project) {
    const rows = ["GodotPhysics3D", "Jolt Physics"].map((physics) => {
      const { theirs, ours } = sideBySide({
        theirs: () => crowd(project, { kind: "baseline", physics }),
        ours: () => crowd(project, { kind: "horde", physics, count: 10_000, warm_up: 150 }),
      });
      demand(ours.closedIn > 0.6 * theirs.closedIn, "the horde did not close in");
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
  },

  saving(project, { before }) {
    const old = before && new BenchProject(project.engine, { mobmind: before });
    const side = (host) => () => host.run("saving.gd", { count: 1000, steps: 200 });
    const results = sideBySide({ Mobmind: side(project), ...(old && { Before: side(old) }) });
    if (old) old.remove();
    const rows = Object.entries(results).map(([name, { saveMs, loadMs, megabytes, chasing }]) => {
      demand(chasing === 1000, `${name} loaded ${chasing} chasers`);
      return [name, saveMs, loadMs, megabytes];
    });
    if (old)
      rows.push(["Before, over Mobmind", ...[1, 2, 3].map((at) => rows[1][at] / rows[0][at])]);
    table(["1,000 zombies", "Save ms", "Load ms, with respawning", "MB"], rows);
  },

  streaming(project) {
    const sides = [false, true].map((walks) =>
      Array.from({ length: ROUNDS }, () => project.run("streaming.gd", { walks, steps: 1000 })),
    );
    demand(
      sides[1].every(({ walked }) => walked > 10),
      "the mob did not walk",
    );
    const least = (pick) => sides.map((runs) => Math.min(...runs.map(pick)));
    const rows = Object.keys(sides[0][0].steps).map((name) => [
      name,
      ...least(({ steps }) => steps[name]),
    ]);
    table(
      ["48,400 polygons: the dearest step, in ms", "An idle mob", "A walker"],
      [...rows, ["MB that the first mob adds", ...least(({ megabytes }) => megabytes)]],
    );
  },

  scaling(project) {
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
  },

  spikes(project) {
    const runs = [1, 2, 3].map(() => crowd(project, { kind: "mobs", churn: true, steps: 900 }));
    table(
      ["1,000 mobs, walls breaking, more spawning", "Median ms", "99th percentile ms", "Ratio"],
      runs.map(({ median, p99 }, index) => [`Run ${index + 1}`, median, p99, p99 / median]),
    );
  },

  async memory(project, { hurry }) {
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
  },
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    beehave: { type: "string" },
    limboai: { type: "string" },
    before: { type: "string" },
    hurry: { type: "boolean" },
  },
});
const names =
  positionals.length > 0
    ? positionals
    : Object.keys(BENCHMARKS).filter((name) => name !== "memory");
const engine = findEngine();
if (engine === null || !names.every((name) => Object.hasOwn(BENCHMARKS, name))) {
  console.error(
    engine === null ? "The benchmarks need a GodotJS engine. Set GODOT to its path." : USAGE,
  );
  process.exit(2);
}
console.log(
  `Godot ${engine.version} (${engine.path}) on ${cpus().length} cores of ${cpus()[0].model}`,
);
const project = new BenchProject(engine.path);
try {
  for (const name of names) await BENCHMARKS[name](project, values);
} finally {
  project.remove();
}
