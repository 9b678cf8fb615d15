import type { Entity } from "../../../base/entity";
import { approach, clamp, ZERO } from "../../../base/math/scalar";
import { flatDistance, flatLength, type ReadonlyVec3, type Vec3 } from "../../../base/math/vec3";
import * as save from "../../../base/schema";
import { Agent } from "../../../kernel/agent";
import { findNeighbours, Neighbours, opposes } from "./neighbours";

/** Bodies may overlap by this much at rest. Without slack a crowd never stops shuffling. */
export const SLACK = 0.06;

/** How many seconds ahead a collision is worth swerving for. */
const HORIZON = 1;
/** A mob swerves for one that it gains on by this share of its speed. */
const LEAST_CLOSING = 0.2;
/** Two that will pass with more room than this leave each other be. */
const ELBOW_ROOM = 0.1;
/** Bodies this near are in touch. */
const CONTACT = 0.05;
/** Walking in touch with others, even a far mob steers this often, or it would fall behind. In seconds. */
const JOSTLED_INTERVAL = 1 / 15;
/** A push undoes this many times the overlap in a second, but no more than this share of it before the mob steers again. */
const PUSH_RATE = 12;
const PUSH_SHARE = 0.4;
/** A push starts as if they overlapped by this much already, so that it ends. More would keep a packed crowd shaking. */
const JOLT = 0.001;
/** The same for one that is making its way to a place, which has others stand aside. */
const SHOULDER = 0.03;
const FASTEST_PUSH = 1.5;
/** The share of their width that two keep when they squeeze past each other. */
const SQUEEZED = 0.7;
const KEEP_RIGHT = 0.9;
const GOLDEN_ANGLE = 2.4;

const around: Entity[] = [];

/** Keeps a mob out of its neighbours: swerves ahead of time, then slides and pushes on contact. */
export class Avoidance {
  /** @internal */
  static readonly saved = save.fields({
    neighbours: Neighbours.saved,
    deflected: save.flag,
    touching: save.flag,
    swerve: save.number(-2, 2),
  });

  readonly neighbours: Neighbours;
  /** Whether the latest step bent the velocity. */
  deflected = false;
  touching = false;
  private swerve = ZERO;

  constructor(private readonly mob: Agent) {
    this.neighbours = new Neighbours(mob);
  }

  /** Whether it neither swerves nor squeezes, which both wear off as it steers. */
  get isStraight(): boolean {
    return this.swerve === 0 && this.mob.body.squeeze === 0;
  }

  /** Bends `velocity`. `remaining` is how far there is to go, and `stalled` how long it has waited. */
  apply(
    velocity: Vec3,
    remaining: number,
    stalled: number,
    seconds: number,
    followsCrowd: boolean,
  ): void {
    const { neighbours } = this;
    const { body } = this.mob;
    neighbours.update(followsCrowd);

    const speed = flatLength(velocity);
    const cramped = speed > 0 && (neighbours.oncomingTraffic || stalled > 1.6);
    body.squeeze = approach(body.squeeze, cramped ? 1 : 0, (cramped ? 3 : 0.7) * seconds);

    this.swerve =
      speed > 0
        ? approach(this.swerve, this.chooseSwerve(velocity, speed, remaining), 6 * seconds)
        : 0;
    if (this.swerve !== 0) {
      const { x, z } = velocity;
      const scale = 1 / Math.sqrt(1 + this.swerve * this.swerve);
      velocity.x = (x - z * this.swerve) * scale;
      velocity.z = (z + x * this.swerve) * scale;
    }
    // The last resort in a passage too narrow for two is to shoulder through.
    const firmness = 1 - clamp((stalled - 4) / 2, 0, 0.85);
    // Steering less often, it would walk well into another before it noticed, so it has to look ahead.
    const { detail, sim } = this.mob;
    if (speed > 0 && this.touching) sim.schedule.steerWithin(this.mob, JOSTLED_INTERVAL);
    this.touching = false;
    const ahead = Math.max(detail.untilSteer, sim.schedule.seconds);
    const margin = CONTACT + speed * (ahead - sim.schedule.seconds);
    // Nearest last, so that it has the final say.
    for (let i = neighbours.count - 1; i >= 0; i--)
      this.keepOff(neighbours.list[i], velocity, margin, firmness, ahead);
    const excess = flatLength(velocity) / Math.max(speed, FASTEST_PUSH);
    if (excess > 1) {
      velocity.x /= excess;
      velocity.z /= excess;
    }
    this.deflected = this.touching || this.swerve !== 0;
  }

