import type { Entity } from "../base/entity";
import { reorder } from "../base/lists";
import type { ReadonlyVec3 } from "../base/math/vec3";
import * as save from "../base/schema";
import type { Simulation } from "../kernel/simulation";
import type { System } from "../kernel/system";

const CELL = 2.5;
/** The table has this many cells on a side, and wraps round. An array is far quicker than a Map. */
const SIDE = 128;
const MASK = SIDE - 1;

/** Finds the living near a point. An entity is refiled only when it is said to have moved. */
export class EntityGrid implements System {
  /** @internal */
  static readonly saved = save.fields<EntityGrid>(
    {
      byCell: save.computed(
        save.bystanders,
        (grid: EntityGrid) => grid.cells.flatMap((cell) => cell ?? []),
        (grid, entities) => {
          for (const entity of entities) if (entity.cell !== null) grid.refile(entity);
        },
      ),
      members: save.computed(
        save.bystanders,
        (grid: EntityGrid) => grid.members,
        (grid, order) => reorder(grid.members, order),
      ),
    },
    { unsaved: ["cells", "isOccupied", "members"] },
  );

  private readonly cells: (Entity[] | null)[] = new Array<null>(SIDE * SIDE).fill(null);
  /** By cell, so that a search need not fetch the lists of the empty ones. */
  private readonly isOccupied = new Uint8Array(SIDE * SIDE);
  private readonly members: Entity[] = [];

  constructor(private readonly sim: Simulation) {}

  /** Mobs are refiled as they move. */
  prepare(): void {
    const { isIdle, outsiders } = this.sim;
    if (!isIdle) for (let i = 0; i < outsiders.length; i++) this.update(outsiders[i]);
  }

  admit(entity: Entity): void {
    this.members.push(entity);
    this.refile(entity);
  }

  dismiss(entity: Entity): void {
    if (entity.cell === null) return;
    takeOut(this.members, entity);
    this.leaveCell(entity);
  }

  update(entity: Entity): void {
    const { cell, position } = entity;
    if (cell !== null && cell !== cellAt(position)) this.refile(entity);
  }

  /** Whether it could go to a point and stay in its cell. */
  isFiledAt({ cell }: Entity, point: ReadonlyVec3): boolean {
    return cell === cellAt(point);
  }

  /** Writes those within `radius`, as seen from above, to the front of `out` and counts them. */
  near(point: ReadonlyVec3, radius: number, out: Entity[]): number {
    const { x, z } = point;
    const span = (2 * radius) / CELL + 1;
    if (span * span > this.members.length || span >= MASK)
      return collect(this.members, x, z, radius, out, 0);
    let found = 0;
    const firstRow = Math.floor((z - radius) / CELL);
    const lastRow = Math.floor((z + radius) / CELL);
    const lastColumn = Math.floor((x + radius) / CELL);
    for (let column = Math.floor((x - radius) / CELL); column <= lastColumn; column++) {
      for (let row = firstRow; row <= lastRow; row++) {
        const cell = (column & MASK) * SIDE + (row & MASK);
        if (this.isOccupied[cell] === 1)
          found = collect(this.cells[cell] as Entity[], x, z, radius, out, found);
      }
    }
    return found;
  }

  private refile(entity: Entity): void {
    this.leaveCell(entity);
    (this.cells[(entity.cell = cellAt(entity.position))] ??= []).push(entity);
    this.isOccupied[entity.cell] = 1;
  }

  private leaveCell(entity: Entity): void {
    if (entity.cell === null) return;
    const list = this.cells[entity.cell] ?? [];
    takeOut(list, entity);
    if (list.length === 0) this.isOccupied[entity.cell] = 0;
    entity.cell = null;
  }
}

function cellAt({ x, z }: ReadonlyVec3): number {
  return (Math.floor(x / CELL) & MASK) * SIDE + (Math.floor(z / CELL) & MASK);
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
