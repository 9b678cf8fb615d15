import { clamp } from "../../base/math/scalar";
import { vec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import { locate, SNAP_REACH } from "../../services/navigation/locate";
import type { MeshGraph } from "../../services/navigation/mesh_graph";
import { meshPoint } from "../../services/navigation/mesh_point";
import type { RouteField } from "../../services/navigation/route_field";
import { savedMapVersion } from "../../services/navigation/saved";
import type { Horde } from "./horde";
import { ROW, X, Y, Z } from "./swarm";

/** The seconds in a round. Each agent is steered once in each, and moves in a straight line in between. */
const INTERVAL = 0.25;
/** A smaller change of height than this waits until it has added up, as level strides are cheaper. */
const LEVEL_ENOUGH = 0.02;
/** It is given a new corner after this many rounds at the latest, as the target moves. */
const CORNER_LIFE = 12;
/** After a rebake, how many agents find their triangle again in one step. The rest wait. */
const LOOKUPS_PER_STEP = 100;
/** Blocked straight ahead, it tries this many radians to one side. */
const SIDESTEP = 1.1;

const SIN = Math.sin(SIDESTEP);
const COS = Math.cos(SIDESTEP);

const { sqrt } = Math;
const point = vec3();
const footing = meshPoint();

/** Works out the strides of a share of a horde's agents in each step. */
export class Steering {
  /** @internal */
  static readonly saved = save.fields<Steering>(
    {
      isMapCurrent: save.computed(
        savedMapVersion,
        ({ graph }: Steering, { sim: { navigation } }) =>
          graph === navigation.graph ? navigation.version : -1,
        (steering, version, { sim }) =>
          (steering.graph = version < 0 ? null : sim.navigation.graph),
      ),
      lift: save.or(save.real, NaN),
      steps: save.whole(0, 2 ** 40),
      period: save.count,
    },
    { unsaved: ["horde", "graph", "lookups"] },
  );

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
    this.graph = graph;
    // Strides that were worked out for another number of steps would overshoot.
    if (period !== this.period) this.halt();
    this.period = period;

    this.lookups = LOOKUPS_PER_STEP;
    const { target } = horde;
    const joined = target && sim.routeFields.join(horde, target, params.navigationLayers, true);
    const field = joined?.isFor(graph) ? joined : null;
    const reach = field === null ? 0 : params.speed * seconds * period;
    const round = Math.floor(++this.steps / period);
    const { count, triangles } = swarm;
    for (let index = this.steps % period; index < count; index += period) {
      if (triangles[index] >= 0 || this.locate(index))
        this.steer(index, graph, field, reach, round);
    }
  }

  /** Stops an agent where it is, for when its place in the order of steering has changed. */
  settle(index: number): void {
    const { graph, horde } = this;
    const { goals, strides, transforms, triangles } = horde.swarm;
    const x = transforms[index * ROW + X];
    const z = transforms[index * ROW + Z];
    strides[index * 3] = strides[index * 3 + 1] = strides[index * 3 + 2] = 0;
    if (graph === null || triangles[index] < 0) return this.aim(index, x, z, -1);
    graph.walk(
      triangles[index],
      goals[index * 2],
      goals[index * 2 + 1],
      x,
      z,
      horde.params.navigationLayers,
    );
    this.aim(index, graph.end.x, graph.end.z, graph.end.triangle);
  }

  private halt(): void {
    for (let index = 0; index < this.horde.swarm.count; index++) this.settle(index);
  }

  private locate(index: number): boolean {
    const { swarm, params, sim } = this.horde;
    this.settle(index);
    this.horde.positionOf(index, point);
    footing.triangle = -1;
    if (this.lookups-- <= 0) return false;
    const walker = {
      navigation: sim.navigation,
      layers: params.navigationLayers,
      opensDoors: false,
      mask: 1,
    };
    if (!locate(point, SNAP_REACH, walker, footing) || footing.triangle < 0) {
      if (!sim.navigation.isChanging)
        this.horde.report(
          `an agent has no navmesh within ${SNAP_REACH} m, so it stands still. Spawn it on that of a NavigationRegion3D or a GridMap.`,
        );
      return false;
    }
    if (Number.isNaN(this.lift)) this.lift = footing.y - sim.rays.floorUnderMesh(footing, 1) || 0;
    swarm.cornerLife[index] = 0;
    this.aim(index, footing.x, footing.z, footing.triangle);
    return true;
  }

  private aim(index: number, x: number, z: number, triangle: number): void {
    const { goals, triangles } = this.horde.swarm;
    goals[index * 2] = x;
    goals[index * 2 + 1] = z;
    triangles[index] = triangle;
  }

  private steer(
    index: number,
    graph: MeshGraph,
    field: RouteField | null,
    reach: number,
    round: number,
  ): void {
    const { swarm, spacing, params } = this.horde;
    const { goals, corners, cornerLife, transforms, strides, triangles } = swarm;
    const triangle = triangles[index];
    const at = index * ROW;
    const pair = index * 2;
    const x = (transforms[at + X] = goals[pair]);
    const y = transforms[at + Y];
    const z = (transforms[at + Z] = goals[pair + 1]);
    let aheadX = 0;
    let aheadZ = 0;
    if (field !== null) {
      if (--cornerLife[index] < 0) {
        const hasCorner = field.findCorner(triangle, x, z, point) && !field.isLastLeg;
        corners[pair] = hasCorner ? point.x : NaN;
        corners[pair + 1] = point.z;
        cornerLife[index] = CORNER_LIFE - (index & 3);
      }
      aheadX = corners[pair] - x;
      const isLastLeg = aheadX !== aheadX;
      if (isLastLeg) aheadX = field.target.position.x - x;
      aheadZ = (isLastLeg ? field.target.position.z : corners[pair + 1]) - z;
      const gap = sqrt(aheadX * aheadX + aheadZ * aheadZ) || 1;
      if (gap < reach) cornerLife[index] = 0;
      transforms[at] = transforms[at + 10] = -(aheadZ /= gap);
      transforms[at + 2] = -(transforms[at + 8] = aheadX /= gap);
      const length = isLastLeg ? clamp(gap - params.stopDistance, 0, reach) : reach;
      aheadX *= length;
      aheadZ *= length;
    }

    const { end } = graph;
    const { place } = spacing;
    for (let tries = reach ? 2 : 1; tries > 0; tries--) {
      spacing.makeRoom(index, x + aheadX, y, z + aheadZ);
      // Having met the rim, it no longer has a clear line to its corner.
      if (!graph.walk(triangle, x, z, place.x, place.z, params.navigationLayers))
        cornerLife[index] = 0;
      if (spacing.take(index, end.x, y, end.z)) {
        const share = 1 / this.period;
        const rise = end.y - this.lift - y;
        strides[index * 3] = ((goals[pair] = end.x) - x) * share;
        strides[index * 3 + 1] = rise * rise > LEVEL_ENOUGH * LEVEL_ENOUGH ? rise * share : 0;
        strides[index * 3 + 2] = ((goals[pair + 1] = end.z) - z) * share;
        triangles[index] = end.triangle;
        return;
      }
      const sin = (index + (round >> 2)) & 1 ? SIN : -SIN;
      const turnedX = aheadX * COS - aheadZ * sin;
      aheadZ = aheadZ * COS + aheadX * sin;
      aheadX = turnedX;
    }
    strides[index * 3] = strides[index * 3 + 1] = strides[index * 3 + 2] = 0;
  }
}