  /** Sideways speed per unit of forward speed. Positive is to the right. */
  private chooseSwerve(velocity: ReadonlyVec3, speed: number, remaining: number): number {
    const { mob, neighbours } = this;
    // Everyone keeps right against a crowd, which sorts two streams into lanes before they meet.
    if (neighbours.oncomingTraffic && remaining > 2) return KEEP_RIGHT;
    let swerve = 0;
    for (let i = 0; i < neighbours.count; i++)
      swerve += swerveFor(mob, neighbours.list[i], velocity, speed, remaining);
    return clamp(swerve, -1.5, 1.5);
  }

  private keepOff(
    other: Entity,
    velocity: Vec3,
    margin: number,
    firmness: number,
    seconds: number,
  ): void {
    const { mob } = this;
    const apart = flatDistance(mob.position, other.position);
    const width = mob.radius + other.radius;
    if (apart - width > margin) return;
    const squeeze = other instanceof Agent ? Math.max(mob.body.squeeze, other.body.squeeze) : 0;
    const gap = apart - width * (1 - squeeze * (1 - SQUEEZED));
    if (gap > margin || !other.alive) return;
    // Two on the very same spot part in directions of their own.
    const ownWay = mob.serial * GOLDEN_ANGLE;
    const x = apart > 1e-4 ? (other.position.x - mob.position.x) / apart : Math.cos(ownWay);
    const z = apart > 1e-4 ? (other.position.z - mob.position.z) / apart : Math.sin(ownWay);
    const away = other.velocity.x * x + other.velocity.z * z;
    const room = Math.max(0, gap - CONTACT) / seconds;
    // Two that are closing share the room between them.
    const retreat = Math.max(room + away, room / 2);
    const closing = Math.max(0, velocity.x * x + velocity.z * z - retreat);
    const overlap = gap < -SLACK ? -gap - SLACK + joltBetween(mob, other) : 0;
    const push = Math.min(overlap * Math.min(PUSH_RATE, PUSH_SHARE / seconds), FASTEST_PUSH);
    velocity.x -= x * (closing + push) * firmness;
    velocity.z -= z * (closing + push) * firmness;
    this.touching ||= closing + push > 0;
  }
}

/** Whether a mob that steered now would brake or swerve for another, with a stride of these seconds to take. */
export function hasToAvoid(mob: Agent, stride: number): boolean {
  const { position, radius, velocity } = mob;
  const speed = flatLength(velocity);
  for (let i = findNeighbours(mob, around) - 1; i >= 0; i--) {
    const other = around[i];
    const x = other.position.x - position.x;
    const z = other.position.z - position.z;
    const apart = Math.sqrt(x * x + z * z);
    const gap = apart - radius - other.radius;
    const gain = x * (velocity.x - other.velocity.x) + z * (velocity.z - other.velocity.z);
    if (gap < -SLACK || (gain / apart) * stride > Math.max(gap, SLACK)) return true;
    if (swerveFor(mob, other, velocity, speed, Infinity) !== 0) return true;
  }
  return false;
}

function joltBetween(mob: Agent, other: Entity): number {
  return isBoundForPlace(mob) || (other instanceof Agent && isBoundForPlace(other))
    ? SHOULDER
    : JOLT;
}

function isBoundForPlace({ orders }: Agent): boolean {
  const order = orders.current?.state;
  return order?.travelling === true && order.followed === null;
}

/** The swerve that one body calls for. It is 0 unless the mob is gaining on it in its lane, within `remaining` metres. */
function swerveFor(
  mob: Agent,
  other: Entity,
  velocity: ReadonlyVec3,
  speed: number,
  remaining: number,
): number {
  const forwardX = velocity.x / speed;
  const forwardZ = velocity.z / speed;
  const x = other.position.x - mob.position.x;
  const z = other.position.z - mob.position.z;
  const ahead = x * forwardX + z * forwardZ;
  if (ahead <= 0 || ahead >= remaining) return 0;
  const right = z * forwardX - x * forwardZ;
  const width = mob.radius + other.radius;
  if (Math.abs(right) >= width + ELBOW_ROOM) return 0;
  const closing = speed - (other.velocity.x * forwardX + other.velocity.z * forwardZ);
  if (closing < LEAST_CLOSING * speed) return 0;
  const urgency = 1 - Math.max(0, ahead - width) / (closing * HORIZON);
  if (urgency <= 0) return 0;
  // Two who meet head on must choose the same side.
  const goLeft = right > (opposes(mob, other) ? 0.7 * width : 0.05);
  return (goLeft ? -1.2 : 1.2) * urgency * (1 - (0.7 * Math.abs(right)) / (width + ELBOW_ROOM));
}
