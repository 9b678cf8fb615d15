import type { Entity } from "../base/entity";
import { reorder, widen } from "../base/lists";
import type { ReadonlyVec3 } from "../base/math/vec3";
import * as save from "../base/schema";
import type { Simulation } from "../kernel/simulation";
import type { System } from "../kernel/system";

const CELL = 2.5;
/** The table has this many cells on a side, and wraps round. An array is far quicker than a Map. */
const SIDE = 128;
const MASK = SIDE - 1;
/** A disc is its x, its z and its radius. */
const DISC = 3;
const ROUNDING = 1e-6;
const NONE = -1;

/** Finds the living near a point. An entity is refiled only when it is said to have moved. */
export class EntityGrid implements System {
  /** @internal */
  static readonly saved = save.fields<EntityGrid>(
    {
      byCell: save.computed(
        save.bystanders,
        (grid: EntityGrid) =>
          [...grid.heads.filter((head) => head !== NONE)].flatMap((head) =>
            grid.listFrom(head).reverse(),
          ),
        (grid, entities) => {
          for (const entity of entities) if (grid.has(entity)) grid.refile(entity);
        },
      ),
      members: save.computed(
        save.bystanders,
        (grid: EntityGrid) => grid.members,
        (grid, order) => reorder(grid.members, order),
      ),
    },
    { unsaved: ["heads", "next", "discs", "bySlot", "freeSlots", "members"] },
  );

  /** By cell, the slot of the entity that came to it last. */
  private readonly heads = new Int32Array(SIDE * SIDE).fill(NONE);
  // By slot.
  private readonly bySlot: (Entity | null)[] = [];
  /** The one that came to its cell before it. */
  private next = new Int32Array(16);
  /** Each stays in its disc until it is next updated, so a search need not fetch most of a crowd. */
  private discs = new Float64Array(16 * DISC);
  private readonly freeSlots: number[] = [];
  private readonly members: Entity[] = [];

  constructor(private readonly sim: Simulation) {}

  /** Mobs are refiled as they move. */
  prepare(): void {
    const { isIdle, outsiders } = this.sim;
    if (!isIdle) for (let i = 0; i < outsiders.length; i++) this.update(outsiders[i]);
  }

  admit(entity: Entity): void {
    const slot = (entity.gridSlot = this.freeSlots.pop() ?? this.bySlot.length);
    if (slot === this.next.length) {
      this.next = widen(this.next, new Int32Array(2 * slot));
      this.discs = widen(this.discs, new Float64Array(2 * slot * DISC));
    }
    this.bySlot[slot] = entity;
    this.members.push(entity);
    this.refile(entity);
  }

  dismiss(entity: Entity): void {
    if (!this.has(entity)) return;
    takeOut(this.members, entity);
    this.leaveCell(entity);
    this.bySlot[entity.gridSlot] = null;
    this.freeSlots.push(entity.gridSlot);
  }

  /** `range` is how far it can get before its next update, if that is known. */
  update(entity: Entity, range = Infinity): void {
    if (!this.has(entity)) return;
    const { cell, gridSlot, position } = entity;
    if (cell !== cellAt(position)) this.refile(entity);
    const { discs } = this;
    discs[DISC * gridSlot] = position.x;
    discs[DISC * gridSlot + 1] = position.z;
    discs[DISC * gridSlot + 2] = range + ROUNDING;
  }

  /** Whether it could go to a point and stay in its cell. */
  isFiledAt({ cell }: Entity, point: ReadonlyVec3): boolean {
    return cell === cellAt(point);
  }

  /** Writes those within `radius`, as seen from above, to the front of `out` and counts them. */
  near({ x, z }: ReadonlyVec3, radius: number, out: Entity[]): number {
    const { bySlot, discs, heads, members, next } = this;
    const span = (2 * radius) / CELL + 1;
    let found = 0;
    if (span * span > members.length || span >= MASK) {
      for (let i = 0; i < members.length; i++)
        if (isAliveWithin(members[i], x, z, radius)) out[found++] = members[i];
      return found;
    }
    const firstRow = Math.floor((z - radius) / CELL);
    const lastRow = Math.floor((z + radius) / CELL);
    const lastColumn = Math.floor((x + radius) / CELL);
    for (let column = Math.floor((x - radius) / CELL); column <= lastColumn; column++) {
      for (let row = firstRow; row <= lastRow; row++) {
        const head = heads[(column & MASK) * SIDE + (row & MASK)];
        for (let slot = head; slot !== NONE; slot = next[slot]) {
          const offX = discs[DISC * slot] - x;
          const offZ = discs[DISC * slot + 1] - z;
          const reach = discs[DISC * slot + 2] + radius;
          if (offX * offX + offZ * offZ > reach * reach) continue;
          const entity = bySlot[slot] as Entity;
          if (isAliveWithin(entity, x, z, radius)) out[found++] = entity;
        }
      }
    }
    return found;
  }

  private has(entity: Entity): boolean {
    return this.bySlot[entity.gridSlot] === entity;
  }

  private refile(entity: Entity): void {
    const { gridSlot } = entity;
    this.leaveCell(entity);
    const cell = (entity.cell = cellAt(entity.position));
    this.next[gridSlot] = this.heads[cell];
    this.heads[cell] = gridSlot;
    this.discs[DISC * gridSlot + 2] = Infinity;
  }

  private leaveCell(entity: Entity): void {
    const { heads, next } = this;
    const { cell, gridSlot } = entity;
    if (cell === null) return;
    entity.cell = null;
    let slot = heads[cell];
    if (slot === gridSlot) return void (heads[cell] = next[slot]);
    while (next[slot] !== gridSlot) slot = next[slot];
    next[slot] = next[gridSlot];
  }

  private listFrom(head: number): Entity[] {
    const list: Entity[] = [];
    for (let slot = head; slot !== NONE; slot = this.next[slot])
      list.push(this.bySlot[slot] as Entity);
    return list;
  }
}

function cellAt({ x, z }: ReadonlyVec3): number {
  return (Math.floor(x / CELL) & MASK) * SIDE + (Math.floor(z / CELL) & MASK);
}

function isAliveWithin(entity: Entity, x: number, z: number, radius: number): boolean {
  const offX = entity.position.x - x;
  const offZ = entity.position.z - z;
  return offX * offX + offZ * offZ <= radius * radius && entity.present && !entity.dead;
}

function takeOut(list: Entity[], entity: Entity): void {
  list[list.indexOf(entity)] = list[list.length - 1];
  list.pop();
}
