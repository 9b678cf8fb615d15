import { FULL_TURN, pointAhead } from "../../base/math/angles";
import { distance, flatDistance, set, vec3, type ReadonlyVec3 } from "../../base/math/vec3";
import { hash, type Random } from "../../base/random";
import type { Inhabitant } from "../../kernel/inhabitant";
import type { Simulation } from "../../kernel/simulation";
import type { System } from "../../kernel/system";
import type { NavigationLink, NavigationMap } from "../../kernel/world";
import { findIslands, findNeighbours } from "./islands";
import { MeshGraph } from "./mesh_graph";
import { meshPoint, TriangleGrid, type MeshPoint } from "./triangle_grid";

/** How long a level may take to get its navmesh before the lack is reported. */
export const NAVMESH_GRACE = 3;
/** Godot's default for how far a link's end may be from the mesh, and a little more. */
const LINK_REACH = 1.1;
const LINE_SAMPLE_SPACING = 0.35;
const SPOT_ATTEMPTS = 14;

interface AnchoredLink extends NavigationLink {
  readonly start: MeshPoint;
  readonly end: MeshPoint;
}

let mapsSeen = 0;
const probe = vec3();
const found = meshPoint();

/** An index of the navmesh, for what the server cannot answer: islands, clamping and lines. */
export class Navigation implements System {
  /** Changes with the map. No two maps share one, even in different worlds. */
  version = 0;
  /** How long there has been no navmesh at all. */
  secondsMissing = 0;
  mesh = new TriangleGrid([]);
  private islands: Int32Array = new Int32Array(0);
  private across: Int32Array = new Int32Array(0);
  private builtGraph: MeshGraph | null = null;
  private links: readonly AnchoredLink[] = [];
  private map: NavigationMap | null = null;

  /** During a load: whether the mesh has the triangles that it had when the save was made. */
  isAsSaved = false;
  private knownFingerprint: number | null = null;

  constructor(private readonly sim: Simulation) {}

  /** Whether the map is the one that the level as it stands would give. */
  get isSettled(): boolean {
    const { world } = this.sim;
    return !world.navigationIsChanging && world.navigation === this.map;
  }

  /** The same for any mesh with the same triangles. */
  get fingerprint(): number {
    if (this.knownFingerprint !== null) return this.knownFingerprint;
    const { corners, count } = this.mesh;
    let bits = count;
    for (let i = 0; i < corners.length; i++) bits = hash(bits, Math.round(corners[i] * 100));
    return (this.knownFingerprint = bits);
  }

  get ready(): boolean {
    return this.map !== null;
  }

  /** Made when it is first needed, which in a small scene is never. */
  get graph(): MeshGraph {
    return (this.builtGraph ??= new MeshGraph(this.mesh, this.across));
  }

  reportIfMissing({ place, sim }: Inhabitant): void {
    if (this.secondsMissing <= NAVMESH_GRACE || sim.world.navigationIsChanging) return;
    const problem =
      "there is no navmesh to walk on, so mobs wait. Add a NavigationRegion3D with a " +
      "NavigationMesh over the level, and press Bake NavigationMesh.";
    sim.report(`${place}: ${problem}`, "error", problem);
  }

  prepare(seconds: number): void {
    this.update(this.sim.world.navigation, this.sim.isIdle ? 0 : seconds);
  }

  /** Takes in the navmesh, which a new level has not yet done, and compares it with a save's. */
  compareWithSave(fingerprint: unknown): void {
    this.update(this.sim.world.navigation, 0);
    this.isAsSaved = fingerprint === this.fingerprint;
  }

  hasTriangle({ triangle }: MeshPoint): boolean {
    return triangle >= 0 && triangle < this.mesh.count;
  }

