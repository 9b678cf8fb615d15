import { ZERO } from "../../base/math/scalar";
import { copy, set, vec3, type ReadonlyVec3, type Vec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import type { Field } from "../../base/schema/shape";
import { HANDLE, HOP, LANDING, LEAD, LEFT, SHARE, SHOWN, type Row } from "./row";

const savedTime = save.number(-1, 5);

const point = vec3();

/**
 * Several steps of walking in a straight line, which physics has checked all at once. The mob covers it
 * evenly. Its node, which is dear to move, goes ahead in hops that are too small for a camera to notice.
 */
export class Stride {
  /** @internal */
  static readonly saved = save.fields<Stride>(
    {
      left: savedNumber(LEFT),
      hop: savedNumber(HOP),
      lead: savedNumber(LEAD),
      landing: savedPoint(LANDING),
      shown: savedPoint(SHOWN),
    },
    { unsaved: ["row", "yaw"], afterLoad: (stride) => stride.dropHandle() },
  );

  /** The mob's, as the handle was given. */
  private yaw = ZERO;

  constructor(readonly row: Row) {
    row.cells[row.at + SHARE] = 1;
    this.dropHandle();
  }

  /** The seconds that it has yet to run. 0 while there is none. */
  get left(): number {
    return this.row.cells[this.row.at + LEFT];
  }

  /** By how many seconds the node is ahead of the mob. */
  get lead(): number {
    return this.row.cells[this.row.at + LEAD];
  }

  /** How much of what was left the latest hop covered. */
  get share(): number {
    return this.row.cells[this.row.at + SHARE];
  }

  /** What the host has given it, or -1. */
  get handle(): number {
    return this.row.cells[this.row.at + HANDLE];
  }

  /** Good until the next point is asked for. */
  get landing(): ReadonlyVec3 {
    return readPoint(point, this.row.cells, this.row.at + LANDING);
  }

  /** Where the node is, while it runs. Good until the next point is asked for. */
  get shown(): ReadonlyVec3 {
    return readPoint(point, this.row.cells, this.row.at + SHOWN);
  }

  begin(landing: ReadonlyVec3, seconds: number, hop: number): void {
    this.extend(landing, seconds, hop);
    this.dropHandle();
  }

  /** Begins another at the same velocity, so that the node needs nothing but its place. */
  extend(landing: ReadonlyVec3, seconds: number, hop: number): void {
    const { cells, at } = this.row;
    writePoint(cells, at + LANDING, landing);
    cells[at + LEFT] = seconds;
    cells[at + HOP] = hop;
    cells[at + LEAD] = 0;
  }

  /** Ends it where the node is. */
  cut(position: Vec3): void {
    const { cells, at } = this.row;
    if (cells[at + LEAD] > 0) copy(position, this.shown);
    cells[at + LEFT] = cells[at + LEAD] = 0;
    this.dropHandle();
  }

  /** For the host, once the node needs nothing but its place. Further hops come to it with this number, which is not negative. */
  giveHandle(handle: number, yaw: number): void {
    this.row.cells[this.row.at + HANDLE] = handle;
    this.yaw = yaw;
  }

  /** Call when a mob's own code has run, which may have turned it. */
  noteYaw(yaw: number): void {
    if (yaw !== this.yaw) this.dropHandle();
  }

  /** Has the host look at the mob itself for the next hop. */
  dropHandle(): void {
    this.row.cells[this.row.at + HANDLE] = -1;
  }
}

/** Moves a mob along the stride in its row. True if the node has to hop. It is spelt out, as QuickJS inlines nothing. */
export function advanceStride(
  cells: Float64Array,
  at: number,
  position: Vec3,
  seconds: number,
): boolean {
  const left = cells[at + LEFT];
  const landing = at + LANDING;
  const shown = at + SHOWN;
  let lead = cells[at + LEAD];
  const hops = lead === 0;
  if (hops) {
    lead = left < cells[at + HOP] + seconds / 2 ? left : cells[at + HOP];
    const share = (cells[at + SHARE] = lead / left);
    cells[shown] = position.x + (cells[landing] - position.x) * share;
    cells[shown + 1] = position.y + (cells[landing + 1] - position.y) * share;
    cells[shown + 2] = position.z + (cells[landing + 2] - position.z) * share;
  }
  lead -= seconds;
  if (lead < seconds / 2) {
    cells[at + LEFT] = cells[at + SHARE] === 1 ? 0 : left - seconds - lead;
    cells[at + LEAD] = 0;
    position.x = cells[shown];
    position.y = cells[shown + 1];
    position.z = cells[shown + 2];
  } else {
    cells[at + LEFT] = left - seconds;
    cells[at + LEAD] = lead;
    const share = seconds / left;
    position.x += (cells[landing] - position.x) * share;
    position.y += (cells[landing + 1] - position.y) * share;
    position.z += (cells[landing + 2] - position.z) * share;
  }
  return hops;
}

export function readPoint(out: Vec3, cells: Float64Array, at: number): Vec3 {
  return set(out, cells[at], cells[at + 1], cells[at + 2]);
}

function writePoint(cells: Float64Array, at: number, { x, y, z }: ReadonlyVec3): void {
  cells[at] = x;
  cells[at + 1] = y;
  cells[at + 2] = z;
}

function savedNumber(column: number): Field<Stride> {
  return save.computed(
    savedTime,
    ({ row }: Stride) => row.cells[row.at + column],
    ({ row }, value) => (row.cells[row.at + column] = value),
  );
}

function savedPoint(column: number): Field<Stride> {
  return save.computed(
    save.point,
    ({ row }: Stride) => readPoint(point, row.cells, row.at + column),
    ({ row }, value) => writePoint(row.cells, row.at + column, value),
  );
}
