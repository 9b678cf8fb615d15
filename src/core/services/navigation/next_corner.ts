// Reads from a Spread where one walker should head next.

import { ZERO } from "../../base/math/scalar";
import { set, vec3, type ReadonlyVec3, type Vec3 } from "../../base/math/vec3";
import { crossesAny } from "./barrier";
import type { LinkWay } from "./link_ways";
import type { MeshGraph } from "./mesh_graph";
import { AT_GOAL, BY_LINK, DETOUR, type Spread } from "./spread";

/** What lies at the end of a walker's next straight line. */
export const Leg = {
  /** It is not known yet. */
  Pending: 0,
  Corner: 1,
  Target: 2,
  Link: 3,
  /** No route leads to the target. */
  None: 4,
} as const;
export type Leg = (typeof Leg)[keyof typeof Leg];

/** A place to head for. For `Leg.Link`, it is the entry of `way`. */
export class Heading implements Vec3 {
  x = ZERO;
  y = ZERO;
  z = ZERO;
  way: LinkWay | null = null;
}

const LOOK_AHEAD = 10;
/** Routes keep this far off the ends of an edge, and aim this far past it. */
const CORNER_MARGIN = 0.2;
const SHORT_STEP = 0.03;
/** How many triangles are searched for one that is on the walker's side of a barrier. */
const MOST_SEARCHED = 16;

const here = vec3();
const onEdge = vec3();
const searched: number[] = [];

/** From a point in a triangle that the spread has settled. */
export function nextCorner(
  spread: Spread,
  graph: MeshGraph,
  triangle: number,
  x: number,
  z: number,
  target: ReadonlyVec3,
  out: Heading,
): Leg {
  // A triangle has one route, which does not suit all of it where a barrier cuts it or it is dear to cross.
  if (spread.closures.barriers.length > 0 && backOff(spread, graph, triangle, x, z, out))
    return Leg.Corner;
  if (spread.hasCosts && leaveDearGround(spread, graph, triangle, x, z, out)) return Leg.Corner;
  return pullTaut(spread, graph, triangle, x, z, target, out);
}

/** A funnel: it narrows to the leftmost and rightmost bearings that pass through every edge so far. */
function pullTaut(
  { exits, anchors, portals, ways, settled, isFlat }: Spread,
  { mesh }: MeshGraph,
  triangle: number,
  x: number,
  z: number,
  target: ReadonlyVec3,
  out: Heading,
): Leg {
  const { corners, edges, across } = mesh;
  let leftX = 0,
    leftZ = 0,
    rightX = 0,
    rightZ = 0,
    leftEdge = -1,
    rightEdge = -1,
    side = 0;
  let last = triangle;
  for (let looked = 0; side === 0 && looked < LOOK_AHEAD; looked++) {
    const edge = exits[triangle];
    if (edge < 0) break;
    const from = edge * 3;
    const to = edge % 3 === 2 ? from - 6 : from + 3;
    const normalX = edges[from];
    const normalZ = edges[from + 1];
    const portal = across[edge] < 0 ? portals.get(triangle) : undefined;
    const width =
      (corners[to] - corners[from]) * normalZ - (corners[to + 2] - corners[from + 2]) * normalX;
    const span = width < 0 ? -width : width;
    const half = (portal === undefined ? span : span * (portal.to - portal.from)) / 2;
    let leftInset = half < CORNER_MARGIN ? half : CORNER_MARGIN;
    let rightInset = leftInset;
    if (portal !== undefined) {
      leftInset += span * (width > 0 ? portal.from : 1 - portal.to);
      rightInset += span * (width > 0 ? 1 - portal.to : portal.from);
    }
    const left = width > 0 ? from : to;
    const right = width > 0 ? to : from;
    const lx = corners[left] + normalZ * leftInset - x;
    const lz = corners[left + 2] - normalX * leftInset - z;
    const rx = corners[right] - normalZ * rightInset - x;
    const rz = corners[right + 2] + normalX * rightInset - z;
    if (leftEdge >= 0 && leftX * rz - leftZ * rx < 0) side = -1;
    else if (leftEdge >= 0 && rightX * lz - rightZ * lx > 0) side = 1;
    if (side === 0 && (leftEdge < 0 || leftX * lz - leftZ * lx >= 0)) {
      leftX = lx;
      leftZ = lz;
      leftEdge = edge;
    }
    if (side === 0 && (rightEdge < 0 || rightX * rz - rightZ * rx <= 0)) {
      rightX = rx;
      rightZ = rz;
      rightEdge = edge;
    }
    last = triangle;
    triangle = portal === undefined ? across[edge] : portal.next;
    // A region that moves has been read again since.
    if (settled[triangle] !== 1) return Leg.Pending;
  }

  const ending = side === 0 ? exits[triangle] : 0;
  out.way = ending === BY_LINK ? (ways.get(triangle) ?? null) : null;
  const end = ending === AT_GOAL ? target : out.way?.entry;
  if (end !== undefined) set(out, end.x, end.y, end.z);
  else set(out, anchors[last * 2], corners[last * 9 + 1], anchors[last * 2 + 1]);
  if (side === 0 && leftEdge >= 0) {
    if (leftX * (out.z - z) - leftZ * (out.x - x) < 0) side = -1;
    else if (rightX * (out.z - z) - rightZ * (out.x - x) > 0) side = 1;
  }
  if (side === 0 && end !== undefined) return end === target ? Leg.Target : Leg.Link;
  const edge = side < 0 ? leftEdge : side > 0 ? rightEdge : exits[last];
  if (side < 0) set(out, x + leftX, corners[edge * 3 + 1], z + leftZ);
  if (side > 0) set(out, x + rightX, corners[edge * 3 + 1], z + rightZ);
  stepOver(edges, edge, across[edge] < 0 ? (portals.get((edge / 3) | 0)?.gap ?? 0) : 0, out);
  // A doorway of one tile leaves less navmesh than that step, which would end in the wall.
  if (isFlat && across[edge] >= 0 && Number.isNaN(mesh.heightInside(across[edge], out)))
    stepOver(edges, edge, SHORT_STEP - 2 * CORNER_MARGIN, out);
  return Leg.Corner;
}

