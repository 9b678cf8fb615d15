import { flatDistance, lerp, vec3 } from "../math/vec3";
import { meshPoint, type TriangleGrid } from "./triangle_grid";

/** Godot's default margin for joining the edges of two regions, and a little more. */
const SEAM_WIDTH = 0.26;

/** Labels each triangle, so that two with one label can be walked between without a link. */
export function findIslands(mesh: TriangleGrid): Int32Array {
  const parents = Int32Array.from({ length: mesh.count }, (_, triangle) => triangle);
  const rootOf = (triangle: number): number => {
    let root = triangle;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  };
  const join = (a: number, b: number): void => {
    parents[rootOf(a)] = rootOf(b);
  };

  const vertices = weld(mesh.corners);
  const openEdges = new Map<string, number>();
  for (let corner = 0; corner < vertices.length; corner++) {
    const a = vertices[corner];
    const b = vertices[corner % 3 === 2 ? corner - 2 : corner + 1];
    const key = a < b ? `${a},${b}` : `${b},${a}`;
    const twin = openEdges.get(key);
    if (twin === undefined) {
      openEdges.set(key, corner);
    } else {
      join(Math.floor(corner / 3), Math.floor(twin / 3));
      openEdges.delete(key);
    }
  }
  if (mesh.regionOf[0] !== mesh.regionOf[mesh.count - 1]) {
    for (const corner of openEdges.values()) {
      const across = triangleAcrossSeam(mesh, Math.floor(corner / 3), corner % 3);
      if (across >= 0) join(Math.floor(corner / 3), across);
    }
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
