import { cellKey } from "../../base/math/cell_key";
import { distance, raise, set, vec3, type ReadonlyVec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import { BadValue } from "../../base/schema/json";
import type { Rays } from "../../services/rays";

/** Scent runs along the floor at about knee height, so it takes steps and ramps but no walls. */
const DRIFT_HEIGHT = 0.9;
const DEEPEST_DROP = 1;
const LEVEL_LAYERS = 1;

/** The way to each of the four sides. */
const COLUMN_STEP = [1, 0, -1, 0];
const ROW_STEP = [0, 1, 0, -1];
export const SIDES = 4;

/** A square metre of one floor. Its position is its middle. */
export class ScentCell {
  value = 0;
  gathered = 0;
  /** For each side: the cell there, null for a wall, or undefined if nobody has looked. */
  readonly sides: (ScentCell | null | undefined)[] = [undefined, undefined, undefined, undefined];
  /** Marks it as visited by a search. */
  mark = 0;

  constructor(
    readonly x: number,
    readonly y: number,
    readonly z: number,
  ) {}

  /** Directions 0 to 3 are the sides. 4 to 7 are the corners, open only if both ways round are. */
  neighbour(direction: number): ScentCell | null | undefined {
    if (direction < SIDES) return this.sides[direction];
    const first = direction - SIDES;
    const second = (first + 1) % SIDES;
    const one = this.sides[first];
    const other = this.sides[second];
    if (one === null || other === null) return null;
    const byOne = one?.sides[second];
    const byOther = other?.sides[first];
    if (byOne === null || byOther === null) return null;
    return byOne ?? byOther;
  }
}

const WALL = -1;
const UNSEEN = -2;

/** A cell is x, y, z and its strength, and then for each side the index of the cell there. */
const savedRow = save.listOf(save.real);
const savedRows = save.listOf<number[]>({
  ...savedRow,
  check(json) {
    savedRow.check(json);
    if ((json as number[]).length < 4 + SIDES) throw new BadValue(`must have ${4 + SIDES} numbers`);
  },
});

const NO_CELLS: readonly ScentCell[] = [];
const from = vec3();
const floor = vec3();

/** The cells that hold scent, and no others, joined where a ray finds no wall between them. */
export class ScentCells {
  /** @internal */
  static readonly saved = save.fields<ScentCells>(
    {
      rows: save.computed(
        savedRows,
        (cells: ScentCells) => cells.toRows(),
        (cells, rows) => cells.fromRows(rows),
      ),
    },
    { unsaved: ["all", "columns", "rays"] },
  );

  all: ScentCell[] = [];
  private readonly columns = new Map<number, ScentCell[]>();

  constructor(private readonly rays: Rays) {}

  /** The cell that someone standing at `feet` is in. It is made if `create` is on. */
  at(feet: ReadonlyVec3, create: boolean): ScentCell | null {
    if (this.all.length === 0 && !create) return null;
    const column = Math.floor(feet.x);
    const row = Math.floor(feet.z);
    const nextColumn = column + (feet.x - column < 0.5 ? -1 : 1);
    const nextRow = row + (feet.z - row < 0.5 ? -1 : 1);
    // The middle of its own square may lie in or behind a wall.
    const found =
      this.findFloor(feet, column, row) ||
      this.findFloor(feet, nextColumn, row) ||
      this.findFloor(feet, column, nextRow) ||
      this.findFloor(feet, nextColumn, nextRow);
    return found ? this.cellOnFloor(create) : null;
  }

  /** Looks at one side of a cell, and makes the cell there if the way is open. */
  link(cell: ScentCell, side: number): void {
    const back = (side + 2) % SIDES;
    const before = cell.sides[side];
    const column = Math.floor(cell.x) + COLUMN_STEP[side];
    const isOpen = this.findFloor(cell, column, Math.floor(cell.z) + ROW_STEP[side]);
    const other = isOpen ? this.cellOnFloor(true) : null;
    if (before && before !== other) before.sides[back] = null;
    cell.sides[side] = other;
    if (other !== null) other.sides[back] = cell;
  }

  keepOnly(keeps: (cell: ScentCell) => boolean): void {
    this.all = this.all.filter((cell) => keeps(cell) || this.drop(cell));
  }

  private toRows(): number[][] {
    const { all } = this;
    const indexes = new Map(all.map((cell, index) => [cell, index]));
    const indexOf = (side: ScentCell | null | undefined): number =>
      side === null ? WALL : (indexes.get(side as ScentCell) ?? UNSEEN);
    return all.map(({ x, y, z, value, sides }) => [x, y, z, value, ...sides.map(indexOf)]);
  }

  private fromRows(saved: number[][]): void {
    this.keepOnly(() => false);
    const all = (this.all = saved.map(([x, y, z]) => new ScentCell(x, y, z)));
    const { columns } = this;
    all.forEach((cell, index) => {
      const [value, ...sides] = saved[index].slice(3);
      cell.value = value;
      for (let side = 0; side < SIDES; side++)
        cell.sides[side] = sides[side] === WALL ? null : all[sides[side]];
      const key = cellKey(Math.floor(cell.x), Math.floor(cell.z));
      if (columns.get(key)?.push(cell) === undefined) columns.set(key, [cell]);
    });
  }

  private drop(cell: ScentCell): false {
    const key = cellKey(Math.floor(cell.x), Math.floor(cell.z));
    const rest = this.columns.get(key)?.filter((other) => other !== cell) ?? [];
    if (rest.length > 0) this.columns.set(key, rest);
    else this.columns.delete(key);
    cell.value = 0;
    cell.sides.forEach((other, side) => {
      if (other) other.sides[(side + 2) % SIDES] = undefined;
    });
    return false;
  }

  /** Leaves the middle of a square in `floor`. False if a wall or a drop parts it from `start`. */
  private findFloor(start: ReadonlyVec3, column: number, row: number): boolean {
    set(floor, column + 0.5, start.y + DRIFT_HEIGHT, row + 0.5);
    if (this.rays.cast(raise(from, start, DRIFT_HEIGHT), floor, LEVEL_LAYERS)) return false;
    floor.y = this.rays.floorAt(floor, 0, DRIFT_HEIGHT + DEEPEST_DROP, LEVEL_LAYERS);
    return !Number.isNaN(floor.y);
  }

  private cellOnFloor(create: boolean): ScentCell | null {
    const key = cellKey(Math.floor(floor.x), Math.floor(floor.z));
    const storeys = this.columns.get(key) ?? NO_CELLS;
    for (let i = 0; i < storeys.length; i++) if (distance(storeys[i], floor) < 1) return storeys[i];
    if (!create) return null;
    const cell = new ScentCell(floor.x, floor.y, floor.z);
    this.columns.set(key, [...storeys, cell]);
    this.all.push(cell);
    return cell;
  }
}
