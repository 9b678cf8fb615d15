import type { Entity } from "../../base/entity";
import { widen } from "../../base/lists";
import { clamp } from "../../base/math/scalar";
import { copy, flatDistance, set, vec3, type ReadonlyVec3, type Vec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import { SNAP_REACH } from "./locate";
import type { MeshGraph } from "./mesh_graph";
import { meshPoint, type MeshPoint } from "./mesh_point";
import { MinHeap } from "./min_heap";
import type { Navigation } from "./navigation";
import { savedMeshPoint } from "./saved";
import type { Portal } from "./seams";
import { RIM } from "./triangles";

/** A target may move this far before the field is worked out again. */
const STALE_DISTANCE = 1.5;
const LOOK_AHEAD = 10;
/** Routes keep this far off the ends of an edge, and aim this far past it. */
const CORNER_MARGIN = 0.2;
const NO_ROUTE = -1;
const AT_GOAL = -2;

/** For each triangle: the edge to leave by, and the point on it where the route does so. */
class Routes {
  exits = new Int32Array(0);
  anchors = new Float32Array(0);
  lengths = new Float32Array(0);
  /** For each triangle whose exit is a seam. */
  readonly portals = new Map<number, Exit>();
  /** Where they lead, and how many triangles have been looked at. */
  readonly goal = meshPoint();
  expanded = 0;

  constructor(readonly graph: MeshGraph) {}

  /** The mesh grows as regions are read. */
  makeRoom(): void {
    const [before, room] = [this.exits.length, this.graph.mesh.layers.length];
    if (room <= before) return;
    this.exits = widen(this.exits, new Int32Array(room).fill(NO_ROUTE));
    this.anchors = widen(this.anchors, new Float32Array(room * 2));
    this.lengths = widen(this.lengths, new Float32Array(room).fill(Infinity));
  }
}

/** A stretch of a seam, and the triangle that it leads to. */
type Exit = Portal["other"] & { readonly next: number };

/** A field is saved as where it was spread from and how far, and is worked out again from that. */
export interface SavedField {
  readonly aimedAt?: ReadonlyVec3;
  readonly ready?: MeshPoint;
  readonly draft?: MeshPoint;
  readonly expanded?: number;
}

/** The way to one target from everywhere on the navmesh, worked out a slice at a time. It takes no links. */
export class RouteField {
  /** @internal */
  static readonly saved = save.fields<SavedField>({
    aimedAt: save.point,
    ready: savedMeshPoint,
    draft: savedMeshPoint,
    expanded: save.count,
  });

  /** Goes up with each finished field. */
  version = 0;
  /** Set by `findCorner`: whether nothing lies between the asker and the target. */
  isLastLeg = false;
  private ready: Routes | null = null;
  private draft: Routes | null = null;
  private readonly open = new MinHeap();
  private readonly goal = meshPoint();
  private readonly aimedAt = vec3(NaN);

  constructor(
    readonly target: Entity,
    readonly layers: number,
  ) {}

  /** Looks at no more than `budget` triangles, and returns how many it did. */
  work(graph: MeshGraph, budget: number): number {
    const { open } = this;
    if (open.size > 0 && this.draft?.graph !== graph) open.size = 0;
    const isCurrent =
      this.ready?.graph === graph &&
      flatDistance(this.aimedAt, this.target.position) <= STALE_DISTANCE;
    if (open.size === 0 && (isCurrent || !this.begin(graph))) return 0;
    return this.spread(budget);
  }

  describe({ isSettled, graph }: Navigation): SavedField {
    const [ready, draft] = [this.ready, this.open.size > 0 ? this.draft : null].map((routes) =>
      routes?.graph === graph && isSettled ? routes : undefined,
    );
    const aimedAt = ready || draft ? this.aimedAt : undefined;
    return { aimedAt, ready: ready?.goal, draft: draft?.goal, expanded: draft?.expanded };
  }

  /** Does again what had been done when a save was made. */
  restore({ aimedAt, ready, draft, expanded = 0 }: SavedField, navigation: Navigation): this {
    if (!navigation.isAsSaved || aimedAt === undefined) return this;
    const { graph } = navigation;
    Object.assign(this.aimedAt, aimedAt);
    if (ready !== undefined && navigation.hasTriangle(ready)) this.replay(graph, ready, Infinity);
    if (draft !== undefined && navigation.hasTriangle(draft)) this.replay(graph, draft, expanded);
    return this;
  }

  private replay(graph: MeshGraph, goal: MeshPoint, expanded: number): void {
    Object.assign(this.goal, goal);
    this.startDraft(graph);
    this.spread(expanded);
  }

  private spread(budget: number): number {
    const { open } = this;
    const draft = this.draft as Routes;
    let done = 0;
    for (; done < budget && open.size > 0; done++) this.expand(draft, open.pop());
    draft.expanded += done;
    if (open.size > 0) return done;
    this.draft = this.ready;
    this.ready = draft;
    this.version++;
    return done;
  }

  /** Whether it is for the present mesh, so that `findCorner` can be believed. */
  isFor(graph: MeshGraph): boolean {
    return this.ready?.graph === graph;
  }

  /** The next place to head for, from a point in a triangle. False if no route leads from there. */
  findCorner(triangle: number, x: number, z: number, out: Vec3): boolean {
    if (this.ready === null || (this.ready.exits[triangle] ?? NO_ROUTE) === NO_ROUTE) return false;
    const { exits, anchors, graph, portals } = this.ready;
    const { corners, edges, across } = graph.mesh;
    // A funnel: the leftmost and rightmost bearings that pass through every edge so far.
    let leftX = 0,
      leftZ = 0,
      rightX = 0,
      rightZ = 0,
      leftEdge = -1,
      rightEdge = -1,
      side = 0;
    let last = triangle;
    for (
      let looked = 0;
      side === 0 && looked < LOOK_AHEAD && exits[triangle] !== AT_GOAL;
      looked++
    ) {
      const edge = exits[triangle];
      const from = edge * 3;
      const to = edge % 3 === 2 ? from - 6 : from + 3;
      const normalX = edges[from];
      const normalZ = edges[from + 1];
      const portal = across[edge] < 0 ? portals.get(triangle) : undefined;
      const width =
        (corners[to] - corners[from]) * normalZ - (corners[to + 2] - corners[from + 2]) * normalX;
      const span = Math.abs(width);
      const inset = Math.min(
        CORNER_MARGIN,
        (portal === undefined ? span : span * (portal.to - portal.from)) / 2,
      );
      const leftInset =
        portal === undefined ? inset : inset + span * (width > 0 ? portal.from : 1 - portal.to);
      const rightInset =
        portal === undefined ? inset : inset + span * (width > 0 ? 1 - portal.to : portal.from);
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
    }
    const sawGoal = side === 0 && exits[triangle] === AT_GOAL;
    if (sawGoal) copy(out, this.target.position);
    else set(out, anchors[last * 2], corners[last * 9 + 1], anchors[last * 2 + 1]);
    if (side === 0 && leftEdge >= 0) {
      if (leftX * (out.z - z) - leftZ * (out.x - x) < 0) side = -1;
      else if (rightX * (out.z - z) - rightZ * (out.x - x) > 0) side = 1;
    }
    this.isLastLeg = sawGoal && side === 0;
    if (this.isLastLeg) return true;
    const edge = side < 0 ? leftEdge : side > 0 ? rightEdge : exits[last];
    if (side !== 0)
      set(
        out,
        x + (side < 0 ? leftX : rightX),
        corners[edge * 3 + 1],
        z + (side < 0 ? leftZ : rightZ),
      );
    // Stopping on the edge itself would leave it in the same triangle, with the same corner.
    const beyond =
      CORNER_MARGIN + (across[edge] < 0 ? (portals.get(Math.floor(edge / 3))?.gap ?? 0) : 0);
    out.x -= edges[edge * 3] * beyond;
    out.z -= edges[edge * 3 + 1] * beyond;
    return true;
  }

  private begin(graph: MeshGraph): boolean {
    const { goal, target } = this;
    if (!graph.mesh.closest(target.position, SNAP_REACH, goal, this.layers)) return false;
    copy(this.aimedAt, target.position);
    this.startDraft(graph);
    return true;
  }

  private startDraft(graph: MeshGraph): void {
    const { goal } = this;
    const draft = (this.draft = this.draft?.graph === graph ? this.draft : new Routes(graph));
    Object.assign(draft.goal, goal);
    draft.expanded = 0;
    draft.makeRoom();
    draft.portals.clear();
    draft.exits.fill(NO_ROUTE);
    draft.lengths.fill(Infinity);
    draft.exits[goal.triangle] = AT_GOAL;
    draft.lengths[goal.triangle] = 0;
    draft.anchors[goal.triangle * 2] = goal.x;
    draft.anchors[goal.triangle * 2 + 1] = goal.z;
    this.open.push(goal.triangle, 0);
  }

  private expand(routes: Routes, triangle: number): void {
    const { mesh, seams } = routes.graph;
    routes.makeRoom();
    for (let edge = triangle * 3; edge < triangle * 3 + 3; edge++) {
      const other = mesh.across[edge];
      if (other >= 0) {
        let back = other * 3;
        while (back < other * 3 + 2 && mesh.across[back] !== triangle) back++;
        this.relax(routes, triangle, back, null);
      } else if (other !== RIM) {
        const portals = seams.of(edge);
        routes.makeRoom();
        for (let i = 0; i < portals.length; i++)
          this.relax(routes, triangle, portals[i].other.edge, portals[i].other);
      }
    }
  }

  /** Has the triangle that `back` is an edge of leave by it, if that is its cheapest way so far. */
  private relax(
    routes: Routes,
    triangle: number,
    back: number,
    seam: Portal["other"] | null,
  ): void {
    const { exits, anchors, lengths } = routes;
    const { mesh } = routes.graph;
    const { corners } = mesh;
    const other = Math.floor(back / 3);
    const length = lengths[triangle];
    if (lengths[other] <= length || !(mesh.layers[other] & this.layers)) return;
    const x = anchors[triangle * 2];
    const z = anchors[triangle * 2 + 1];
    const from = back * 3;
    const to = back % 3 === 2 ? from - 6 : from + 3;
    const alongX = corners[to] - corners[from];
    const alongZ = corners[to + 2] - corners[from + 2];
    const t =
      ((x - corners[from]) * alongX + (z - corners[from + 2]) * alongZ) /
      (alongX * alongX + alongZ * alongZ || 1);
    const inset = seam === null ? 0 : 0.1 * (seam.to - seam.from);
    const share = seam === null ? clamp(t, 0.1, 0.9) : clamp(t, seam.from + inset, seam.to - inset);
    const offX = corners[from] + alongX * share - x;
    const offZ = corners[from + 2] + alongZ * share - z;
    const { travelCost, enterCost } = mesh.regionOf(triangle).region;
    const cost =
      Math.sqrt(offX * offX + offZ * offZ) * travelCost + (seam === null ? 0 : enterCost);
    const total = Math.fround(length + cost + 1e-3);
    if (total >= lengths[other]) return;
    lengths[other] = total;
    exits[other] = back;
    anchors[other * 2] = x + offX;
    anchors[other * 2 + 1] = z + offZ;
    if (seam !== null) routes.portals.set(other, { ...seam, next: triangle });
    this.open.push(other, total);
  }
}
