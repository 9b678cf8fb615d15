// A row's columns. Detail, Stride and Course tell of those that they have getters for. A point takes three.
/** The seconds for which the scheduler may leave the mob to the table. */
export const UNTIL_VISIT = 0;
export const UNTIL_STEER = 1;
export const SINCE_STEER = 2;
export const LEFT = 3;
export const LEAD = 4;
/** How many seconds of its stride the node covers at once. */
export const HOP = 5;
export const SHARE = 6;
export const LANDING = 7;
export const SHOWN = 10;
/** The host's number for the node, or -1. */
export const HANDLE = 13;
/** 1 if the stride may take it into another cell of the EntityGrid. */
export const LEAVES_CELL = 14;
export const COURSE_LEFT = 15;
export const ROW_LENGTH = 16;

/**
 * Those of a mob's numbers that each step reads. In a world they lie in one table with the other mobs',
 * because fetching a crowd's objects from all over the memory takes far longer than the sums do.
 */
export class Row {
  cells: Float64Array = new Float64Array(ROW_LENGTH);
  at = 0;

  /** Takes its numbers along. */
  moveTo(cells: Float64Array, at: number): void {
    cells.set(this.cells.subarray(this.at, this.at + ROW_LENGTH), at);
    this.cells = cells;
    this.at = at;
  }
}
