import { meshPoint, type MeshPoint, type TriangleGrid } from "./triangle_grid";

/** How many edges one short walk may cross or slide along. */
const MOST_CROSSINGS = 12;

/**
 * The navmesh as plain arrays, for walking over it without physics. Edge `3 * triangle + n` runs from that
 * triangle's corner n to the next.
 */
export class MeshGraph {
  /** Three numbers per edge: x·a + z·b + c is the distance inside it, as seen from above. */
  readonly edges: Float64Array;
  /** Three numbers per triangle: x·a + z·b + c is its height. */
  private readonly planes: Float64Array;
  /** Where the latest walk ended. */
  readonly end: MeshPoint = meshPoint();

  /** `across` gives the triangle over each edge, or -1. */
  constructor(
    readonly mesh: TriangleGrid,
    readonly across: Int32Array,
  ) {
    this.edges = new Float64Array(mesh.count * 9);
    this.planes = new Float64Array(mesh.count * 3);
    for (let triangle = 0; triangle < mesh.count; triangle++) this.measure(triangle);
  }

  /** Walks from a point in `triangle` toward another, sliding along the mesh's rim. The result is in `end`. True if it went straight. */
  walk(triangle: number, x: number, z: number, toX: number, toZ: number, layers: number): boolean {
    const { edges, end, planes } = this;
    let isStraight = true;
    for (let crossings = 0; ; crossings++) {
      let exit = -1;
      let share = 2;
      for (let at = triangle * 9, last = at + 9; at < last; at += 3) {
        const after = edges[at] * toX + edges[at + 1] * toZ + edges[at + 2];
        if (after > -1e-6) continue;
        const before = edges[at] * x + edges[at + 1] * z + edges[at + 2];
        const reached = before > 0 ? before / (before - after) : 0;
        if (before - after <= 1e-9 || reached >= share) continue;
        share = reached;
        exit = at;
      }
      if (exit < 0) break;
      x += (toX - x) * share;
      z += (toZ - z) * share;
      const next = this.across[exit / 3];
      if (crossings === MOST_CROSSINGS) {
        toX = x;
        toZ = z;
        isStraight = false;
        break;
      } else if (next >= 0 && this.mesh.layers[next] & layers) {
        triangle = next;
      } else {
        const outward = edges[exit] * (toX - x) + edges[exit + 1] * (toZ - z);
        toX -= edges[exit] * outward;
        toZ -= edges[exit + 1] * outward;
        isStraight = false;
      }
    }
    end.x = toX;
    end.y = planes[triangle * 3] * toX + planes[triangle * 3 + 1] * toZ + planes[triangle * 3 + 2];
    end.z = toZ;
    end.triangle = triangle;
    return isStraight;
  }

  private measure(triangle: number): void {
    const { edges, planes } = this;
    const c = this.mesh.corners;
    const at = triangle * 9;
    const [ux, uy, uz] = [c[at + 3] - c[at], c[at + 4] - c[at + 1], c[at + 5] - c[at + 2]];
    const [vx, vy, vz] = [c[at + 6] - c[at], c[at + 7] - c[at + 1], c[at + 8] - c[at + 2]];
    const area = ux * vz - uz * vx || 1e-9;
    const a = (planes[triangle * 3] = (uy * vz - uz * vy) / area);
    const b = (planes[triangle * 3 + 1] = (ux * vy - uy * vx) / area);
    planes[triangle * 3 + 2] = c[at + 1] - a * c[at] - b * c[at + 2];
    for (let from = at; from < at + 9; from += 3) {
      const to = from === at + 6 ? at : from + 3;
      const [x, z] = [c[to] - c[from], c[to + 2] - c[from + 2]];
      const scale = Math.sign(area) / (Math.sqrt(x * x + z * z) || 1);
      edges[from] = -z * scale;
      edges[from + 1] = x * scale;
      edges[from + 2] = -edges[from] * c[from] - edges[from + 1] * c[from + 2];
    }
  }
}
