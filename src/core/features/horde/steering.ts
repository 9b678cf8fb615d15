import { vec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import type { Solids } from "../../kernel/solids";
import { locate, SNAP_REACH } from "../../services/navigation/locate";
import type { MeshGraph } from "../../services/navigation/mesh_graph";
import { meshPoint } from "../../services/navigation/mesh_point";
import type { RouteField } from "../../services/navigation/route_field";
import { Crossings } from "./crossings";
import { Footings } from "./footings";
import type { Horde } from "./horde";
import { march } from "./march";
import { LEDGE, Probe } from "./probe";
import { RoughGround } from "./rough_ground";
import { LONGEST_STRIDE, Rounds } from "./rounds";
import { steerStray } from "./strays";
import { PLAIN, Survey } from "./survey";
import { ROW, STRAY, X, Y, Z } from "./swarm";

/** After a rebake, how many agents find their triangle again in one step. The rest wait. */
const LOOKUPS_PER_STEP = 100;

const point = vec3();
const onMesh = meshPoint();

/** Keeps a horde's agents on the navmesh and out of solids, and has a share of them steered in each step. */
export class Steering {
  /** @internal */
  static readonly saved = save.fields<Steering>(
    {
      isMapCurrent: save.computed(
        save.flag,
        ({ graph, horde: { navigation } }: Steering) =>
          graph === navigation.graph && navigation.isSettled,
        (steering, isMapCurrent) => {
          const { graph, isAsSaved } = steering.horde.navigation;
          steering.graph = isMapCurrent && isAsSaved ? graph : null;
          steering.survey.clear();
          steering.crossings.keepBelow(0);
          steering.footings.keepBelow(0);
        },
      ),
      rounds: Rounds.saved,
      survey: Survey.saved,
      crossings: Crossings.saved,
      footings: Footings.saved,
      hasFloors: save.flag,
    },
    {
      unsaved: ["horde", "graph", "lookups", "rough", "walker"],
      afterLoad({ crossings, footings, horde }) {
        crossings.keepBelow(horde.swarm.count);
        footings.keepBelow(horde.swarm.count);
      },
    },
  );

  readonly crossings = new Crossings();
  readonly survey = new Survey();
  readonly rounds = new Rounds();
  readonly footings = new Footings();
  /** Whether an agent has stood on a collider. From then on, a place with none is a hole. */
  hasFloors = false;
  private graph: MeshGraph | null = null;
  private rough: RoughGround | null = null;
  private readonly walker;

  private lookups = 0;

  constructor(private readonly horde: Horde) {
    this.walker = { navigation: horde.sim.navigation, layers: 0, opensDoors: false, mask: 0 };
  }

  step(seconds: number, solids: Solids): void {
    const { footings, horde, rounds, survey, walker } = this;
    const { sim, swarm, params, target } = horde;
    const { navigation } = horde;
    const { graph } = navigation;
    if (graph !== this.graph) {
      swarm.forgetTriangles();
      survey.clear();
    }
    this.graph = graph;
    this.lookups = LOOKUPS_PER_STEP;

    walker.navigation = navigation;
    walker.layers = params.navigationLayers;
    walker.mask = params.collisionMask;
    const field = target && sim.routeFields.join(horde, target, walker, true);
    if (field?.hasTurned) swarm.cornerLife.fill(0);
    const rough = this.roughGroundOn(solids, graph, field);
    this.crossings.step(swarm, rough.probe, seconds);
    const movers = sim.scheduler.movingSolids.filter(({ layers }) => layers & walker.mask);
    survey.noteMovers(movers, graph.mesh);
    rounds.step(seconds, params.speed);
    while (rounds.takeTurn()) this.takeTurn(rough, field);
    swarm.advance(rounds.passing);
    for (let i = 0; i < movers.length; i++) footings.watchNear(movers[i], horde);
    footings.step(horde, rough, seconds, rounds.passing);
  }

  /** Stops an agent where it is, for when its place in the order of steering has changed. */
  settle(index: number): void {
    const { graph, horde } = this;
    const { swarm } = horde;
    const { goals, transforms, triangles } = swarm;
    const x = transforms[index * ROW + X];
    const z = transforms[index * ROW + Z];
    swarm.halt(index);
    if (triangles[index] === STRAY) return swarm.stray(index);
    if (graph === null || triangles[index] < 0) return swarm.aim(index, x, z, -1);
    const layers = horde.params.navigationLayers;
    graph.walk(triangles[index], goals[index * 2], goals[index * 2 + 1], x, z, layers);
    swarm.aim(index, graph.end.x, graph.end.z, graph.end.triangle);
  }

  private takeTurn(rough: RoughGround, field: RouteField | null): void {
    const { horde, survey } = this;
    const { turn, lead, reach } = this.rounds;
    rough.reviewBarriers(turn);
    survey.takeTurn(this.walker.navigation, rough.probe, turn);
    if (survey.disturbed.length > 0) this.stopShortOfSolids(rough);
    // A turn that falls within a step leaves the first part of the step to the old strides.
    if (lead > 0 && horde.swarm.slopedFor > 0) horde.swarm.advanceTurn(turn, lead);
    march({ horde, steering: this, rough, field, turn, reach });
    if (lead > 0) horde.swarm.advanceTurn(turn, -lead);
  }

  private roughGroundOn(solids: Solids, graph: MeshGraph, field: RouteField | null): RoughGround {
    const { swarm, params } = this.horde;
    if (this.rough?.probe.solids !== solids) {
      this.rough = new RoughGround(swarm, new Probe(solids, this.horde.sim.world.isFlat), graph);
      this.survey.clearings.freeHulls();
    }
    const { rough } = this;
    rough.probe.begin(params);
    rough.probe.hasFloors = this.hasFloors;
    rough.graph = graph;
    rough.layers = params.navigationLayers;
    rough.step(field?.barriers ?? null);
    return rough;
  }

  /** Those that are under way where a solid has appeared must not finish their strides. */
  private stopShortOfSolids(rough: RoughGround): void {
    const { horde, survey } = this;
    const { count, goals, triangles } = horde.swarm;
    const { probe, graph } = rough;
    for (let index = 0; index < count; index++) {
      if (triangles[index] < 0 || survey.kinds[triangles[index]] === PLAIN) continue;
      const { x, y, z } = horde.positionOf(index, point);
      let isNear = false;
      for (let i = 0; i < survey.disturbed.length && !isNear; i++)
        isNear = !graph.mesh.isBeyond(survey.disturbed[i], point, 2 * LONGEST_STRIDE);
      point.x = goals[index * 2];
      point.z = goals[index * 2 + 1];
      if (!isNear || !(probe.touches(point.x, y, point.z) || probe.blocks(x, y, z, point)))
        continue;
      this.settle(index);
      rough.evict(index);
    }
  }

  /** Finds the triangle of an agent that has none. False if it has to wait. */
  locate(index: number, probe: Probe): boolean {
    const { horde } = this;
    const { swarm } = horde;
    if (this.crossings.has(index)) return false;
    this.settle(index);
    horde.positionOf(index, point);
    onMesh.triangle = -1;
    if (this.lookups-- <= 0) return false;
    if (swarm.triangles[index] === STRAY) return steerStray(index, horde, this, this.walker, probe);
    if (!locate(point, SNAP_REACH, this.walker, onMesh) || onMesh.triangle < 0) {
      if (!this.walker.navigation.isChanging)
        horde.report(
          horde.sim.world.isFlat
            ? "an agent has no room to walk, so it stands still. Spawn it on the level's floor."
            : `an agent has no navmesh within ${SNAP_REACH} m, so it stands still. Spawn it on that of a NavigationRegion3D or a GridMap.`,
        );
      return false;
    }
    const floor = probe.floorUnderMesh(onMesh.x, onMesh.y, onMesh.z);
    if (Math.abs(floor - onMesh.y) <= LEDGE) probe.hasFloors = this.hasFloors = true;
    swarm.transforms[index * ROW + Y] = Number.isNaN(floor) ? onMesh.y : floor;
    swarm.cornerLife[index] = 0;
    swarm.aim(index, onMesh.x, onMesh.z, onMesh.triangle);
    return true;
  }
}
