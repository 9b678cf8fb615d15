import type { Entity } from "../../../base/entity";
import {
  addScaled,
  flatDistance,
  flatLength,
  vec3,
  type ReadonlyVec3,
} from "../../../base/math/vec3";
import * as save from "../../../base/schema";
import { Agent } from "../../../kernel/agent";

const SENSE_RANGE = 2.5;

const MOST_NEIGHBOURS = 8;
/** The radius of the disc, just ahead of the mob, in which it watches for traffic. */
const TRAFFIC_RANGE = 4.5;
/** Fewer than this coming the other way can simply be stepped round. */
const TRAFFIC_COUNT = 3;

const found: Entity[] = [];
const gaps = new Float64Array(MOST_NEIGHBOURS + 1);
const ahead = vec3();

/** The few bodies nearest to a mob, looked up once a tick, and what they say about the crowd. */
export class Neighbours {
  /** @internal */
  static readonly saved = save.fields<Neighbours>(
    {
      nearest: save.computed(
        save.bystanders,
        ({ list, count }: Neighbours) => list.slice(0, count),
        (neighbours, nearest) => {
          neighbours.count = nearest.length;
          nearest.forEach((other, index) => (neighbours.list[index] = other));
        },
      ),
      oncomingTraffic: save.flag,
      sensedTick: save.countOrNone,
      range: save.or(save.size, Infinity),
    },
    { unsaved: ["list", "count"] },
  );

  /** Nearest first. Only the first `count` are in use. */
  readonly list: Entity[] = [];
  count = 0;
  /** Whether a crowd is coming the other way. */
  oncomingTraffic = false;
  private sensedTick = -1;
  private range = Infinity;

  constructor(private readonly mob: Agent) {}

  update(followsCrowd: boolean): void {
    const { mob, list } = this;
    if (this.sensedTick === mob.clock.ticks) return;
    const isTrafficDue = this.sensedTick >> 2 !== mob.clock.ticks >> 2;
    this.sensedTick = mob.clock.ticks;
    const { position, radius } = mob;

    const range = Math.min(this.range, senseRange(mob));
    const total = mob.sim.grid.near(position, range, found);
    let count = 0;
    for (let i = 0; i < total; i++) {
      const other = found[i];
      const gap = flatDistance(position, other.position) - radius - other.radius;
      if ((count === MOST_NEIGHBOURS && gap >= gaps[count - 1]) || !sharesFloor(mob, other))
        continue;
      let slot = count;
      for (; slot > 0 && gaps[slot - 1] > gap; slot--) {
        list[slot] = list[slot - 1];
        gaps[slot] = gaps[slot - 1];
      }
      list[slot] = other;
      gaps[slot] = gap;
      if (count < MOST_NEIGHBOURS) count++;
    }
    this.count = count;
    // In a crowd it need look little further than the last of those that it keeps.
    this.range = count < MOST_NEIGHBOURS ? range + 0.5 : gaps[count - 1] + 2 * radius + 0.2;
    if (isTrafficDue) this.oncomingTraffic = !followsCrowd && this.seesTraffic();
  }

  /** The clear space between two bodies. Negative where they overlap. */
  gapTo(other: Entity): number {
    return flatDistance(this.mob.position, other.position) - this.mob.radius - other.radius;
  }

  /** Whether those who got to `destination` first leave no room to come any nearer. */
  crowdOut(destination: ReadonlyVec3, stopDistance: number, stalled: number): boolean {
    const { mob } = this;
    const gap = flatDistance(mob.position, destination);
    let blocker: Entity | null = null;
    for (let i = 0; i < this.count && blocker === null; i++) {
      const other = this.list[i];
      const nearer = this.gapTo(other) < 0.1 && flatDistance(other.position, destination) < gap;
      if (nearer && hasSettledAt(other, destination)) blocker = other;
    }
    if (blocker === null) return false;
    if (stalled > 1.5 || flatDistance(blocker.position, destination) < blocker.radius) return true;
    // Stopping at the first touch would leave a queue, so go on while there are gaps to fill.
    const inside = mob.sim.grid.near(destination, gap, found);
    return inside * (2 * mob.radius) ** 2 >= 0.6 * Math.PI * (gap ** 2 - stopDistance ** 2);
  }

  private seesTraffic(): boolean {
    const { position, body, sim } = this.mob;
    if (flatLength(body.heading) === 0) return false;
    addScaled(ahead, position, body.heading, TRAFFIC_RANGE - 1);
    const total = sim.grid.near(ahead, TRAFFIC_RANGE, found);
    let oncoming = 0;
    for (let i = 0; i < total && oncoming < TRAFFIC_COUNT; i++) {
      if (opposes(this.mob, found[i]) && sharesFloor(this.mob, found[i])) oncoming++;
    }
    return oncoming >= TRAFFIC_COUNT;
  }
}

/** Writes the bodies that a mob could sense to the front of `out`, and counts them. */
export function findNeighbours(mob: Agent, out: Entity[]): number {
  let count = 0;
  for (let i = 0, near = mob.sim.grid.near(mob.position, senseRange(mob), out); i < near; i++)
    if (sharesFloor(mob, out[i])) out[count++] = out[i];
  return count;
}

function senseRange({ radius }: Agent): number {
  return SENSE_RANGE + 2 * radius;
}

function sharesFloor(mob: Agent, other: Entity): boolean {
  const rise = other.position.y - mob.position.y;
  return other !== mob && other.takesRoom && rise <= mob.height && -rise <= other.height;
}

/** Whether two mobs are trying to pass one another. Two that converge on one place are not. */
export function opposes(mob: Agent, other: Entity): boolean {
  if (!(other instanceof Agent)) return false;
  const mine = mob.body.heading;
  const theirs = other.body.heading;
  if (mine.x * theirs.x + mine.z * theirs.z > -0.3) return false;
  const here = mob.orders.current?.state.destination ?? mob.position;
  return flatDistance(here, other.orders.current?.state.destination ?? other.position) > 2;
}

function hasSettledAt(other: Entity, destination: ReadonlyVec3): boolean {
  const onTheSpot = flatDistance(other.position, destination) < 2 * other.radius;
  if (onTheSpot && flatLength(other.velocity) < 0.1) return true;
  if (!(other instanceof Agent)) return false;
  const { state } = other.orders.current ?? other.orders.fromGame;
  const hasArrived = !state.travelling && state.active && state.outcome === "arrived";
  return hasArrived && flatDistance(state.destination, destination) < 1;
}
