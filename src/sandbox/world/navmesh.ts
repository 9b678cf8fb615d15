import { getNavMeshPositionsAndIndices, init, NavMeshQuery, type NavMesh } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";
import { vec3, type ReadonlyVec3 } from "../../core/base/math/vec3";
import type { NavigationLink, NavigationMap, NavigationRegion } from "../../core/kernel/world";
import { trianglesOf, type Solid } from "../colliders/solids";
import { SceneError } from "../format/parse";
import type { SceneResource } from "../scene/scene_objects";

const MOST_POLYGONS = 16_384;
const MOST_CELLS = 16_000_000;
const LINK_RADIUS = 1;
/** Detour's option that gives a path a point at each edge, as Godot's paths have. */
const ALL_CROSSINGS = 2;
const NEAR = vec3(0.2, 0.6, 0.2);
const ANYWHERE = vec3(1000, 1000, 1000);

/** A navmesh baked by Recast from a level's colliders, with a NavigationMesh's settings. */
export class Navmesh {
  map: NavigationMap | null = null;
  private mesh: NavMesh | null = null;
  private query: NavMeshQuery | null = null;

  static async load(): Promise<void> {
    await init();
  }

  bake(
    solids: readonly Solid[],
    settings: SceneResource,
    layers: number,
    links: readonly NavigationLink[],
  ): void {
    this.close();
    const positions = solids.flatMap(trianglesOf);
    if (positions.length === 0) return;
    const cs = settings.valueOr("cell_size", 0.25);
    const ch = settings.valueOr("cell_height", 0.25);
    checkSize(positions, cs, ch, `${settings.origin.file}:${settings.origin.line}`);
    const { navMesh } = generateSoloNavMesh(
      positions,
      Array.from({ length: positions.length / 3 }, (_, i) => i),
      {
        cs,
        ch,
        walkableHeight: Math.ceil(settings.valueOr("agent_height", 1.5) / ch),
        walkableRadius: Math.ceil(settings.valueOr("agent_radius", 0.5) / cs),
        walkableClimb: Math.floor(settings.valueOr("agent_max_climb", 0.25) / ch),
        walkableSlopeAngle: settings.valueOr("agent_max_slope", 45),
        minRegionArea: settings.valueOr("region_min_size", 2),
        mergeRegionArea: settings.valueOr("region_merge_size", 20),
        maxEdgeLen: settings.valueOr("edge_max_length", 0) / cs,
        maxSimplificationError: settings.valueOr("edge_max_error", 1.3),
        detailSampleDist: settings.valueOr("detail_sample_distance", 6),
        detailSampleMaxError: settings.valueOr("detail_sample_max_error", 1),
        offMeshConnections: links
          .filter((link) => link.enabled)
          .map(({ start, end, bidirectional }) => ({
            startPosition: { ...start, y: start.y + ch },
            endPosition: { ...end, y: end.y + ch },
            radius: LINK_RADIUS,
            bidirectional,
          })),
      },
    );
    if (navMesh === undefined) return;
    this.mesh = navMesh;
    this.query = new NavMeshQuery(navMesh, { maxNodes: 2 ** 16 - 1 });
    const region: NavigationRegion = {
      triangles: getNavMeshPositionsAndIndices(navMesh)[0],
      layers,
    };
    this.map = { regions: [region], links };
  }

  findPath(from: ReadonlyVec3, to: ReadonlyVec3): number[] {
    const { query } = this;
    if (query === null) return [];
    const [start, end] = [from, to].map((point) => {
      const near = query.findNearestPoly(point, { halfExtents: NEAR });
      return near.nearestRef !== 0 ? near : query.findNearestPoly(point, { halfExtents: ANYWHERE });
    });
    const { polys } = query.findPath(
      start.nearestRef,
      end.nearestRef,
      start.nearestPoint,
      end.nearestPoint,
      {
        maxPathPolys: MOST_POLYGONS,
      },
    );
    const points: number[] = [];
    if (polys.size > 0) {
      const last = query.closestPointOnPoly(
        polys.get(polys.size - 1),
        end.nearestPoint,
      ).closestPoint;
      const path = query.findStraightPath(start.nearestPoint, last, polys, {
        maxStraightPathPoints: 2 * polys.size + 2,
        straightPathOptions: ALL_CROSSINGS,
      });
      for (let i = 0; i < path.straightPathCount * 3; i++) points.push(path.straightPath.get(i));
      for (const array of [path.straightPath, path.straightPathFlags, path.straightPathRefs])
        array.destroy();
    }
    polys.destroy();
    return points;
  }

  close(): void {
    this.query?.destroy();
    this.mesh?.destroy();
    this.map = this.mesh = this.query = null;
  }
}

function checkSize(
  positions: readonly number[],
  cellSize: number,
  cellHeight: number,
  place: string,
): void {
  if (!(cellSize > 0 && cellHeight > 0))
    throw new SceneError(`${place}: cell_size and cell_height must be above 0.`);
  const span = (axis: number): number => {
    const values = positions.filter((_, i) => i % 3 === axis);
    return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
  };
  if ((span(0) / cellSize) * (span(2) / cellSize) <= MOST_CELLS) return;
  throw new SceneError(
    `${place}: the level is ${Math.round(span(0))} by ${Math.round(span(2))} m, over the ${MOST_CELLS} cells ` +
      "that the sandbox bakes. Raise the NavigationMesh's cell_size, or test a smaller scene.",
  );
}
