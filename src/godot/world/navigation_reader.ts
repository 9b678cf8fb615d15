import {
  NavigationRegion3D,
  NavigationServer3D as Server,
  type GArray,
  type PackedInt32Array,
  type PackedVector3Array,
  type RID,
} from "godot";
import { distance, vec3 } from "../../core/base/math/vec3";
import type { NavigationLink, NavigationMap, NavigationRegion } from "../../core/kernel/world";
import { NavmeshDriver } from "../binding/navmesh_driver";
import {
  listOf,
  nodeWithId,
  readPoints,
  vectorFromEngine,
  vectorToEngine,
} from "../binding/values";

/** How many steps the server may lag a region before the mesh is handed to it again. */
const FIRST_NUDGE = 32;

interface ReadRegion extends NavigationRegion {
  readonly signature: string;
}

/** Mirrors the navigation map, and publishes a change only once the server answers for it. */
export class NavigationReader {
  map: NavigationMap | null = null;
  /** Whether the server has yet to catch up with the scene. */
  lagging = false;

  private readonly driver = new NavmeshDriver();
  private known = new Map<string, ReadRegion>();
  private iteration = -1;
  private published = -1;
  private stepsLagging = 0;

  constructor(private readonly warn: (message: string) => void) {}

  /** Has the next `update` look at the scene, even if the server shows no change. */
  invalidate(): void {
    this.iteration = -1;
  }

  update(mapId: RID): void {
    const iteration = Server.map_get_iteration_id(mapId);
    if (iteration === this.iteration && !this.lagging && this.map !== null) return;
    this.lagging = false;
    const before = this.known;
    this.known = new Map();
    const regions = listOf(Server.map_get_regions(mapId)).flatMap(
      (id) => this.readRegion(mapId, id, iteration, before) ?? [],
    );
    this.stepsLagging = this.lagging ? this.stepsLagging + 1 : 0;
    if (this.lagging) {
      // The old map serves during a rebake, but not once its level is gone.
      if (![...before.keys()].some((key) => this.known.has(key))) this.map = null;
      return;
    }
    this.iteration = iteration;
    this.publish(regions, listOf(Server.map_get_links(mapId)).map(readLink), iteration);
  }

  private publish(regions: NavigationRegion[], links: NavigationLink[], iteration: number): void {
    const old = this.map?.regions ?? [];
    const same = old.length === regions.length && regions.every((region, i) => region === old[i]);
    if (same && iteration === this.published) return;
    this.published = iteration;
    this.map = regions.length === 0 ? null : { regions: same ? old : regions, links };
  }

  private readRegion(
    mapId: RID,
    id: RID,
    iteration: number,
    before: ReadonlyMap<string, ReadRegion>,
  ): ReadRegion | null {
    if (!Server.region_get_enabled(id)) return null;
    const ownerId = Server.region_get_owner_id(id);
    const owner = nodeWithId(ownerId);
    if (!(owner instanceof NavigationRegion3D)) {
      if (owner !== null || Number(ownerId) === 0) {
        this.warn(
          "A navigation region has no NavigationRegion3D, so mobs cannot see its triangles. Put " +
            "the GridMap or geometry under a NavigationRegion3D and bake that.",
        );
      }
      return null;
    }
    const vertices = this.driver.verticesOf(owner);
    if (vertices === null || !owner.is_inside_tree()) return null;
    const key = String(id.get_id());
    const layers = Server.region_get_navigation_layers(id);
    const signature = `${Server.region_get_iteration_id(id)} ${layers} ${vertices.size()}`;
    let region = before.get(key);
    if (owner.is_baking()) this.lagging = true;
    else if (region?.signature !== signature) {
      region = {
        signature,
        layers,
        triangles: readTriangles(owner, vertices, this.driver.polygonsOf(owner)),
      };
    }
    if (region === undefined || region.triangles.length === 0) return null;
    this.known.set(key, region);
    if (
      this.map?.regions.includes(region) !== true &&
      !(iteration > 0 && serverHas(mapId, region))
    ) {
      this.lagging = true;
      // The server drops a change that was made while it was building the one before.
      const overdue = this.stepsLagging / FIRST_NUDGE;
      if (overdue >= 1 && Number.isInteger(Math.log2(overdue))) this.driver.resubmit(owner);
    }
    return region;
  }
}

/** An iteration id above 0 can still mean an empty map, so ask for points that should be on it. */
function serverHas(mapId: RID, { triangles }: NavigationRegion): boolean {
  const count = triangles.length / 9;
  return [0, Math.floor(count / 2), count - 1].every((triangle) => {
    const mean = (axis: number): number => {
      const at = triangle * 9 + axis;
      return (triangles[at] + triangles[at + 3] + triangles[at + 6]) / 3;
    };
    const centre = vec3(mean(0), mean(1), mean(2));
    return distance(Server.map_get_closest_point(mapId, vectorToEngine(centre)), centre) < 0.1;
  });
}

function readTriangles(
  owner: NavigationRegion3D,
  points: PackedVector3Array,
  polygons: GArray<PackedInt32Array>,
): number[] {
  const local = readPoints(points);
  const { basis, origin } = owner.global_transform;
  const [x, y, z, at] = [basis.x, basis.y, basis.z, origin].map(vectorFromEngine);
  const triangles: number[] = [];
  const addCorner = (vertex: number): void => {
    const a = local[vertex * 3];
    const b = local[vertex * 3 + 1];
    const c = local[vertex * 3 + 2];
    triangles.push(
      at.x + x.x * a + y.x * b + z.x * c,
      at.y + x.y * a + y.y * b + z.y * c,
      at.z + x.z * a + y.z * b + z.z * c,
    );
  };
  for (let polygon = 0, count = polygons.size(); polygon < count; polygon++) {
    const vertices = listOf(polygons.get(polygon));
    for (let i = 2; i < vertices.length; i++) {
      addCorner(vertices[0]);
      addCorner(vertices[i - 1]);
      addCorner(vertices[i]);
    }
  }
  return triangles;
}

function readLink(id: RID): NavigationLink {
  return {
    start: vectorFromEngine(Server.link_get_start_position(id)),
    end: vectorFromEngine(Server.link_get_end_position(id)),
    bidirectional: Server.link_is_bidirectional(id),
    enabled: Server.link_get_enabled(id),
    layers: Server.link_get_navigation_layers(id),
  };
}
