/** Packs a cell's coordinates into one small integer. Far-apart cells may share one. */
export function cellKey(column: number, row: number): number {
  return ((column & 0x7fff) << 15) | (row & 0x7fff);
}
