import { approach, clamp } from "../../math/scalar";
import { flatDistance, flatLength, type ReadonlyVec3, type Vec3 } from "../../math/vec3";
import { Agent } from "../../runtime/agent";
import type { Entity } from "../../runtime/entity";

const SENSE_RANGE = 2.5;
const MOST_NEIGHBOURS = 8;
/** How many seconds ahead a collision is worth swerving for. */
const HORIZON = 1;
/** Bodies may overlap by this much at rest. Without slack a crowd never stops shuffling. */
const SLACK = 0.06;
const PUSH_RATE = 6;
const FASTEST_PUSH = 1.5;

const found: Entity[] = [];

/** Keeps a mob out of its neighbours: swerves ahead of time, then slides and pushes on contact. */
export class Avoidance {
  /** Whether the latest step bent the velocity. */
  deflected = false;
  touching = false;
  private readonly neighbours: Entity[] = [];
  private count = 0;
  private swerve = 0;
  private sensedTick = -1;

  constructor(private readonly mob: Agent) {}

  /**
   * Bends `velocity`. `remaining` is how far there is to go. `insistence`, from 0 to 1, lets a mob
   * that has been held up shoulder through, which is what keeps a jam from lasting.
   */
  apply(velocity: Vec3, remaining: number, insistence: number, seconds: number): void {
    if (this.sensedTick !== this.mob.clock.ticks) this.sense();
    this.touching = false;
    const speed = flatLength(velocity);
    const wantedSwerve = speed > 0 ? this.chooseSwerve(velocity, speed, remaining) : 0;
    this.swerve = speed > 0 ? approach(this.swerve, wantedSwerve, 6 * seconds) : 0;
    if (this.swerve !== 0) {
      const { x, z } = velocity;
      const scale = 1 / Math.sqrt(1 + this.swerve * this.swerve);
      velocity.x = (x - z * this.swerve) * scale;
      velocity.z = (z + x * this.swerve) * scale;
    }
    for (let i = 0; i < this.count; i++) this.keepOff(this.neighbours[i], velocity, insistence);
    const excess = flatLength(velocity) / Math.max(speed, FASTEST_PUSH);
    if (excess > 1) {
      velocity.x /= excess;
      velocity.z /= excess;
    }
    this.deflected = this.touching || this.swerve !== 0;
  }

  /** Whether those who got to `destination` first leave no room to come any nearer. */
  isCrowdedOut(destination: ReadonlyVec3, stopDistance: number, stalled: number): boolean {
    const { mob } = this;
    const gap = flatDistance(mob.position, destination);
    let blocker: Entity | null = null;
    for (let i = 0; i < this.count && blocker === null; i++) {
      const other = this.neighbours[i];
      const nearer = flatDistance(other.position, destination) < gap;
      if (nearer && this.gapTo(other) < 0.1 && hasSettledAt(other, destination)) blocker = other;
    }
    if (blocker === null) return false;
    if (stalled > 1 || flatDistance(blocker.position, destination) < blocker.radius) return true;
    // Stopping at the first touch would leave a queue, so go on while there are gaps to fill.
    const inside = mob.sim.grid.near(destination, gap, found);
    return inside * (2 * mob.radius) ** 2 >= 0.6 * Math.PI * (gap ** 2 - stopDistance ** 2);
  }

  private sense(): void {
    const { mob, neighbours } = this;
    this.sensedTick = mob.clock.ticks;
    const range = SENSE_RANGE + 2 * mob.radius;
    const total = mob.sim.grid.near(mob.position, range, found);
    this.count = 0;
    for (let i = 0; i < total; i++) {
      const other = found[i];
      const rise = other.position.y - mob.position.y;
      if (other === mob || !other.takesRoom || rise > mob.height || -rise > other.height) continue;
      const gap = this.gapTo(other);
      let slot = this.count;
      for (; slot > 0 && this.gapTo(neighbours[slot - 1]) > gap; slot--) {
        neighbours[slot] = neighbours[slot - 1];
      }
      neighbours[slot] = other;
      this.count = Math.min(this.count + 1, MOST_NEIGHBOURS);
    }
  }

  /** Sideways speed per unit of forward speed. Positive is to the right. */
  private chooseSwerve(velocity: ReadonlyVec3, speed: number, remaining: number): number {
    const { mob } = this;
    const forwardX = velocity.x / speed;
    const forwardZ = velocity.z / speed;
    let swerve = 0;
    for (let i = 0; i < this.count; i++) {
      const other = this.neighbours[i];
      const x = other.position.x - mob.position.x;
      const z = other.position.z - mob.position.z;
      const ahead = x * forwardX + z * forwardZ;
      const right = z * forwardX - x * forwardZ;
      const width = mob.radius + other.radius;
      const theirSpeed = other.velocity.x * forwardX + other.velocity.z * forwardZ;
      const closing = speed - theirSpeed;
      const inTheWay = ahead > 0 && ahead < remaining && Math.abs(right) < width + 0.1;
      if (!inTheWay || closing < 0.2 * speed) continue;
      const urgency = 1 - Math.max(0, ahead - width) / (closing * HORIZON);
      if (urgency <= 0) continue;
      // Those who meet head on both keep right, so that they agree and crowds form lanes.
      const goLeft = right > (theirSpeed < -0.2 ? 0.7 * width : 0.05);
      swerve += (goLeft ? -1.2 : 1.2) * urgency * (1 - (0.7 * Math.abs(right)) / (width + 0.1));
    }
    return clamp(swerve, -1.5, 1.5);
  }

  private keepOff(other: Entity, velocity: Vec3, insistence: number): void {
    const { mob } = this;
    const gap = this.gapTo(other);
    if (gap > 0.05 || !other.alive) return;
    const apart = flatDistance(mob.position, other.position);
    // Two on the very same spot part in directions of their own.
    const x =
      apart > 1e-4 ? (other.position.x - mob.position.x) / apart : Math.cos(mob.serial * 2.4);
    const z =
      apart > 1e-4 ? (other.position.z - mob.position.z) / apart : Math.sin(mob.serial * 2.4);
    const retreat = Math.max(0, other.velocity.x * x + other.velocity.z * z);
    const closing = Math.max(0, velocity.x * x + velocity.z * z - retreat) * (1 - insistence);
    const push = gap < -SLACK ? Math.min(-gap * PUSH_RATE, FASTEST_PUSH) * (1 - insistence) : 0;
    velocity.x -= x * (closing + push);
    velocity.z -= z * (closing + push);
    this.touching ||= closing + push > 0;
  }

  private gapTo(other: Entity): number {
    return flatDistance(this.mob.position, other.position) - this.mob.radius - other.radius;
  }
}

function hasSettledAt(other: Entity, destination: ReadonlyVec3): boolean {
  if (flatDistance(other.position, destination) < 2 * other.radius) {
    if (flatLength(other.velocity) < 0.1) return true;
  }
  if (!(other instanceof Agent)) return false;
  const { state } = other.orders.current ?? other.orders.fromGame;
  const nearby = flatDistance(state.destination, destination) < 1;
  return state.active && !state.travelling && state.outcome === "arrived" && nearby;
}
