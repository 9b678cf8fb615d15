import { wordedFor2D } from "../../base/plane";
import type { ReadonlyVec3 } from "../../base/math/vec3";
import { hash } from "../../base/random";
import type { Inhabitant } from "../../kernel/inhabitant";
import type {
  AgentShape,
  AvoidanceObstacle,
  Bounds,
  NavigationLink,
  NavigationMap,
  NavigationRegion,
  NavigationSource,
} from "../../kernel/navigation_source";
import type { Simulation } from "../../kernel/simulation";
import type { System } from "../../kernel/system";
import { isSameShape } from "./agent_shape";
import { ChangeLog } from "./change_log";
import { boundsOf } from "./indexed_region";
import { Links, type Walker } from "./links";
import { MeshGraph } from "./mesh_graph";
import { MeshIndex } from "./mesh_index";
import type { MeshPoint } from "./mesh_point";
import { overlaps } from "./region_grid";
import { Seams } from "./seams";

/** How long a level may take to get its navmesh before the lack is reported. */
export const NAVMESH_GRACE = 3;

/** With more changes than this at once, every path is asked for again. */
const MOST_LOGGED = 32;

/** The navmesh for a shape that no mob has had for this many steps is let go. */
const STEPS_KEPT = 3600;

const NO_OBSTACLES: readonly AvoidanceObstacle[] = [];

let mapsSeen = 0;

/** What is known of one navigation map. Its cost follows what has changed, and where mobs are. */
export class Navigation implements System {
  /** Changes with the map. No two maps share one, even in different worlds. */
  version = 0;
  /** The latest version that was more than a region's motion. */
  shapeVersion = 0;
  /** How long there has been no navmesh at all. */
  secondsMissing = 0;
  readonly mesh = new MeshIndex();
  readonly seams = new Seams(this.mesh);
  readonly changes = new ChangeLog();
  graph = new MeshGraph(this.mesh, this.seams);
  links = new Links(null, this.mesh);
  hasUnreadable = false;
  /** Whether it is flat, and no part of it is dearer to walk than another. */
  isPlain = false;
  /** The widest gap that a seam may have. */
  widestSeam = 0;
  /** During a load: whether the mesh has the triangles that it had when the save was made. */
  isAsSaved = false;
  /** In 2D, what it is baked for. It takes the first that asks, and has `fits` for the others. */
  shape: AgentShape | null = null;

  private map: NavigationMap | null = null;
  private regions = new Set<NavigationRegion>();
  private knownFingerprint: number | null = null;
  /** Whether the server had yet to take in all of the last change. */
  private wasChanging = false;
  private hasReported = false;
  private readonly others = new Map<string, Navigation>();
  private readonly fits: Navigation[] = [];
  private stepsUnused = 0;

  /** With a `group`, it is the map of that group's first node. */
  constructor(
    readonly sim: Simulation,
    readonly group = "",
  ) {}

  get source(): NavigationSource | null {
    const { base, shape } = this;
    return shape === null ? base : (base?.fitted?.(shape) ?? base);
  }

  private get base(): NavigationSource | null {
    return this.group === "" ? this.sim.world.map : this.sim.world.navigationOf(this.group);
  }

  get obstacles(): readonly AvoidanceObstacle[] {
    return this.base?.obstacles ?? NO_OBSTACLES;
  }

  get ready(): boolean {
    return this.map !== null;
  }

  get isChanging(): boolean {
    return this.source?.navigationIsChanging === true;
  }

  /** Whether the map is the one that the level as it stands would give. */
  get isSettled(): boolean {
    return !this.isChanging && (this.source?.navigation ?? null) === this.map;
  }

  get hasOneRegion(): boolean {
    return this.regions.size === 1;
  }

