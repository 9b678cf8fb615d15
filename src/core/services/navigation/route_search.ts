import { clamp } from "../../base/math/scalar";
import { copy, distance, vec3, type ReadonlyVec3, type Vec3 } from "../../base/math/vec3";
import type { NavigationLink } from "../../kernel/navigation_source";
import { pullTaut, type Gateway } from "./funnel";
import { mayCross, type Walker } from "./links";
import type { MeshIndex } from "./mesh_index";
import type { MeshPoint } from "./mesh_point";
import { MinHeap } from "./min_heap";

/** What a search keeps clear of, beyond the mesh's own rim. */
export interface Hindrance {
  /** Whether a step is near enough to be looked into. A route keeps to such a step exactly. */
  isNear(from: ReadonlyVec3, to: ReadonlyVec3): boolean;
  blocks(from: ReadonlyVec3, to: ReadonlyVec3, link: NavigationLink | null): boolean;
}

/** The shares of a gate that are tried, where its best point is blocked. */
const OTHER_SHARES = [0.5, 0.1, 0.9, 0.3, 0.7];

interface Step {
  readonly triangle: number;
  /** Where it enters the triangle. */
  readonly at: Vec3;
  readonly cost: number;
  readonly before: Step | null;
  /** The ends of the gate that it came through, as seen on entering. */
  readonly left: ReadonlyVec3;
  readonly right: ReadonlyVec3;
  /** Whether the route has to run straight from the step before to this one. */
  readonly isPinned: boolean;
}

/** A* over the index, for what the server cannot be asked: a way round something that it does not know of. */
export class RouteSearch {
  private readonly steps: Step[] = [];
  private readonly open = new MinHeap();
  private readonly best = new Map<number, Step>();
  private readonly mesh: MeshIndex;

  constructor(
    private readonly goal: MeshPoint,
    private readonly walker: Walker,
    private readonly hindrance: Hindrance | null,
  ) {
    this.mesh = walker.navigation.mesh;
  }

  /** Points as x, y, z. With no whole route within `budget` triangles it is empty, or with `orNearest` ends as near as it got. */
  from(start: MeshPoint, budget: number, orNearest = false): number[] {
    const { goal, open } = this;
    const at = copy(vec3(), start);
    this.offer({
      triangle: start.triangle,
      at,
      cost: 0,
      before: null,
      left: at,
      right: at,
      isPinned: false,
    });
    let [nearest, nearestAt] = [this.steps[0], at];
    for (; open.size > 0 && budget > 0; budget--) {
      const step = this.steps[open.pop()];
      if (this.best.get(step.triangle) !== step) continue;
      if (step.triangle === goal.triangle && !this.isBlocked(step.at, goal, null))
        return this.pull(step, goal);
      const end = vec3();
      this.mesh.nearestOn(step.triangle, goal, end);
      if (distance(end, goal) < distance(nearestAt, goal)) [nearest, nearestAt] = [step, end];
      this.expand(step);
    }
    return orNearest ? this.pull(nearest, nearestAt) : [];
  }

  private expand(step: Step): void {
    const { mesh, walker } = this;
    const { seams, links } = walker.navigation;
    for (let edge = 3 * step.triangle; edge < 3 * step.triangle + 3; edge++) {
      if (mesh.across[edge] >= 0) this.cross(step, edge, 0, 1, mesh.across[edge]);
      else
        for (const { from, to, other } of seams.of(edge))
          this.cross(step, edge, from, to, Math.floor(other.edge / 3));
    }
    for (const link of links.touching(mesh.regionOf(step.triangle).region)) {
      const anchors = mayCross(link, walker) ? links.anchorsOf(link) : null;
      if (anchors?.start.triangle === step.triangle)
        this.takeLink(step, link, anchors.start, anchors.end);
      if (anchors?.end.triangle === step.triangle && link.bidirectional)
        this.takeLink(step, link, anchors.end, anchors.start);
    }
  }

