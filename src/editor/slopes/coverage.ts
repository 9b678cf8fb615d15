import { cellKey } from "../../core/base/math/cell_key";
import {
  flatDistance,
  flatProjection,
  lerp,
  vec3,
  type ReadonlyVec3,
} from "../../core/base/math/vec3";

type Triangle = readonly [ReadonlyVec3, ReadonlyVec3, ReadonlyVec3];

const CELL = 8;
/** A baked mesh follows its floor only this closely, in metres. */
const MOST_ABOVE = 2;
const MOST_BELOW = 1.2;

const onEdge = vec3();

/** Tells which ground a baked mesh lies over, or comes within `reach` of. */
export class Coverage {
  private readonly cells = new Map<number, Triangle[]>();

  /** `corners` has nine numbers for each triangle. */
  constructor(
    corners: ArrayLike<number>,
    private readonly reach: number,
  ) {
    const corner = (at: number): ReadonlyVec3 =>
      vec3(corners[at], corners[at + 1], corners[at + 2]);
    for (let at = 0; at < corners.length; at += 9)
      this.insert([corner(at), corner(at + 3), corner(at + 6)]);
  }

  has(point: ReadonlyVec3): boolean {
    const near = this.cells.get(cellKey(Math.floor(point.x / CELL), Math.floor(point.z / CELL)));
    return near?.some((one) => liesOver(one, point) || this.passesBy(one, point)) ?? false;
  }

  private passesBy(triangle: Triangle, point: ReadonlyVec3): boolean {
    return triangle.some((from, index) => {
      const to = triangle[(index + 1) % 3];
      lerp(onEdge, from, to, flatProjection(point, from, to));
      return flatDistance(onEdge, point) <= this.reach && isLevel(onEdge.y - point.y);
    });
  }

  private insert(triangle: Triangle): void {
    const span = (axis: "x" | "z"): number[] => {
      const values = triangle.map((corner) => corner[axis]);
      const ends = [Math.min(...values) - this.reach, Math.max(...values) + this.reach];
      return ends.map((end) => Math.floor(end / CELL));
    };
    const [[left, right], [back, front]] = [span("x"), span("z")];
    for (let column = left; column <= right; column++) {
      for (let row = back; row <= front; row++) {
        const cell = this.cells.get(cellKey(column, row));
        if (cell === undefined) this.cells.set(cellKey(column, row), [triangle]);
        else cell.push(triangle);
      }
    }
  }
}

function liesOver([a, b, c]: Triangle, point: ReadonlyVec3): boolean {
  const whole = doubleArea(a, b, c);
  const u = doubleArea(a, point, c) / whole;
  const v = doubleArea(a, b, point) / whole;
  return (
    u >= 0 && v >= 0 && u + v <= 1 && isLevel(a.y + u * (b.y - a.y) + v * (c.y - a.y) - point.y)
  );
}

function doubleArea(a: ReadonlyVec3, b: ReadonlyVec3, c: ReadonlyVec3): number {
  return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

function isLevel(meshAbovePoint: number): boolean {
  return meshAbovePoint <= MOST_ABOVE && meshAbovePoint >= -MOST_BELOW;
}