  /** The same for any mesh whose triangles have the same numbers. */
  get fingerprint(): number {
    const { mesh } = this;
    const mix = (bits: number, value: number): number => hash(bits, Math.round(value * 100));
    if (this.hasOneRegion) {
      const { first = 0, count = 0 } = mesh.index([...this.regions][0]) ?? {};
      return (this.knownFingerprint ??= mesh.corners
        .subarray(9 * first, 9 * (first + count))
        .reduce(mix, first + count));
    }
    const corners = (regions: Iterable<NavigationRegion>): number[] =>
      [...regions].flatMap(({ bounds: { min, max } }) => [
        min.x,
        min.y,
        min.z,
        max.x,
        max.y,
        max.z,
      ]);
    this.knownFingerprint ??= corners(this.regions).reduce(mix, this.regions.size);
    return mesh.all
      .flatMap(({ first, count, region }) => [first, count, ...corners([region])])
      .reduce(mix, this.knownFingerprint);
  }

  /** The map of a group's first node, or this one for "". */
  of(group: string): Navigation {
    if (group === "") return this;
    let other = this.others.get(group);
    if (other === undefined) this.others.set(group, (other = new Navigation(this.sim, group)));
    if (other.version === 0) other.prepare(0);
    return other;
  }

  /** The same map, with the clearance that a body needs. That is this one, unless the host bakes for each shape. */
  fitted(shape: AgentShape): Navigation {
    let fit: Navigation | null = isSameShape(this.shape, shape) ? this : null;
    for (let i = 0; i < this.fits.length && fit === null; i++)
      if (isSameShape(this.fits[i].shape, shape)) fit = this.fits[i];
    if (fit === null) {
      if (this.base?.fitted === undefined) return this;
      const isFree = this.shape === null || this.stepsUnused >= STEPS_KEPT - 1;
      if (isFree) this.secondsMissing = 0;
      else this.fits.push(new Navigation(this.sim, this.group));
      fit = isFree ? this : this.fits[this.fits.length - 1];
      fit.shape = { ...shape };
      fit.update(fit.source?.navigation ?? null, 0);
    }
    fit.stepsUnused = 0;
    return fit;
  }

  /** The latest `shapeVersion` of those for any body. */
  get latestShapeVersion(): number {
    let latest = this.shapeVersion;
    for (let i = 0; i < this.fits.length; i++) latest = Math.max(latest, this.fits[i].shapeVersion);
    return latest;
  }

  /** What to note, so that a later `latestShapeVersion` tells of a change. */
  get latestVersion(): number {
    return Math.max(this.version, this.latestShapeVersion);
  }

  findPath(
    from: ReadonlyVec3,
    to: ReadonlyVec3,
    { layers, opensDoors }: Walker,
  ): ArrayLike<number> {
    return this.source?.findPath(from, to, layers, opensDoors) ?? [];
  }

  reportIfMissing({ place, sim }: Inhabitant): void {
    if (this.secondsMissing <= NAVMESH_GRACE || this.isChanging || this.hasReported) return;
    this.hasReported = true;
    const problem =
      this.source === null
        ? `no node in the group "${this.group}" has a navigation map. Put a NavigationRegion3D in it, or clear navigation_map_group.`
        : `there is no navmesh to walk on, so mobs wait. ${
            this.strayAdvice ??
            (sim.world.isFlat
              ? "The level's NavigationRegion2Ds and tile navigation leave no room on their navigation_layers. Change those layers, or remove that navigation, and Mobmind bakes its own."
              : "Add a NavigationRegion3D with a NavigationMesh over the level, and press Bake NavigationMesh.")
          }`;
    sim.report(`${place}: ${sim.world.isFlat ? wordedFor2D(problem) : problem}`, "error", problem);
  }

  /** What to do about a region that is on another map, if there is one. */
  get strayAdvice(): string | null {
    const stray = this.source?.strayRegion?.() ?? null;
    return (
      stray &&
      `${stray} is on another navigation map: put it in a group, and name that as the move control's navigation_map_group.`
    );
  }

  prepare(seconds: number): void {
    if (this.shape !== null && !this.sim.paused && ++this.stepsUnused > STEPS_KEPT)
      this.shape = null;
    for (let i = this.fits.length - 1; i >= 0; i--) {
      this.fits[i].prepare(seconds);
      if (this.fits[i].shape === null) this.fits.splice(i, 1);
    }
    this.update(this.source?.navigation ?? null, this.sim.isIdle ? 0 : seconds);
    if (this.others.size > 0) for (const other of this.others.values()) other.prepare(seconds);
  }

