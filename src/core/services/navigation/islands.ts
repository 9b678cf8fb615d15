import { flatDistance, lerp, vec3 } from "../../base/math/vec3";
import { meshPoint, type TriangleGrid } from "./triangle_grid";

/** Godot's default margin for joining the edges of two regions, and a little more. */
const SEAM_WIDTH = 0.26;

/** For each edge, `3 * triangle + n`, the triangle on its other side, or -1. */
export function findNeighbours(mesh: TriangleGrid): Int32Array {
  const across = new Int32Array(mesh.count * 3).fill(-1);
  const vertices = weld(mesh.corners);
  const openEdges = new Map<number, number>();
  for (let edge = 0; edge < vertices.length; edge++) {
    const a = vertices[edge];
    const b = vertices[edge % 3 === 2 ? edge - 2 : edge + 1];
    const key = Math.min(a, b) * vertices.length + Math.max(a, b);
    const twin = openEdges.get(key);
    if (twin === undefined) {
      openEdges.set(key, edge);
    } else {
      across[edge] = Math.floor(twin / 3);
      across[twin] = Math.floor(edge / 3);
      openEdges.delete(key);
    }
  }
  if (mesh.regionOf[0] === mesh.regionOf[mesh.count - 1]) return across;
  for (const edge of openEdges.values())
    across[edge] = triangleAcrossSeam(mesh, Math.floor(edge / 3), edge % 3);
  return across;
}

/** Labels each triangle, so that two with one label can be walked between without a link. */
export function findIslands(across: Int32Array): Int32Array {
  const parents = new Int32Array(across.length / 3).map((_, triangle) => triangle);
  const rootOf = (triangle: number): number => {
    let root = triangle;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  };
  for (let edge = 0; edge < across.length; edge++) {
    if (across[edge] >= 0) parents[rootOf(Math.floor(edge / 3))] = rootOf(across[edge]);
  }
  return parents.map((_, triangle) => rootOf(triangle));
}

/** Gives corners within a centimetre of one another the same number. */
function weld(corners: Float64Array): Int32Array {
  const numbers = new Map<string, number>();
  const vertices = new Int32Array(corners.length / 3);
  for (let corner = 0; corner < vertices.length; corner++) {
    const x = Math.round(corners[corner * 3] * 100);
    const y = Math.round(corners[corner * 3 + 1] * 100);
    const z = Math.round(corners[corner * 3 + 2] * 100);
    const key = `${x},${y},${z}`;
    const known = numbers.get(key);
    if (known === undefined) numbers.set(key, corner);
    vertices[corner] = known ?? corner;
  }
  return vertices;
}

const start = vec3();
const end = vec3();
const opposite = vec3();
const probe = vec3();
const found = meshPoint();

function triangleAcrossSeam(mesh: TriangleGrid, triangle: number, edge: number): number {
  mesh.corner(triangle, edge, start);
  mesh.corner(triangle, edge + 1, end);
  mesh.corner(triangle, edge + 2, opposite);
  const normalX = (end.z - start.z) / (flatDistance(start, end) || 1);
  const normalZ = (start.x - end.x) / (flatDistance(start, end) || 1);
  const inward = normalX * (opposite.x - start.x) + normalZ * (opposite.z - start.z) > 0;
  lerp(probe, start, end, 0.5);
  probe.x += normalX * (inward ? -SEAM_WIDTH : SEAM_WIDTH);
  probe.z += normalZ * (inward ? -SEAM_WIDTH : SEAM_WIDTH);
  found.triangle = -1;
  const joined =
    mesh.closest(probe, 0.01, found) && mesh.regionOf[found.triangle] !== mesh.regionOf[triangle];
  return joined ? found.triangle : -1;
}
