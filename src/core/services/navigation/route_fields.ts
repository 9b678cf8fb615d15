import type { Entity } from "../../base/entity";
import { copy, distance, vec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import { Agent } from "../../kernel/agent";
import type { Simulation } from "../../kernel/simulation";
import type { System } from "../../kernel/system";
import { savedAgentShape } from "./agent_shape";
import type { Walker } from "./links";
import type { Navigation } from "./navigation";
import { RouteField } from "./route_field";

/** Fewer chasers than this are better served by paths of their own. */
const CROWD = 24;
/** Chasers are counted afresh, and unused fields dropped, this often. In seconds. */
const CENSUS_INTERVAL = 3;
const TRIANGLES_PER_STEP = 400;

/** A chaser shares a route that ends this near to where it believes its target is: metres, and a share of the way. */
const AGREEMENT = 2;
const AGREEMENT_SHARE = 0.1;
/** A chaser's news has to be this many seconds newer for the route to follow it instead. */
const NEWER = 0.25;

const savedField = save.optional(RouteField.saved);

/** The chasers that have one target, and use the navmesh alike. */
class Demand {
  static readonly saved = save.fields<Demand>(
    {
      target: save.bystander,
      layers: save.layerMask,
      mask: save.layerMask,
      opensDoors: save.flag,
      shape: save.computed(
        savedAgentShape,
        ({ navigation }: Demand) => navigation?.shape ?? undefined,
        (demand, shape, { sim }) => (demand.navigation = sim.navigation.fitted(shape)),
      ),
      horde: save.bystander,
      isByBelief: save.flag,
      witness: save.bystander,
      position: save.point,
      chasers: save.computed(
        save.bystanders,
        (demand: Demand) => [...demand.chasers],
        (demand, chasers) => chasers.forEach((chaser) => demand.chasers.add(chaser)),
      ),
      // A field is made from the entries above, and then filled in.
      hasField: save.computed(
        save.flag,
        ({ field }: Demand) => field !== null,
        (demand, hasField, { sim }) => (demand.field = hasField ? demand.makeField(sim) : null),
      ),
      routes: save.at("field", {
        ...savedField,
        read: (json, field, loading) =>
          field && savedField.read(json, field as RouteField, loading),
      }),
    },
    {
      required: ["target", "layers", "chasers"],
      unsaved: ["chasers", "velocity", "navigation"],
      blank: () => new Demand(),
    },
  );

  target: Entity | null = null;
  /** Null for the world's own, after a load. */
  navigation: Navigation | null = null;
  layers = 1;
  mask = 1;
  opensDoors = true;
  /** A horde has a field to itself, as it knows of barriers that others do not. */
  horde: Entity | null = null;
  /** Whether the field leads to `position`, which is where the `witness` believes the target is. */
  isByBelief = false;
  /** The chaser with the latest news. */
  witness: Entity | null = null;
  readonly position = vec3();
  readonly velocity = vec3();
  readonly chasers = new Set<Entity>();
  field: RouteField | null = null;

  makeField(sim: Simulation): RouteField | null {
    const navigation = this.navigation ?? sim.navigation;
    const { target, layers, mask, opensDoors, horde } = this;
    const walker = { navigation, layers, mask, opensDoors };
    return target && new RouteField(this.isByBelief ? this : target, walker, horde !== null);
  }

  /** The age of the witness's news. */
  get age(): number {
    const { target, witness } = this;
    return target !== null && witness instanceof Agent ? witness.beliefAge(target) : Infinity;
  }

  followWitness(): void {
    const { target, witness } = this;
    if (target === null || !(witness instanceof Agent)) return;
    const believed = witness.alive ? witness.believed(target) : target;
    if (believed === target) this.witness = null;
    else copy(this.position, believed.position);
  }
}

/** Keeps one RouteField for each target that a crowd is after. */
export class RouteFields implements System {
  /** @internal */
  static readonly saved = save.fields<RouteFields>(
    {
      demands: save.listOf(Demand.saved),
      sinceCensus: save.duration,
      turn: save.whole(0, 2 ** 40),
    },
    { afterLoad: (own) => void (own.demands = own.demands.filter(({ target }) => target)) },
  );

  private demands: Demand[] = [];
  private sinceCensus = 0;
  private turn = 0;

  constructor(private readonly sim: Simulation) {}

  get count(): number {
    return this.demands.filter(({ field }) => field !== null).length;
  }

  /** The field for a target, once enough chasers have asked for it. A horde is a crowd by itself. */
  join(chaser: Entity, target: Entity, walker: Walker, isHorde = false): RouteField | null {
    return this.enrol(chaser, this.demandFor(target, walker, isHorde ? chaser : null, false));
  }

  /** The field of those who go by what they perceive, unless this one believes that the target is somewhere else. */
  joinByBelief(chaser: Agent, target: Entity, walker: Walker): RouteField | null {
    const demand = this.demandFor(target, walker, null, true);
    if (demand.witness === null || chaser.beliefAge(target) + NEWER < demand.age)
      demand.witness = chaser;
    demand.followWitness();
    const { position } = chaser.believed(target);
    const slack = AGREEMENT + AGREEMENT_SHARE * distance(chaser.position, position);
    return distance(position, demand.position) <= slack ? this.enrol(chaser, demand) : null;
  }

  /** So that a new scene runs the same, whatever came before it. */
  restart(): void {
    this.sinceCensus = this.turn = 0;
  }

  plan(seconds: number): void {
    const { demands } = this;
    let budget = TRIANGLES_PER_STEP;
    this.turn++;
    for (let i = 0; i < demands.length; i++) {
      const demand = demands[(i + this.turn) % demands.length];
      if (demand.field === null || !(demand.navigation ?? this.sim.navigation).ready) continue;
      demand.followWitness();
      budget -= demand.field.work(budget);
    }
    this.sinceCensus += seconds;
    if (this.sinceCensus < CENSUS_INTERVAL) return;
    this.sinceCensus = 0;
    this.demands = demands.filter(({ chasers, target }) => chasers.size > 0 && target?.present);
    for (const { chasers } of this.demands) chasers.clear();
  }

  private enrol(chaser: Entity, demand: Demand): RouteField | null {
    demand.chasers.add(chaser);
    if (demand.horde !== null || demand.chasers.size >= CROWD)
      demand.field ??= demand.makeField(this.sim);
    return demand.field;
  }

  private demandFor(
    target: Entity,
    walker: Walker,
    horde: Entity | null,
    isByBelief: boolean,
  ): Demand {
    const { demands } = this;
    const { navigation, layers, mask, opensDoors } = walker;
    for (let i = 0; i < demands.length; i++) {
      const one = demands[i];
      const isAlike =
        (one.navigation ?? this.sim.navigation) === navigation &&
        one.layers === layers &&
        one.mask === mask &&
        one.opensDoors === opensDoors;
      if (isAlike && one.target === target && one.horde === horde && one.isByBelief === isByBelief)
        return one;
    }
    demands.push(
      Object.assign(new Demand(), {
        target,
        navigation,
        layers,
        mask,
        opensDoors,
        horde,
        isByBelief,
      }),
    );
    return demands[demands.length - 1];
  }
}
