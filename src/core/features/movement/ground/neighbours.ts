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

/** How many seconds ahead a collision is worth swerving for. */
export const HORIZON = 1;
/** A mob swerves for one that it gains on by this share of its speed. */
export const LEAST_CLOSING = 0.2;
/** Bodies may overlap by this much at rest. Without slack a crowd never stops shuffling. */
export const SLACK = 0.06;
/** Two that will pass with more room than this leave each other be. */
export const ELBOW_ROOM = 0.1;

const SENSE_RANGE = 2.5;

const MOST_NEIGHBOURS = 8;
/** The radius of the disc, just ahead of the mob, in which it watches for traffic. */
const TRAFFIC_RANGE = 4.5;
/** Fewer than this coming the other way can simply be stepped round. */
const TRAFFIC_COUNT = 3;

/** A wider gap than this to the one in front is room to move up. */
const QUEUE_GAP = 0.25;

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

    const range = Math.min(this.range, SENSE_RANGE + 2 * radius);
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

  /** Whether the way ahead is taken by one that is after the same target, and is not getting on either. */
  queueAhead(direction: ReadonlyVec3, target: Entity, isInCrowd: boolean): boolean {
    const { position, radius, speed } = this.mob;
    for (let i = 0; i < this.count; i++) {
      const other = this.list[i];
      const x = other.position.x - position.x;
      const z = other.position.z - position.z;
      const apart = Math.sqrt(x * x + z * z);
      const isInWay =
        apart < radius + other.radius + QUEUE_GAP && x * direction.x + z * direction.z > apart / 2;
      if (!isInWay || !(other instanceof Agent) || !other.alive) continue;
      const { heading } = other.body;
      // Two that faced each other would both wait.
      if (heading.x * direction.x + heading.z * direction.z < 0) continue;
      if (movesUp(other.velocity, direction, speed)) continue;
      if (isInCrowd ? isAfter(other, target) : this.isInFileWith(other, target)) return true;
    }
    return false;
  }

  /** Whether it is in a file of those who make for a target. */
  isInFile(target: Entity): boolean {
    for (let i = 0; i < this.count; i++) if (this.isInFileWith(this.list[i], target)) return true;
    return false;
  }

  /** The share of a velocity that it can keep for some seconds, and stay behind those that are after the same target. */
  shareInFile(
    direction: ReadonlyVec3,
    wanted: ReadonlyVec3,
    target: Entity,
    seconds: number,
  ): number {
    const { position } = this.mob;
    let share = 1;
    for (let i = 0; i < this.count; i++) {
      const other = this.list[i];
      if (!this.isInFileWith(other, target)) continue;
      const x = other.position.x - position.x;
      const z = other.position.z - position.z;
      const { heading } = other.body;
      // Judged by both their ways, so that of any two only one is behind.
      const isBehind = x * (direction.x + heading.x) + z * (direction.z + heading.z) > 0;
      const closing = x * wanted.x + z * wanted.z;
      if (!isBehind || closing <= 0 || opposes(this.mob, other)) continue;
      const isGoing = movesUp(other.velocity, direction, this.mob.speed);
      const away = isGoing ? Math.max(0, x * other.velocity.x + z * other.velocity.z) : 0;
      const room = (Math.max(0, this.gapTo(other) + SLACK) * Math.sqrt(x * x + z * z)) / seconds;
      share = Math.min(share, (away + room) / closing);
    }
    return share;
  }

  /** If it is about to move up, has those who queue behind it steer at once. They rest too long to notice. */
  noteMovingUp(direction: ReadonlyVec3, wanted: ReadonlyVec3): void {
    const { position, sim, speed, velocity } = this.mob;
    if (movesUp(velocity, direction, speed) || !movesUp(wanted, direction, speed)) return;
    for (let i = 0; i < this.count; i++) {
      const other = this.list[i];
      const ahead =
        (other.position.x - position.x) * direction.x +
        (other.position.z - position.z) * direction.z;
      if (
        ahead < 0 &&
        other instanceof Agent &&
        this.gapTo(other) < QUEUE_GAP &&
        other.moveControl.isQueuing
      )
        sim.schedule.interrupt(other);
    }
  }

  /** One that has stopped further off than this mob would, such as an archer, is there to be passed. */
  private isInFileWith(other: Entity, target: Entity): other is Agent {
    if (!(other instanceof Agent) || !other.alive || !isAfter(other, target)) return false;
    const theirs = other.orders.current?.state;
    if (theirs?.travelling === true && theirs.followed === target) return true;
    const stopDistance = this.mob.orders.current?.state.stopDistance ?? 0;
    return flatDistance(other.position, target.position) < stopDistance + 2 * other.radius;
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

/** Whether a mob that steered now would brake or swerve for another, with a stride of these seconds to take. */
export function hasToAvoid(mob: Agent, stride: number): boolean {
  const { position, radius, velocity } = mob;
  const speed = flatLength(velocity);
  for (let i = mob.sim.grid.near(position, SENSE_RANGE + 2 * radius, found) - 1; i >= 0; i--) {
    const other = found[i];
    if (!sharesFloor(mob, other)) continue;
    const x = other.position.x - position.x;
    const z = other.position.z - position.z;
    const gainX = velocity.x - other.velocity.x;
    const gainZ = velocity.z - other.velocity.z;
    const apart = Math.sqrt(x * x + z * z);
    const width = radius + other.radius;
    const gap = apart - width;
    if (gap < -SLACK || ((x * gainX + z * gainZ) / apart) * stride > Math.max(gap, SLACK))
      return true;
    const ahead = (x * velocity.x + z * velocity.z) / speed;
    const right = (z * velocity.x - x * velocity.z) / speed;
    const closing = (gainX * velocity.x + gainZ * velocity.z) / speed;
    const isInLane = ahead > 0 && Math.abs(right) < width + ELBOW_ROOM;
    if (isInLane && closing >= LEAST_CLOSING * speed && ahead - width < closing * HORIZON)
      return true;
  }
  return false;
}

function isAfter(mob: Agent, target: Entity): boolean {
  return (mob.orders.current?.state.followed ?? mob.target) === target;
}

function movesUp(velocity: ReadonlyVec3, direction: ReadonlyVec3, speed: number): boolean {
  return velocity.x * direction.x + velocity.z * direction.z > speed / 3;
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