  private cross(before: Step, edge: number, from: number, to: number, triangle: number): void {
    const { mesh } = this;
    if (!(mesh.layers[triangle] & this.walker.layers) || triangle === before.before?.triangle)
      return;
    const shares = [
      clamp(this.shareToward(edge, before.at), from, to),
      ...OTHER_SHARES.map((share) => from + (to - from) * share),
    ];
    const at = vec3();
    if (!shares.some((share) => !this.isBlocked(before.at, mesh.along(edge, share, at), null)))
      return;
    const ends = [mesh.along(edge, from, vec3()), mesh.along(edge, to, vec3())];
    const [left, right] = mesh.doubleArea(before.triangle) > 0 ? ends : ends.reverse();
    const cost = before.cost + this.costOf(before.triangle, distance(before.at, at), triangle);
    this.offer({
      triangle,
      at,
      cost,
      before,
      left,
      right,
      isPinned: this.hindrance?.isNear(before.at, at) === true,
    });
  }

  /** Where the shortest way from a point to the goal touches an edge. */
  private shareToward(edge: number, point: ReadonlyVec3): number {
    const [start, end] = [this.mesh.along(edge, 0, vec3()), this.mesh.along(edge, 1, vec3())];
    const [x, z] = [end.x - start.x, end.z - start.z];
    const [[near, nearGap], [far, farGap]] = [point, this.goal].map((one) => [
      ((one.x - start.x) * x + (one.z - start.z) * z) / (x * x + z * z || 1),
      Math.abs((one.x - start.x) * z - (one.z - start.z) * x),
    ]);
    return near + ((far - near) * nearGap) / (nearGap + farGap || 1);
  }

  private takeLink(before: Step, link: NavigationLink, near: MeshPoint, far: MeshPoint): void {
    if (far.triangle < 0 || !(this.mesh.layers[far.triangle] & this.walker.layers)) return;
    if (this.isBlocked(before.at, near, null) || this.isBlocked(near, far, link)) return;
    const cost =
      before.cost + this.costOf(before.triangle, distance(before.at, near), before.triangle);
    const isPinned = this.hindrance?.isNear(before.at, near) === true;
    const entry = {
      triangle: before.triangle,
      at: near,
      cost,
      before,
      left: near,
      right: near,
      isPinned,
    };
    const total = cost + link.enterCost + distance(near, far) * link.travelCost;
    this.offer({
      triangle: far.triangle,
      at: far,
      cost: total,
      before: entry,
      left: far,
      right: far,
      isPinned: true,
    });
  }

  private costOf(triangle: number, length: number, next: number): number {
    const [own, other] = [this.mesh.regionOf(triangle).region, this.mesh.regionOf(next).region];
    return length * own.travelCost + (other === own ? 0 : other.enterCost);
  }

  private isBlocked(from: ReadonlyVec3, to: ReadonlyVec3, link: NavigationLink | null): boolean {
    return (
      this.hindrance !== null &&
      this.hindrance.isNear(from, to) &&
      this.hindrance.blocks(from, to, link)
    );
  }

  private offer(step: Step): void {
    const estimateOf = ({ cost, at }: Step): number => cost + distance(at, this.goal);
    const known = this.best.get(step.triangle);
    if (known !== undefined && estimateOf(known) <= estimateOf(step) + 1e-6) return;
    this.best.set(step.triangle, step);
    this.open.push(this.steps.push(step) - 1, estimateOf(step));
  }

  private pull(last: Step, end: ReadonlyVec3): number[] {
    const gates: Gateway[] = [[end, end]];
    let isNextPinned = this.hindrance?.isNear(last.at, end) === true;
    for (let step: Step | null = last; step !== null; step = step.before) {
      gates.push(step.isPinned || isNextPinned ? [step.at, step.at] : [step.left, step.right]);
      isNextPinned = step.isPinned;
    }
    return pullTaut(gates.reverse()).flatMap(({ x, y, z }) => [x, y, z]);
  }
}
