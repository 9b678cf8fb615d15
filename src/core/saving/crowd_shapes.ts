import type { DetailRanker } from "../crowd/detail";
import type { Scheduler } from "../crowd/scheduler";
import { RouteField } from "../navigation/route_field";
import type { RouteFields } from "../navigation/route_fields";
import type { MeshPoint } from "../navigation/triangle_grid";
import { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";
import type { EntityGrid } from "../runtime/entity_grid";
import type { Loading, Saving } from "./context";
import { bystander, bystanders, meshPoint } from "./references";
import { computed, fields, listOf, optional } from "./shape";
import { count, duration, flag, layerMask, number, or, point, size, whole } from "./values";

// What mobs share. Little of it shows, but all of it settles who thinks and is noticed first.

/** In seconds. */
const delay = number(0, 5);

export const detail = fields(
  { tier: whole(0, 2), owed: delay, coasts: flag, coasted: delay, thinkDue: flag, woken: flag },
  { unsaved: ["place", "creditedTo"] },
);

/** Sorts a list as the save had it. Those that the save does not know come last. */
export function reorder<Item>(list: Item[], order: readonly Item[]): void {
  const members = new Set(list);
  const sorted = new Set([...order.filter((item) => members.has(item)), ...list]);
  list.length = 0;
  for (const item of sorted) list.push(item);
}

export const grid = fields<EntityGrid>(
  {
    byCell: computed(
      bystanders,
      (grid: EntityGrid) => [...grid["cells"].values()].flatMap((cell) => cell ?? []),
      (grid, entities) => {
        for (const entity of entities) if (entity.cell !== null) grid["refile"](entity);
      },
    ),
    members: computed(
      bystanders,
      (grid: EntityGrid) => grid["members"],
      (grid, order) => reorder(grid["members"], order),
    ),
  },
  { unsaved: ["cells", "members"] },
);

const ranker = fields<DetailRanker>(
  {
    bands: computed(
      listOf(whole(0, 1e6)),
      (ranker: DetailRanker) => {
        const bands = [...ranker["bands"]];
        while (bands.at(-1) === 0) bands.pop();
        return bands;
      },
      (ranker, bands) => ranker["bands"].fill(0).set(bands.slice(0, ranker["bands"].length)),
    ),
    reach: listOf(or(size, Infinity)),
    cursor: count,
  },
  {
    unsaved: ["counts", "bands"],
    mend(ranker, { sim }) {
      while (ranker["reach"].length < 2) ranker["reach"].push(Infinity);
      ranker.counts.fill(0);
      for (const mob of sim.agents) ranker.counts[mob.detail.tier]++;
    },
  },
);

export const scheduler = fields<Scheduler>(
  {
    ranker,
    // A save is made with every step credited, so the rest of the rota follows from this.
    steps: computed(
      whole(0, 2 ** 40),
      ({ rota }: Scheduler) => rota.steps,
      ({ rota }, steps) => (rota.steps = steps),
    ),
    queue: bystanders,
  },
  {
    unsaved: ["sim", "thoughts", "isCrowded", "due", "strides", "rota"],
    mend(scheduler, { sim }) {
      const queue = scheduler["queue"];
      const waiting = new Set(queue.splice(0).filter((mob) => mob instanceof Agent));
      for (const mob of waiting) queue.push(mob);
      for (const mob of sim.agents) {
        mob.detail.thinkDue = waiting.has(mob);
        mob.detail.creditedTo = scheduler.rota.steps;
      }
      scheduler.rota.lookAtAll();
    },
  },
);

/** A field is saved as where it was spread from and how far, and is worked out again from that. */
interface SavedField {
  readonly aimedAt?: RouteField["aimedAt"];
  readonly ready?: MeshPoint;
  readonly draft?: MeshPoint;
  readonly expanded?: number;
}

interface SavedDemand {
  readonly target: Entity | null;
  readonly layers: number;
  readonly chasers: Entity[];
  readonly field: SavedField | null;
}

const demand = fields<SavedDemand>(
  {
    target: bystander,
    layers: layerMask,
    chasers: bystanders,
    field: optional(
      fields({ aimedAt: point, ready: meshPoint, draft: meshPoint, expanded: count }),
    ),
  },
  { required: ["target", "layers", "chasers", "field"] },
);

function describeField(field: RouteField, saving: Saving): SavedField {
  const { mesh } = saving.sim.navigation;
  const [ready, draft] = [field["ready"], field["open"].size > 0 ? field["draft"] : null].map(
    (routes) => (routes?.graph.mesh === mesh && saving.isMapSettled ? routes : undefined),
  );
  const aimedAt = ready || draft ? field["aimedAt"] : undefined;
  return { aimedAt, ready: ready?.goal, draft: draft?.goal, expanded: draft?.expanded };
}

function rebuildField(
  target: Entity,
  layers: number,
  saved: SavedField,
  loading: Loading,
): RouteField {
  const field = new RouteField(target, layers);
  const { aimedAt, ready, draft, expanded = 0 } = saved;
  if (!loading.isSameMesh || aimedAt === undefined) return field;
  const { graph } = loading.sim.navigation;
  Object.assign(field["aimedAt"], aimedAt);
  if (ready !== undefined && loading.hasTriangle(ready)) field.replay(graph, ready, Infinity);
  if (draft !== undefined && loading.hasTriangle(draft)) field.replay(graph, draft, expanded);
  return field;
}

export const routeFields = fields<RouteFields>(
  {
    demands: computed(
      listOf(demand),
      (own: RouteFields, saving) =>
        own["demands"].map(({ target, layers, chasers, field }) => ({
          target,
          layers,
          chasers: [...chasers] as Entity[],
          field: field && describeField(field, saving),
        })),
      (own, saved, loading) => {
        own["demands"] = saved.flatMap(({ target, layers, chasers, field }) =>
          target === null
            ? []
            : {
                target,
                layers,
                chasers: new Set(chasers),
                field: field && rebuildField(target, layers, field, loading),
              },
        );
      },
    ),
    sinceCensus: duration,
    turn: whole(0, 2 ** 40),
  },
  { unsaved: ["navigation", "demands"] },
);