  restart(): void {
    this.secondsMissing = 0;
    this.hasReported = false;
    this.others.clear();
    this.fits.length = 0;
    // A horde may still be using it.
    this.stepsUnused = STEPS_KEPT - 1;
  }

  /** Takes in the navmesh, which a new level has not yet done, and compares it with a save's. */
  compareWithSave(fingerprint: unknown): void {
    this.prepare(0);
    this.isAsSaved = fingerprint === this.fingerprint;
  }

  hasTriangle({ triangle }: MeshPoint): boolean {
    return triangle >= 0 && triangle < this.mesh.count && this.mesh.layers[triangle] !== 0;
  }

  private update(map: NavigationMap | null, seconds: number): void {
    this.secondsMissing = map === null ? this.secondsMissing + seconds : 0;
    if (map === this.map) return;
    const { map: before, changes } = this;
    const version = (this.version = ++mapsSeen);
    const regions = map?.regions === before?.regions ? [] : this.takeRegions(map?.regions ?? []);
    const links =
      map?.links === before?.links ? [] : difference(new Set(map?.links), new Set(before?.links));
    this.map = map;
    this.hasReported = false;
    if (regions.length + links.length > 0) this.links = new Links(map, this.mesh);

    // A region that has begun to move has gone in one form and come in another.
    const isRelinked =
      2 * links.filter((link) => link.hasMoved && map?.links.includes(link)).length < links.length;
    const isMotion =
      !isRelinked && 2 * regions.filter(({ isMoving }) => isMoving).length >= regions.length;
    const isAnywhere =
      this.wasChanging ||
      before === null ||
      isRelinked ||
      regions.length + links.length > MOST_LOGGED;
    if (isAnywhere) changes.reset(version);
    else
      for (const bounds of [...regions.map(({ bounds }) => bounds), ...links.map(boundsOfLink)])
        changes.add(version, bounds, isMotion);
    if (isAnywhere || !isMotion) this.shapeVersion = version;
    this.wasChanging = this.source?.navigationIsChanging === true && !isMotion;
  }

  /** Returns those that have come or gone. */
  private takeRegions(regions: readonly NavigationRegion[]): NavigationRegion[] {
    const { mesh, seams, regions: before } = this;
    const now = new Set(regions);
    const changed = difference(now, before);
    const read = mesh.all;
    let isStale = false;
    for (const region of changed) {
      const removed = before.has(region) ? mesh.remove(region) : null;
      if (!before.has(region)) mesh.regions.add(region);
      if (removed !== null) seams.forget(removed);
      if (region.isMoving) continue;
      const { min, max } = region.bounds;
      const neighbours = read.filter((other) =>
        overlaps(other.region.bounds, min, max, region.edgeMargin + 0.2),
      );
      for (const neighbour of neighbours) seams.forget(neighbour);
      isStale ||= neighbours.length > 0;
    }
    if (isStale) this.graph = new MeshGraph(mesh, seams);
    this.regions = now;
    this.hasUnreadable = regions.some(({ isReadable }) => !isReadable);
    this.isPlain =
      this.sim.world.isFlat &&
      regions.every(({ travelCost, enterCost }) => travelCost === 1 && enterCost === 0);
    this.widestSeam =
      regions.length < 2
        ? 0
        : regions.reduce((most, { edgeMargin }) => Math.max(most, edgeMargin), 0);
    this.knownFingerprint = null;
    return changed;
  }
}

function boundsOfLink({ start, end }: NavigationLink): Bounds {
  return boundsOf([start.x, start.y, start.z, end.x, end.y, end.z]);
}

/** Those that only one of two sets has, the second's first. */
function difference<Item>(one: ReadonlySet<Item>, other: ReadonlySet<Item>): Item[] {
  return [
    ...[...other].filter((item) => !one.has(item)),
    ...[...one].filter((item) => !other.has(item)),
  ];
}
