import { set, vec3 } from "../../base/math/vec3";
import type { Bounds, NavigationRegion, RegionMesh } from "../../kernel/navigation_source";
import { UNKNOWN, type Triangles } from "./triangles";

/** One region's triangles: which lies next to which, and which lie where as seen from above. */
export class IndexedRegion {
  readonly first: number;
  readonly count: number;
  /** The edges that have none of its own triangles on their other side. */
  readonly border: number[] = [];

  readonly cellSize: number;
  readonly firstColumn: number;
  readonly firstRow: number;
  readonly columns: number;
  readonly rows: number;
  /** The triangles of cell n are `members` from `starts[n]` up to `starts[n + 1]`. */
  readonly starts: Int32Array;
  readonly members: Int32Array;

  constructor(
    readonly region: NavigationRegion,
    { vertices, indices }: RegionMesh,
    triangles: Triangles,
  ) {
    const count = (this.count = Math.floor(indices.length / 3));
    const first = (this.first = triangles.allocate(count));
    const { corners } = triangles;
    for (let i = 0, at = first * 9; i < 3 * count; i++, at += 3) {
      const from = indices[i] * 3;
      corners[at] = vertices[from];
      corners[at + 1] = vertices[from + 1];
      corners[at + 2] = vertices[from + 2];
    }
    triangles.layers.fill(region.layers, first, first + count);
    triangles.firsts.fill(first, first, first + count);
    let area = 0;
    for (let triangle = first; triangle < first + count; triangle++) {
      triangles.measure(triangle);
      area += Math.abs(triangles.doubleArea(triangle)) / 2;
    }
    this.join(weld(vertices), indices, triangles);
    this.label(triangles);

    const { min, max } = boundsOf(vertices);
    // A few triangles that lie far apart must not make a vast table.
    const sparsest = Math.sqrt(((max.x - min.x) * (max.z - min.z)) / (16 * count + 1024));
    const size = (this.cellSize = Math.max(2, Math.sqrt(area / (count || 1)), sparsest));
    this.firstColumn = Math.floor(min.x / size) - 1;
    this.firstRow = Math.floor(min.z / size) - 1;
    this.columns = Math.floor(max.x / size) - this.firstColumn + 2;
    this.rows = Math.floor(max.z / size) - this.firstRow + 2;
    this.starts = new Int32Array(this.columns * this.rows + 2);
    this.members = this.file(corners);
  }

  /** Pairs the edges that have the same two ends. Those still alone hang in a list from their lower vertex. */
  private join(welded: Int32Array, indices: ArrayLike<number>, { across }: Triangles): void {
    const { first, count } = this;
    const heads = new Int32Array(welded.length).fill(-1);
    const [nexts, highs] = [new Int32Array(3 * count), new Int32Array(3 * count)];
    across.fill(UNKNOWN, 3 * first, 3 * (first + count));
    for (let edge = 0; edge < 3 * count; edge++) {
      const a = welded[indices[edge]];
      const b = welded[indices[edge % 3 === 2 ? edge - 2 : edge + 1]];
      const low = a < b ? a : b;
      const high = (highs[edge] = a < b ? b : a);
      let twin = heads[low];
      while (twin >= 0 && highs[twin] !== high) twin = nexts[twin];
      if (twin < 0) {
        nexts[edge] = heads[low];
        heads[low] = edge;
      } else {
        highs[twin] = -1;
        across[3 * first + edge] = first + Math.floor(twin / 3);
        across[3 * first + twin] = first + Math.floor(edge / 3);
      }
    }
    for (let edge = 3 * first; edge < 3 * (first + count); edge++)
      if (across[edge] < 0) this.border.push(edge);
  }

  private label({ across, islands }: Triangles): void {
    const { first, count } = this;
    const stack: number[] = [];
    islands.fill(-1, first, first + count);
    for (let island = first; island < first + count; island++) {
      if (islands[island] >= 0) continue;
      for (stack.push((islands[island] = island)); stack.length > 0;) {
        for (let edge = 3 * (stack.pop() as number), last = edge + 3; edge < last; edge++) {
          const other = across[edge];
          if (other < 0 || islands[other] >= 0) continue;
          islands[other] = island;
          stack.push(other);
        }
      }
    }
  }

  /** One pass counts each cell's triangles, and a second puts them in. */
  private file(c: Float32Array): Int32Array {
    const { first, count, cellSize, firstColumn, firstRow, rows, starts } = this;
    let members: Int32Array | null = null;
    for (let pass = 0; pass < 2; pass++) {
      for (let triangle = first, at = first * 9; triangle < first + count; triangle++, at += 9) {
        const left = Math.floor(Math.min(c[at], c[at + 3], c[at + 6]) / cellSize) - firstColumn;
        const right = Math.floor(Math.max(c[at], c[at + 3], c[at + 6]) / cellSize) - firstColumn;
        const near = Math.floor(Math.min(c[at + 2], c[at + 5], c[at + 8]) / cellSize) - firstRow;
        const far = Math.floor(Math.max(c[at + 2], c[at + 5], c[at + 8]) / cellSize) - firstRow;
        for (let column = left; column <= right; column++) {
          for (let cell = column * rows + near, last = column * rows + far; cell <= last; cell++) {
            if (members === null) starts[cell + 2]++;
            else members[starts[cell + 1]++] = triangle;
          }
        }
      }
      if (members !== null) break;
      for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
      members = new Int32Array(starts[starts.length - 1]);
    }
    return members as Int32Array;
  }
}

export function boundsOf(points: ArrayLike<number>): Bounds {
  if (points.length === 0) return { min: vec3(), max: vec3() };
  const [min, max] = [vec3(Infinity, Infinity, Infinity), vec3(-Infinity, -Infinity, -Infinity)];
  for (let at = 0; at < points.length; at += 3) {
    set(
      min,
      Math.min(min.x, points[at]),
      Math.min(min.y, points[at + 1]),
      Math.min(min.z, points[at + 2]),
    );
    set(
      max,
      Math.max(max.x, points[at]),
      Math.max(max.y, points[at + 1]),
      Math.max(max.z, points[at + 2]),
    );
  }
  return { min, max };
}

/** For each vertex, the first that is within a centimetre of it. */
function weld(vertices: ArrayLike<number>): Int32Array {
  const welded = new Int32Array(vertices.length / 3);
  const rounded = new Int32Array(vertices.length);
  const mask = 2 ** Math.ceil(Math.log2(2 * welded.length + 2)) - 1;
  const table = new Int32Array(mask + 1).fill(-1);
  for (let vertex = 0, at = 0; vertex < welded.length; vertex++, at += 3) {
    const x = (rounded[at] = Math.round(vertices[at] * 100) | 0);
    const y = (rounded[at + 1] = Math.round(vertices[at + 1] * 100) | 0);
    const z = (rounded[at + 2] = Math.round(vertices[at + 2] * 100) | 0);
    let slot =
      ((Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b) ^ Math.imul(z, 0xc2b2ae35)) >>> 9) &
      mask;
    for (let other = table[slot] * 3; other >= 0; other = table[(slot = (slot + 1) & mask)] * 3)
      if (rounded[other] === x && rounded[other + 1] === y && rounded[other + 2] === z) break;
    welded[vertex] = table[slot] < 0 ? (table[slot] = vertex) : table[slot];
  }
  return welded;
}
