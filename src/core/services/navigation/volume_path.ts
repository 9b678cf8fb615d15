import {
  addScaled,
  copy,
  distance,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../base/math/vec3";
import * as save from "../../base/schema";
import type { PathJob, PathStatus } from "./path_queue";
import { savedSearch } from "./saved";

/** The air or water that a mob can move through, in terms of its body's centre. */
export interface Medium {
  /** The spacing of the search's lattice. */
  readonly cellSize: number;
  /** Where the mob is now. */
  origin(out: Vec3): Vec3;
  isOpen(from: ReadonlyVec3, to: ReadonlyVec3): boolean;
}

interface Step {
  readonly at: Vec3;
  readonly key: string;
  readonly cost: number;
  readonly estimate: number;
  readonly from: Step | null;
}

const EDGES_PER_SLICE = 6;
const MOST_CELLS = 2500;
/** Above 1, the search gives up the very shortest route to try far fewer cells. */
const GREED = 2;
const DIRECTIONS = [
  vec3(1, 0, 0),
  vec3(-1, 0, 0),
  vec3(0, 0, 1),
  vec3(0, 0, -1),
  vec3(0, 1, 0),
  vec3(0, -1, 0),
];

const NOWHERE: Medium = { cellSize: 1, origin: (out) => out, isOpen: () => false };

/** A route through air or water, where there is no navmesh: A* over a lattice tested by rays. */
export class VolumePath implements PathJob {
  /** @internal */
  static readonly saved = save.fields<VolumePath>(
    {
      ...savedSearch,
      points: save.listOf(save.point),
      revision: save.count,
      complete: save.flag,
      destination: save.point,
      startedAt: save.point,
      slices: save.whole(0, 10_000),
    },
    { unsaved: ["medium", "search"], afterLoad: (path) => void (path.search = null) },
  );

  status: PathStatus = "none";
  points: Vec3[] = [];
  revision = 0;
  complete = false;
  readonly destination = vec3();
  private search: Generator<void, Vec3[]> | null = null;
  /** Where the search began and how far it has got, from which a loaded one is run again. */
  private readonly startedAt = vec3();
  private slices = 0;

  constructor(private medium: Medium) {}

  dispose(): void {
    this.status = "none";
    this.search = null;
    this.medium = NOWHERE;
  }

  aim(destination: ReadonlyVec3): void {
    copy(this.destination, destination);
    this.search = null;
    this.slices = 0;
  }

  work(): void {
    if (this.slices === 0) this.medium.origin(this.startedAt);
    const behind = this.search === null ? this.slices : 0;
    this.search ??= this.find();
    let slice = this.search.next();
    for (let i = 0; i < behind && slice.done !== true; i++) slice = this.search.next();
    this.slices++;
    if (slice.done !== true) return;
    this.aim(this.destination);
    this.points = slice.value;
    this.revision++;
    this.status = "ready";
  }

  private *find(): Generator<void, Vec3[]> {
    const { medium } = this;
    const goal = { ...this.destination };
    const first = this.stepTo({ ...this.startedAt }, null);
    if (medium.isOpen(first.at, goal)) {
      this.complete = true;
      return [goal];
    }
    const frontier = [first];
    const visited = new Set<string>();
    let nearest = first;
    let edges = 0;
    while (frontier.length > 0 && visited.size < MOST_CELLS) {
      const step = frontier.pop() as Step;
      if (visited.has(step.key)) continue;
      if (++edges % EDGES_PER_SLICE === 0) yield;
      // An edge is tested only when it is about to be used, as most never are.
      if (step.from !== null && !medium.isOpen(step.from.at, step.at)) continue;
      visited.add(step.key);
      const gap = distance(step.at, goal);
      if (gap < distance(nearest.at, goal) - 1e-6) nearest = step;
      if (gap <= medium.cellSize * 1.5 && medium.isOpen(step.at, goal)) {
        this.complete = true;
        return [...trace(step), goal];
      }
      for (const direction of DIRECTIONS) {
        const next = this.stepTo(addScaled(vec3(), step.at, direction, medium.cellSize), step);
        if (!visited.has(next.key)) insertBestLast(frontier, next);
      }
    }
    this.complete = false;
    return trace(nearest);
  }

  private stepTo(at: Vec3, from: Step | null): Step {
    const cost = from === null ? 0 : from.cost + this.medium.cellSize;
    const key = `${at.x.toFixed(2)},${at.y.toFixed(2)},${at.z.toFixed(2)}`;
    return { at, key, cost, from, estimate: cost + GREED * distance(at, this.destination) };
  }
}

function insertBestLast(frontier: Step[], step: Step): void {
  let low = 0;
  let high = frontier.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (frontier[middle].estimate >= step.estimate) low = middle + 1;
    else high = middle;
  }
  frontier.splice(low, 0, step);
}

function trace(last: Step): Vec3[] {
  const points: Vec3[] = [];
  for (let step: Step | null = last; step !== null; step = step.from) points.push(step.at);
  return points.reverse();
}
