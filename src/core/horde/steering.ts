import { set, vec3 } from "../math/vec3";
import { SNAP_REACH } from "../navigation/ground_path";
import type { MeshGraph } from "../navigation/mesh_graph";
import type { RouteField } from "../navigation/route_field";
import { meshPoint } from "../navigation/triangle_grid";
import type { Horde } from "./horde";
import { ROW, X, Y, Z } from "./swarm";

/** Each agent is steered about this often, and moves in a straight line in between. */
const INTERVAL = 0.25;
/** It is given a new corner after this many steerings at the latest, as the target moves. */
const REPLAN_AFTER = 8;
/** After a rebake, how many agents find their triangle again in one step. The rest wait. */
const LOOKUPS_PER_STEP = 100;
/** Blocked straight ahead, it tries this many radians to one side. */
const SIDESTEP = 1.1;

const point = vec3();
const footing = meshPoint();

/** Works out the strides of a share of a horde's agents in each step. */
export class Steering {
  private graph: MeshGraph | null = null;
  /** How far the navmesh floats over the floor. */
  private lift = NaN;
  private steps = 0;
  private period = 0;
  private lookups = 0;

  constructor(private readonly horde: Horde) {}

  step(seconds: number): void {
    const { horde } = this;
    const { sim, swarm, params } = horde;
    const { graph } = sim.navigation;
    const period = Math.max(1, Math.round(INTERVAL / seconds));
    if (graph !== this.graph) swarm.triangles.fill(-1);
    // Strides that were worked out for another number of steps would overshoot.
    if (period !== this.period) this.halt();
    this.graph = graph;
    this.period = period;
    this.lookups = LOOKUPS_PER_STEP;
    const { target } = horde;
    const joined = target && sim.fields.join(horde, target, params.navigationLayers, true);
    const field = joined?.isFor(graph) ? joined : null;
    const reach = field === null ? 0 : params.speed * seconds * period;
    const round = Math.floor(++this.steps / period);
    for (let index = this.steps % period; index < swarm.count; index += period) {
      if (swarm.triangles[index] >= 0 || this.locate(index, graph))
        this.steer(index, graph, field, reach, round);
    }
  }

  /** Finishes an agent's move at once, for when its place in the order of steering has changed. */
  settle(index: number): void {
    const { goals, strides, transforms } = this.horde.swarm;
    transforms[index * ROW + X] = goals[index * 2];
    transforms[index * ROW + Z] = goals[index * 2 + 1];
    strides[index * 3] = strides[index * 3 + 1] = strides[index * 3 + 2] = 0;
  }

  halt(): void {
    for (let index = 0; index < this.horde.swarm.count; index++) this.settle(index);
  }

  private locate(index: number, graph: MeshGraph): boolean {
    const { swarm, params, sim } = this.horde;
    this.settle(index);
    set(
      point,
      swarm.goals[index * 2],
      swarm.transforms[index * ROW + Y],
      swarm.goals[index * 2 + 1],
    );
    footing.triangle = -1;
    if (this.lookups-- <= 0) return false;
    if (!graph.mesh.closest(point, SNAP_REACH, footing, params.navigationLayers)) {
      if (!sim.world.navigationIsChanging)
        this.horde.report(
          `an agent has no navmesh within ${SNAP_REACH} m, so it stands still. Spawn it on one.`,
        );
      return false;
    }
    if (Number.isNaN(this.lift))
      this.lift = footing.y - sim.rays.floorAt(footing, 0.5, 1.5, 1) || 0;
    swarm.triangles[index] = footing.triangle;
    swarm.plannedIn[index] = -1;
    swarm.goals[index * 2] = footing.x;
    swarm.goals[index * 2 + 1] = footing.z;
    return true;
  }

  private steer(
    index: number,
    graph: MeshGraph,
    field: RouteField | null,
    reach: number,
    round: number,
  ): void {
    const { swarm, params } = this.horde;
    const { goals, corners, transforms, strides } = swarm;
    const triangle = swarm.triangles[index];
    const at = index * ROW;
    const x = goals[index * 2];
    const y = transforms[at + Y];
    const z = goals[index * 2 + 1];
    let aheadX = 0;
    let aheadZ = 0;
    if (field !== null) {
      if (swarm.plannedIn[index] !== triangle || (index + round) % REPLAN_AFTER === 0) {
        const hasCorner = field.findCorner(triangle, x, z, point) && !field.isLastLeg;
        corners[index * 2] = hasCorner ? point.x : NaN;
        corners[index * 2 + 1] = point.z;
        swarm.plannedIn[index] = triangle;
      }
      const cornerX = corners[index * 2];
      const isLastLeg = cornerX !== cornerX;
      aheadX = (isLastLeg ? field.target.position.x : cornerX) - x;
      aheadZ = (isLastLeg ? field.target.position.z : corners[index * 2 + 1]) - z;
      const gap = Math.sqrt(aheadX * aheadX + aheadZ * aheadZ) || 1;
      if (gap < reach) swarm.plannedIn[index] = -1;
      transforms[at] = transforms[at + 10] = -(aheadZ /= gap);
      transforms[at + 8] = aheadX /= gap;
      transforms[at + 2] = -aheadX;
      const length = isLastLeg ? Math.max(0, Math.min(reach, gap - params.stopDistance)) : reach;
      aheadX *= length;
      aheadZ *= length;
    }
    const { end } = graph;
    let moves = this.tryMove(index, graph, x + aheadX, y, z + aheadZ);
    if (!moves && reach > 0) {
      const sin = (index + (round >> 2)) & 1 ? SIN : -SIN;
      moves = this.tryMove(
        index,
        graph,
        x + aheadX * COS - aheadZ * sin,
        y,
        z + aheadZ * COS + aheadX * sin,
      );
    }
    transforms[at + X] = x;
    transforms[at + Z] = z;
    const share = moves ? 1 / this.period : 0;
    strides[index * 3] = (end.x - x) * share;
    strides[index * 3 + 1] = (end.y - this.lift - y) * share;
    strides[index * 3 + 2] = (end.z - z) * share;
    if (!moves) return;
    goals[index * 2] = end.x;
    goals[index * 2 + 1] = end.z;
    swarm.triangles[index] = end.triangle;
  }

  /** Leaves where it would get to in the graph's `end`. */
  private tryMove(index: number, graph: MeshGraph, toX: number, y: number, toZ: number): boolean {
    const { swarm, spacing, params } = this.horde;
    spacing.makeRoom(index, toX, y, toZ);
    graph.walk(
      swarm.triangles[index],
      swarm.goals[index * 2],
      swarm.goals[index * 2 + 1],
      spacing.place.x,
      spacing.place.z,
      params.navigationLayers,
    );
    return spacing.take(index, graph.end.x, y, graph.end.z);
  }
}

const SIN = Math.sin(SIDESTEP);
const COS = Math.cos(SIDESTEP);
