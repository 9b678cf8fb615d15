import { vec3 } from "../math/vec3";
import { ROW, Y, type Swarm } from "./swarm";

/** The table is 512 slots on a side, and wraps round. */
const BITS = 9;
const MASK = (1 << BITS) - 1;
/** Agents further apart in height than this are on different floors. */
const HEADROOM = 1.5;

/** Keeps agents apart with a grid of slots, each a body wide and held by at most one. So a jam costs nothing extra. */
export class Spacing {
  /** Set by `makeRoom`. */
  readonly place = vec3();
  /** For each slot, its holder's index plus one. */
  private readonly holders = new Int32Array(1 << (2 * BITS));

  constructor(
    private readonly swarm: Swarm,
    readonly width: number,
  ) {}

  /** Nudges a place off the agents in the four slots nearest to it. */
  makeRoom(index: number, x: number, y: number, z: number): void {
    const { holders, width } = this;
    const { goals, transforms } = this.swarm;
    const column = Math.floor(x / width - 0.5);
    const row = Math.floor(z / width - 0.5);
    for (let corner = 0; corner < 4; corner++) {
      const other =
        holders[(((column + (corner & 1)) & MASK) << BITS) | ((row + (corner >> 1)) & MASK)] - 1;
      if (other < 0 || other === index) continue;
      // The small offset parts two that stand on one spot.
      const offX = x - goals[other * 2] + ((index & 7) - 3.5) * 1e-3;
      const offZ = z - goals[other * 2 + 1] + (((index >> 3) & 7) - 3.5) * 1e-3;
      const gap = Math.sqrt(offX * offX + offZ * offZ);
      if (gap >= width || Math.abs(transforms[other * ROW + Y] - y) > HEADROOM) continue;
      x += offX * (width / gap - 1);
      z += offZ * (width / gap - 1);
    }
    this.place.x = x;
    this.place.z = z;
  }

  /** Moves an agent's hold to the slot at a place. False if another holds that, unless it is sharing one already. */
  take(index: number, x: number, y: number, z: number): boolean {
    const { holders, width } = this;
    const { goals, slots, transforms } = this.swarm;
    const slot = ((Math.floor(x / width) & MASK) << BITS) | (Math.floor(z / width) & MASK);
    const other = holders[slot] - 1;
    if (other === index) return true;
    const isHeld =
      other >= 0 &&
      Math.abs(goals[other * 2] - x) + Math.abs(goals[other * 2 + 1] - z) <= 2 * width &&
      Math.abs(transforms[other * ROW + Y] - y) <= HEADROOM;
    if (isHeld) return slots[index] < 0;
    this.release(index);
    holders[slot] = index + 1;
    slots[index] = slot;
    return true;
  }

  /** Call in place of the swarm's own `remove`. */
  remove(index: number): void {
    const { holders, swarm } = this;
    const last = swarm.count - 1;
    this.release(index);
    if (swarm.slots[last] >= 0 && holders[swarm.slots[last]] === last + 1)
      holders[swarm.slots[last]] = index + 1;
    swarm.remove(index);
  }

  private release(index: number): void {
    const slot = this.swarm.slots[index];
    if (slot >= 0 && this.holders[slot] === index + 1) this.holders[slot] = 0;
  }
}
