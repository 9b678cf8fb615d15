import type { ReadonlyVec3 } from "../math/vec3";
import type { Entity } from "./entity";

const CELL = 2.5;

/** Finds the living near a point. An entity is refiled only when it is said to have moved. */
export class EntityGrid {
  private readonly cells = new Map<number, Entity[]>();
  private readonly members: Entity[] = [];

  add(entity: Entity): void {
    this.members.push(entity);
    this.refile(entity);
  }

  remove(entity: Entity): void {
    if (entity.cell === null) return;
    takeOut(this.members, entity);
    this.leaveCell(entity);
  }

  update(entity: Entity): void {
    const { cell, position } = entity;
    if (
      cell !== null &&
      cell !== cellKey(Math.floor(position.x / CELL), Math.floor(position.z / CELL))
    )
      this.refile(entity);
  }

  /** Writes those within `radius`, as seen from above, to the front of `out` and counts them. */
  near(point: ReadonlyVec3, radius: number, out: Entity[]): number {
    const { x, z } = point;
    if (((2 * radius) / CELL + 1) ** 2 > this.members.length)
      return collect(this.members, x, z, radius, out, 0);
    let found = 0;
    const firstRow = Math.floor((z - radius) / CELL);
    const lastRow = Math.floor((z + radius) / CELL);
    const lastColumn = Math.floor((x + radius) / CELL);
    for (let column = Math.floor((x - radius) / CELL); column <= lastColumn; column++) {
      for (let row = firstRow; row <= lastRow; row++) {
        const cell = this.cells.get(cellKey(column, row));
        if (cell !== undefined) found = collect(cell, x, z, radius, out, found);
      }
    }
    return found;
  }

  /** Lets go of the cells that nobody is in. They are otherwise kept, as crowds pass through them again. */
  tidy(): void {
    if (this.cells.size < 4 * this.members.length + 4096 && this.members.length > 0) return;
    for (const [key, cell] of this.cells) if (cell.length === 0) this.cells.delete(key);
  }

  private refile(entity: Entity): void {
    this.leaveCell(entity);
    const key = (entity.cell = cellKey(
      Math.floor(entity.position.x / CELL),
      Math.floor(entity.position.z / CELL),
    ));
    const cell = this.cells.get(key);
    if (cell === undefined) this.cells.set(key, [entity]);
    else cell.push(entity);
  }

  private leaveCell(entity: Entity): void {
    if (entity.cell !== null) takeOut(this.cells.get(entity.cell) ?? [], entity);
    entity.cell = null;
  }
}

/** Packs a cell's coordinates into one small integer. Far-apart cells may share one. */
export function cellKey(column: number, row: number): number {
  return ((column & 0x7fff) << 15) | (row & 0x7fff);
}

function collect(
  list: readonly Entity[],
  x: number,
  z: number,
  radius: number,
  out: Entity[],
  found: number,
): number {
  const limit = radius * radius;
  for (let i = 0, count = list.length; i < count; i++) {
    const entity = list[i];
    const { position } = entity;
    const offX = position.x - x;
    const offZ = position.z - z;
    if (offX * offX + offZ * offZ <= limit && entity.present && !entity.dead) out[found++] = entity;
  }
  return found;
}

function takeOut(list: Entity[], entity: Entity): void {
  const index = list.indexOf(entity);
  if (index < 0) return;
  list[index] = list[list.length - 1];
  list.pop();
}
