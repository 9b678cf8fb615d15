import type { ReadonlyVec3 } from "../math/vec3";
import type { Entity } from "./entity";

const CELL = 3;
const BUCKETS = 4096;

/** Finds the living near a point. Rebuilt each step, into arrays that it keeps. */
export class EntityGrid {
  private readonly first = new Int32Array(BUCKETS).fill(-1);
  private readonly next: number[] = [];
  private readonly cells: number[] = [];
  private readonly members: Entity[] = [];
  private count = 0;

  rebuild(entities: readonly Entity[]): void {
    for (let i = 0; i < this.count; i++) this.first[bucketOf(this.cells[i])] = -1;
    this.count = 0;
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i];
      if (!entity.alive) continue;
      const { x, z } = entity.position;
      const cell = cellKey(Math.floor(x / CELL), Math.floor(z / CELL));
      const slot = this.count++;
      this.members[slot] = entity;
      this.cells[slot] = cell;
      this.next[slot] = this.first[bucketOf(cell)];
      this.first[bucketOf(cell)] = slot;
    }
    this.members.length = this.count;
  }

  /** Writes those within `radius`, as seen from above, to the front of `out` and counts them. */
  near(point: ReadonlyVec3, radius: number, out: Entity[]): number {
    let found = 0;
    if (((2 * radius) / CELL) ** 2 > this.count) {
      for (let slot = 0; slot < this.count; slot++) {
        if (isWithin(this.members[slot], point, radius)) out[found++] = this.members[slot];
      }
      return found;
    }
    const lastColumn = Math.floor((point.x + radius) / CELL);
    const lastRow = Math.floor((point.z + radius) / CELL);
    for (let column = Math.floor((point.x - radius) / CELL); column <= lastColumn; column++) {
      for (let row = Math.floor((point.z - radius) / CELL); row <= lastRow; row++) {
        const cell = cellKey(column, row);
        for (let slot = this.first[bucketOf(cell)]; slot >= 0; slot = this.next[slot]) {
          const member = this.members[slot];
          if (this.cells[slot] === cell && isWithin(member, point, radius)) out[found++] = member;
        }
      }
    }
    return found;
  }
}

/** Packs a cell's coordinates into one small integer. Far-apart cells may share one. */
export function cellKey(column: number, row: number): number {
  return ((column & 0x7fff) << 15) | (row & 0x7fff);
}

function bucketOf(cell: number): number {
  return ((cell >> 15) * 67 + cell) & (BUCKETS - 1);
}

function isWithin(entity: Entity, point: ReadonlyVec3, radius: number): boolean {
  const x = entity.position.x - point.x;
  const z = entity.position.z - point.z;
  return x * x + z * z <= radius * radius;
}