/** Stopping on the edge itself would leave it in the same triangle, with the same corner. */
function stepOver(edges: Float64Array, edge: number, gap: number, out: Vec3): void {
  out.x -= edges[edge * 3] * (CORNER_MARGIN + gap);
  out.z -= edges[edge * 3 + 1] * (CORNER_MARGIN + gap);
}

/** Heads straight for cheaper ground next door, if that beats wading on. */
function leaveDearGround(
  { anchors, costs, settled }: Spread,
  { mesh, seams }: MeshGraph,
  triangle: number,
  x: number,
  z: number,
  out: Vec3,
): boolean {
  const own = mesh.regionOf(triangle).region.travelCost;
  const wadingOn =
    costs[triangle] + own * Math.hypot(anchors[triangle * 2] - x, anchors[triangle * 2 + 1] - z);
  let best = wadingOn;
  for (let edge = triangle * 3; edge < triangle * 3 + 3; edge++) {
    if (mesh.across[edge] >= 0) continue;
    const portals = seams.of(edge);
    for (let i = 0; i < portals.length; i++) {
      const { from, to, gap, other } = portals[i];
      const next = Math.floor(other.edge / 3);
      if (settled[next] !== 1) continue;
      const { travelCost, enterCost } = mesh.regionOf(next).region;
      if (travelCost >= own) continue;
      const share = mesh.shareOf(edge, set(here, x, 0, z));
      const inset = 0.02 * (to - from);
      mesh.along(edge, Math.min(Math.max(share, from + inset), to - inset), onEdge);
      const onward = Math.hypot(anchors[next * 2] - onEdge.x, anchors[next * 2 + 1] - onEdge.z);
      const cost =
        own * Math.hypot(onEdge.x - x, onEdge.z - z) +
        (enterCost + travelCost * onward + costs[next]);
      if (cost >= best) continue;
      best = cost;
      stepOver(mesh.edges, edge, gap, set(out, onEdge.x, onEdge.y, onEdge.z));
    }
  }
  return best < wadingOn;
}

/** Where the triangle's route lies beyond a barrier, heads for one nearby whose route goes round. */
function backOff(
  { anchors, costs, settled, closures: { barriers } }: Spread,
  { mesh }: MeshGraph,
  triangle: number,
  x: number,
  z: number,
  out: Vec3,
): boolean {
  const { planes } = mesh;
  const y = planes[triangle * 3] * x + planes[triangle * 3 + 1] * z + planes[triangle * 3 + 2];
  searched.length = 0;
  searched.push(triangle);
  for (let i = 0; i < searched.length && i < MOST_SEARCHED; i++) {
    const one = searched[i];
    set(out, anchors[one * 2], y, anchors[one * 2 + 1]);
    if (!crossesAny(barriers, x, z, out.x, out.z, y, y)) {
      if (i === 0) return false;
      if (costs[one] < costs[triangle] + DETOUR * 0.9) return true;
      continue;
    }
    for (let edge = one * 3; edge < one * 3 + 3; edge++) {
      const other = mesh.across[edge];
      if (settled[other] === 1 && !searched.includes(other)) searched.push(other);
    }
  }
  return false;
}