  update(map: NavigationMap | null, seconds: number): void {
    this.secondsMissing = map === null ? this.secondsMissing + seconds : 0;
    if (map === this.map) return;
    if (map?.regions !== this.map?.regions) {
      this.mesh = new TriangleGrid(map?.regions ?? []);
      this.across = findNeighbours(this.mesh);
      this.islands = findIslands(this.across);
      this.builtGraph = this.knownFingerprint = null;
    }
    this.links = (map?.links ?? []).flatMap((link) => {
      const [start, end] = [meshPoint(), meshPoint()];
      const anchored =
        this.mesh.closest(link.start, LINK_REACH, start) &&
        this.mesh.closest(link.end, LINK_REACH, end);
      return anchored ? { ...link, start, end } : [];
    });
    this.map = map;
    this.version = ++mapsSeen;
  }

  /** Whether any route leads between two places, through links that are shut too if asked. */
  connects(from: MeshPoint, to: MeshPoint, layers: number, throughShutLinks = false): boolean {
    const goal = this.islands[to.triangle];
    if (this.islands[from.triangle] === goal) return true;
    return this.links.length > 0 && this.islandsFrom(from, layers, throughShutLinks).has(goal);
  }

  /** The place nearest to `point`, within `reach`, that a route from `from` leads to. */
  closestReachable(
    from: MeshPoint,
    point: ReadonlyVec3,
    reach: number,
    layers: number,
    out: MeshPoint,
  ): boolean {
    const reached = this.islandsFrom(from, layers, false);
    return this.mesh.closestAmong(
      point,
      reach,
      (triangle) => reached.has(this.islands[triangle]),
      out,
    );
  }

  private islandsFrom(from: MeshPoint, layers: number, throughShutLinks: boolean): Set<number> {
    const reached = new Set([this.islands[from.triangle]]);
    for (const island of reached) {
      for (const link of this.links) {
        if (!(link.layers & layers) || !(link.enabled || throughShutLinks)) continue;
        const start = this.islands[link.start.triangle];
        const end = this.islands[link.end.triangle];
        if (start === island) reached.add(end);
        if (end === island && link.bidirectional) reached.add(start);
      }
    }
    return reached;
  }

  /** Whether the leg of a path from `from` to `to` is the crossing of a link. */
  isLink(from: ReadonlyVec3, to: ReadonlyVec3): boolean {
    for (let i = 0; i < this.links.length; i++) {
      const { start, end, enabled } = this.links[i];
      if (!enabled) continue;
      if ((isAt(from, start) && isAt(to, end)) || (isAt(from, end) && isAt(to, start))) return true;
    }
    return false;
  }

  /** Whether a straight walk stays on the mesh and ends on the floor that `to` is on. */
  isWalkable(from: ReadonlyVec3, to: ReadonlyVec3, layers: number): boolean {
    const samples = Math.ceil(flatDistance(from, to) / LINE_SAMPLE_SPACING);
    let height = from.y;
    found.triangle = -1;
    for (let i = 1; i <= samples; i++) {
      const t = i / samples;
      set(probe, from.x + (to.x - from.x) * t, height, from.z + (to.z - from.z) * t);
      if (!this.mesh.closest(probe, 0.12, found, layers)) return false;
      height = found.y;
    }
    return Math.abs(height - to.y) < 1;
  }

  /** Draws a place within `radius` that can be reached from `from` and that `accepts` likes. */
  randomPoint(
    from: MeshPoint,
    radius: number,
    layers: number,
    random: Random,
    accepts: (point: ReadonlyVec3) => boolean,
    out: MeshPoint,
  ): boolean {
    for (let attempt = 0; attempt < SPOT_ATTEMPTS; attempt++) {
      // Later attempts stay nearer, so that a mob in a small room finds something.
      const limit = radius * Math.min(1, 0.8 ** (attempt - 4));
      pointAhead(probe, from, random.range(0, FULL_TURN), limit * Math.sqrt(random.next()));
      out.triangle = -1;
      const usable =
        this.mesh.closest(probe, 0.5, out, layers, 0.1) &&
        distance(from, out) <= radius &&
        this.connects(from, out, layers) &&
        accepts(out);
      if (usable) return true;
    }
    return false;
  }
}

function isAt(point: ReadonlyVec3, anchor: ReadonlyVec3): boolean {
  return flatDistance(point, anchor) < 0.3 && Math.abs(point.y - anchor.y) < 0.8;
}
