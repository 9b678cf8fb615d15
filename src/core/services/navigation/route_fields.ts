import type { Entity } from "../../base/entity";
import * as save from "../../base/schema";
import type { Simulation } from "../../kernel/simulation";
import type { System } from "../../kernel/system";
import { RouteField, type SavedField } from "./route_field";

/** Fewer chasers than this are better served by paths of their own. */
const CROWD = 24;
/** Chasers are counted afresh, and unused fields dropped, this often. In seconds. */
const CENSUS_INTERVAL = 3;
const TRIANGLES_PER_STEP = 80;

interface Demand {
  readonly target: Entity;
  readonly layers: number;
  readonly chasers: Set<object>;
  field: RouteField | null;
}

const savedDemand = save.fields<{
  target: Entity | null;
  layers: number;
  chasers: Entity[];
  field: SavedField | null;
}>(
  {
    target: save.bystander,
    layers: save.layerMask,
    chasers: save.bystanders,
    field: save.optional(RouteField.saved),
  },
  { required: ["target", "layers", "chasers", "field"] },
);

/** Keeps one RouteField for each target that a crowd is after. */
export class RouteFields implements System {
  /** @internal */
  static readonly saved = save.fields<RouteFields>(
    {
      demands: save.computed(
        save.listOf(savedDemand),
        (own: RouteFields, { sim }) =>
          own.demands.map(({ target, layers, chasers, field }) => ({
            target,
            layers,
            chasers: [...chasers] as Entity[],
            field: field?.describe(sim.navigation) ?? null,
          })),
        (own, saved, { sim }) => {
          own.demands = saved.flatMap(({ target, layers, chasers, field }) => {
            if (target === null) return [];
            const restored = field && new RouteField(target, layers).restore(field, sim.navigation);
            return { target, layers, chasers: new Set(chasers), field: restored };
          });
        },
      ),
      sinceCensus: save.duration,
      turn: save.whole(0, 2 ** 40),
    },
    { unsaved: ["demands"] },
  );

  private demands: Demand[] = [];
  private sinceCensus = 0;
  private turn = 0;

  constructor(private readonly sim: Simulation) {}

  get count(): number {
    return this.demands.filter(({ field }) => field !== null).length;
  }

  /** The field for a target, once enough chasers have asked for it. A horde is a crowd by itself. */
  join(chaser: object, target: Entity, layers: number, isCrowd = false): RouteField | null {
    const demand = this.demandFor(target, layers);
    demand.chasers.add(chaser);
    if (isCrowd || demand.chasers.size >= CROWD) demand.field ??= new RouteField(target, layers);
    return demand.field;
  }

  /** So that a new scene runs the same, whatever came before it. */
  restart(): void {
    this.sinceCensus = this.turn = 0;
  }

  plan(seconds: number): void {
    const { demands } = this;
    const { navigation } = this.sim;
    let budget = TRIANGLES_PER_STEP;
    this.turn++;
    for (let i = 0; i < demands.length && budget > 0 && navigation.ready; i++) {
      budget -=
        demands[(i + this.turn) % demands.length].field?.work(navigation.graph, budget) ?? 0;
    }
    this.sinceCensus += seconds;
    if (this.sinceCensus < CENSUS_INTERVAL) return;
    this.sinceCensus = 0;
    this.demands = demands.filter(({ chasers, target }) => chasers.size > 0 && target.present);
    for (const { chasers } of this.demands) chasers.clear();
  }

  private demandFor(target: Entity, layers: number): Demand {
    const { demands } = this;
    for (let i = 0; i < demands.length; i++) {
      if (demands[i].target === target && demands[i].layers === layers) return demands[i];
    }
    demands.push({ target, layers, chasers: new Set(), field: null });
    return demands[demands.length - 1];
  }
}
