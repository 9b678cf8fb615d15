import { cellKey } from "../math/cell_key";
import { ScentCell, SIDES, type ScentCells } from "../senses/scent_cells";
import { BadValue } from "./save_text";
import { computed, fields, listOf } from "./shape";
import { count, real } from "./values";

const WALL = -1;
const UNSEEN = -2;

/** A cell is x, y, z and its strength, and then for each side the index of the cell there. */
const row = listOf(real);
const rows = listOf<number[]>({
  ...row,
  check(json) {
    row.check(json);
    if ((json as number[]).length < 4 + SIDES) throw new BadValue(`must have ${4 + SIDES} numbers`);
  },
});

function toRows({ all }: ScentCells): number[][] {
  const indexes = new Map(all.map((cell, index) => [cell, index]));
  const indexOf = (side: ScentCell | null | undefined): number =>
    side === null ? WALL : (indexes.get(side as ScentCell) ?? UNSEEN);
  return all.map(({ x, y, z, value, sides }) => [x, y, z, value, ...sides.map(indexOf)]);
}

function fromRows(cells: ScentCells, saved: number[][]): void {
  cells.keepOnly(() => false);
  const all = (cells.all = saved.map(([x, y, z]) => new ScentCell(x, y, z)));
  const columns = cells["columns"];
  all.forEach((cell, index) => {
    const [value, ...sides] = saved[index].slice(3);
    cell.value = value;
    for (let side = 0; side < SIDES; side++)
      cell.sides[side] = sides[side] === WALL ? null : all[sides[side]];
    const key = cellKey(Math.floor(cell.x), Math.floor(cell.z));
    if (columns.get(key)?.push(cell) === undefined) columns.set(key, [cell]);
  });
}

export const scent = fields(
  {
    turns: count,
    cells: fields<ScentCells>(
      { rows: computed(rows, toRows, fromRows) },
      { unsaved: ["all", "columns", "rays"] },
    ),
  },
  { unsaved: ["searches"] },
);
