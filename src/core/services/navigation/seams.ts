import { distance, flatDistance, lerp, set, vec3, type ReadonlyVec3 } from "../../base/math/vec3";
import type { NavigationRegion } from "../../kernel/navigation_source";
import type { IndexedRegion } from "./indexed_region";
import type { MeshIndex } from "./mesh_index";
import type { MeshPoint } from "./mesh_point";
import { RIM, SEAM, UNKNOWN } from "./triangles";

/** Where an edge of one region leads to an edge of another. */
export interface Portal {
  readonly edge: number;
  /** The stretch of `edge` that does, as shares of it. */
  readonly from: number;
  readonly to: number;
  /** In metres. */
  readonly gap: number;
  /** The same from the other side. */
  readonly other: Omit<Portal, "other">;
}

/** The server joins edges that fall in the same cells whatever the margin. */
const ALWAYS_JOINED = 0.13;
const NARROWEST = 0.02;
const NO_PORTALS: readonly Portal[] = [];

const [a, b, c, d] = [vec3(), vec3(), vec3(), vec3()];
const [low, high, here, there] = [vec3(), vec3(), vec3(), vec3()];
const nearby: NavigationRegion[] = [];

/** Joins regions' borders as the server does, an edge at a time and only when that edge is asked about. */
export class Seams {
  private readonly portals = new Map<number, readonly Portal[]>();

  constructor(private readonly mesh: MeshIndex) {}

  /** For an edge of a region's border. It may read the regions beyond. */
  of(edge: number): readonly Portal[] {
    const { mesh } = this;
    if (mesh.across[edge] === UNKNOWN) {
      const portals = this.find(edge);
      mesh.across[edge] = portals.length === 0 ? RIM : SEAM;
      if (portals.length > 0) this.portals.set(edge, portals);
    }
    return mesh.across[edge] === SEAM ? (this.portals.get(edge) ?? NO_PORTALS) : NO_PORTALS;
  }

  /** The one that holds a point of the edge, or null. */
  at(edge: number, point: ReadonlyVec3, layers: number): Portal | null {
    const portals = this.of(edge);
    const share = portals.length === 0 ? 0 : this.mesh.shareOf(edge, point);
    for (let i = 0; i < portals.length; i++) {
      const { from, to, other } = portals[i];
      if (
        share >= from - 1e-4 &&
        share <= to + 1e-4 &&
        this.mesh.layers[Math.floor(other.edge / 3)] & layers
      )
        return portals[i];
    }
    return null;
  }

  /** Whether a point whose nearest place on the mesh is `rim` lies in the gap of a seam. */
  holds(point: ReadonlyVec3, rim: MeshPoint, layers: number): boolean {
    for (let edge = 3 * rim.triangle; edge >= 0 && edge < 3 * rim.triangle + 3; edge++) {
      if (this.mesh.across[edge] >= RIM) continue;
      const portal = this.at(edge, rim, layers);
      if (portal === null || flatDistance(rim, point) > portal.gap + 0.01) continue;
      if (flatDistance(this.mesh.along(edge, this.mesh.shareOf(edge, rim), here), rim) < 0.01)
        return true;
    }
    return false;
  }

  /** Whether asking about an edge would read no further region. */
  isAtHand(edge: number): boolean {
    if (this.mesh.across[edge] !== UNKNOWN) return true;
    for (let i = this.findNeighbours(edge) - 1; i >= 0; i--)
      if (!this.mesh.isRead(nearby[i])) return false;
    return true;
  }

  /** Whether a region whose triangles cannot be read may lie beyond an edge. */
  mayLeadToUnreadable(edge: number): boolean {
    for (let i = this.findNeighbours(edge) - 1; i >= 0; i--) if (!nearby[i].isReadable) return true;
    return false;
  }

  forget({ border }: IndexedRegion): void {
    for (const edge of border) {
      this.portals.delete(edge);
      if (this.mesh.layers[Math.floor(edge / 3)] !== 0) this.mesh.across[edge] = UNKNOWN;
    }
  }

  /** Leaves the edge's ends in `a` and `b`. A region that moves joins none, or its seams would be redone on every step. */
  private findNeighbours(edge: number): number {
    const { mesh } = this;
    const own = mesh.regionOf(Math.floor(edge / 3)).region;
    mesh.along(edge, 0, a);
    mesh.along(edge, 1, b);
    set(low, Math.min(a.x, b.x), Math.min(a.y, b.y), Math.min(a.z, b.z));
    set(high, Math.max(a.x, b.x), Math.max(a.y, b.y), Math.max(a.z, b.z));
    const reach = Math.max(own.edgeMargin, ALWAYS_JOINED);
    let count = 0;
    for (
      let i = 0, total = own.isMoving ? 0 : mesh.regions.near(low, high, reach, nearby);
      i < total;
      i++
    ) {
      const { bounds, isMoving } = nearby[i];
      const isLevel = bounds.min.y <= high.y + reach && bounds.max.y >= low.y - reach;
      if (nearby[i] !== own && !isMoving && isLevel) nearby[count++] = nearby[i];
    }
    return count;
  }

  private find(edge: number): Portal[] {
    const { mesh } = this;
    const own = mesh.regionOf(Math.floor(edge / 3)).region;
    const portals: Portal[] = [];
    for (const region of nearby.slice(0, this.findNeighbours(edge))) {
      const margin = Math.max(Math.min(own.edgeMargin, region.edgeMargin), ALWAYS_JOINED) + 1e-3;
      const reach = flatDistance(a, b) / 2 + margin;
      lerp(low, a, b, 0.5);
      for (const other of mesh.index(region)?.border ?? []) {
        if (mesh.isBeyond(Math.floor(other / 3), low, reach)) continue;
        mesh.along(other, 0, c);
        mesh.along(other, 1, d);
        const portal = join(edge, other, margin);
        if (portal !== null) portals.push(portal);
      }
    }
    return portals;
  }
}

/** The stretch over which `a` to `b` and `c` to `d` run side by side, if both its ends are within the margin. */
function join(edge: number, other: number, margin: number): Portal | null {
  const length = distance(a, b);
  const project = ({ x, y, z }: ReadonlyVec3): number =>
    ((x - a.x) * (b.x - a.x) + (y - a.y) * (b.y - a.y) + (z - a.z) * (b.z - a.z)) /
    (length * length);
  const [atC, atD] = [project(c), project(d)];
  const [from, to] = [Math.max(0, Math.min(atC, atD)), Math.min(1, Math.max(atC, atD))];
  if (!((to - from) * length > NARROWEST)) return null;
  const shares = [from, to].map((share) => (share - atC) / (atD - atC));
  const gaps = [from, to].map((share, end) =>
    distance(lerp(here, a, b, share), lerp(there, c, d, shares[end])),
  );
  const gap = Math.max(...gaps);
  if (gap > margin) return null;
  return {
    edge,
    from,
    to,
    gap,
    other: { edge: other, from: Math.min(...shares), to: Math.max(...shares), gap },
  };
}
