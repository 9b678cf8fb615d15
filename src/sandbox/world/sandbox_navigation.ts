import { vec3, type ReadonlyVec3 } from "../../core/base/math/vec3";
import type {
  AvoidanceObstacle,
  NavigationMap,
  NavigationRegion,
  NavigationSource,
  RegionMesh,
} from "../../core/kernel/navigation_source";
import { boundsOf } from "../../core/services/navigation/indexed_region";
import { SNAP_REACH } from "../../core/services/navigation/locate";
import { meshPoint, type MeshPoint } from "../../core/services/navigation/mesh_point";
import { RouteSearch } from "../../core/services/navigation/route_search";
import { pointsIn } from "../scene/packed_arrays";
import { SceneResource, type SceneNode } from "../scene/scene_objects";
import { bakedMeshOf, bakedRegionsOf, type BakedRegion } from "./baked_regions";
import { readLink } from "./node_readers";
import { bakeMesh } from "./recast";
import type { SandboxWorld } from "./sandbox_world";

/** The server's defaults. */
const LINK_RADIUS = 1;
const EDGE_MARGIN = 0.25;
/** The server snaps a path's ends to the mesh at any distance. */
const ANYWHERE = 1000;

const start = meshPoint();
const goal = meshPoint();

/** Stands in for the NavigationServer, with one map. */
export class SandboxNavigation implements NavigationSource {
  navigation: NavigationMap | null = null;
  navigationIsChanging = false;
  obstacles: readonly AvoidanceObstacle[] = [];
  private regions: readonly NavigationRegion[] = [];

  constructor(private readonly world: SandboxWorld) {}

  /** Takes the meshes that the scene has baked, and bakes the rest as one. */
  open(): void {
    const baked = bakedRegionsOf(this.world.root).map(regionOf);
    this.regions = [...baked, ...this.bake((node) => bakedMeshOf(node) === null)];
    this.readLinks();
  }

  /** Bakes all regions as one, from the colliders beneath them as they stand now. */
  rebake(): void {
    this.navigationIsChanging = false;
    this.regions = this.bake(() => true);
    this.readLinks();
  }

  readLinks(): void {
    const { regions, world } = this;
    const links = this.nodesOf("NavigationLink3D").map((node) =>
      readLink(node, () => world.entityOf(node)),
    );
    this.navigation = regions.length === 0 ? null : { regions, links, linkRadius: LINK_RADIUS };
  }

  readObstacles(): void {
    const nodes = this.nodesOf("NavigationObstacle3D");
    this.obstacles = nodes
      .filter((node) => node.valueOr("avoidance_enabled", true))
      .map(readObstacle);
  }

  findPath(from: ReadonlyVec3, to: ReadonlyVec3, layers: number, opensDoors: boolean): number[] {
    const { navigation } = this.world.simulation;
    const snap = (point: ReadonlyVec3, out: MeshPoint): boolean => {
      out.triangle = -1;
      return [SNAP_REACH, ANYWHERE].some((reach) =>
        navigation.mesh.closest(point, reach, out, layers),
      );
    };
    if (!snap(from, start) || !snap(to, goal)) return [];
    return new RouteSearch(goal, { navigation, layers, opensDoors, mask: 0 }, null).from(
      start,
      Infinity,
      true,
    );
  }

  private bake(isWanted: (region: SceneNode) => boolean): NavigationRegion[] {
    const regions = this.nodesOf("NavigationRegion3D").filter(
      (node) => node.get("enabled") !== false && node.get("navigation_mesh") && isWanted(node),
    );
    const settings = regions.at(0)?.get("navigation_mesh");
    if (!(settings instanceof SceneResource)) return [];
    const inside = new Set(regions.flatMap((region) => region.descendants()));
    const mask = settings.valueOr("geometry_collision_mask", -1);
    const mesh = bakeMesh(
      this.world.solids.filter((solid) => inside.has(solid.body) && solid.layer & mask),
      settings,
    );
    const layers = regions[0].valueOr("navigation_layers", 1);
    return mesh === null ? [] : [regionOf({ ...mesh, layers, travelCost: 1, enterCost: 0 })];
  }

  private nodesOf(className: string): SceneNode[] {
    return this.world.root.descendants().filter((node) => node.className === className);
  }
}

function regionOf(
  mesh: RegionMesh & Pick<BakedRegion, "layers" | "travelCost" | "enterCost">,
): NavigationRegion {
  const { layers, travelCost, enterCost } = mesh;
  return {
    bounds: boundsOf(mesh.vertices),
    layers,
    travelCost,
    enterCost,
    edgeMargin: EDGE_MARGIN,
    isMoving: false,
    isReadable: true,
    read: () => mesh,
  };
}

function readObstacle(node: SceneNode): AvoidanceObstacle {
  return {
    position: node.toGlobal(vec3()),
    radius: node.valueOr("radius", 0),
    height: node.valueOr("height", 1),
    layers: node.valueOr("avoidance_layers", 1),
    outline: pointsIn(node, "vertices").map((point) => node.toGlobal({ ...point, y: 0 })),
  };
}
