import { Engine, push_error, push_warning, type InstanceId, type Node } from "godot";
import type { Entity } from "../../core/base/entity";
import type { ReadonlyVec3, Vec3 } from "../../core/base/math/vec3";
import type { PlainValue } from "../../core/base/plain_value";
import type { DeclaredType } from "../../core/declaration/definition";
import { Explosive } from "../../core/features/combat/props/explosive";
import { Agent } from "../../core/kernel/agent";
import type { Inhabitant } from "../../core/kernel/inhabitant";
import type { Lights } from "../../core/kernel/lights";
import type { NavigationSource } from "../../core/kernel/navigation_source";
import { RouteFault, type RouteStop } from "../../core/kernel/route_stop";
import { Simulation } from "../../core/kernel/simulation";
import type { Solids } from "../../core/kernel/solids";
import type {
  Hops,
  Landing,
  MovingSolid,
  RayHit,
  Severity,
  SignalArgument,
  View,
  WaterBox,
  World,
} from "../../core/kernel/world";
import { readBudget } from "../../core/services/detail/budget";
import { HostValue } from "../../core/base/host_value";
import type { EditStore, Store } from "../../core/tooling/saving/edits";
import { EngineAnimation } from "../animation/engine_animation";
import { CameraDriver } from "../binding/camera_driver";
import { newWorldDriver } from "../binding/dimension_drivers";
import { lightsOf } from "../binding/light_driver";
import { objectDriver } from "../binding/object_driver";
import { pixelsPerMetre } from "../binding/plane_driver";
import { routeDriver } from "../binding/route_driver";
import { sceneDriver } from "../binding/scene_driver";
import { readOwnSetting } from "../binding/settings";
import { readMovingSolids } from "../binding/solid_driver";
import { idOf } from "../binding/variant_driver";
import { dimensionOf, perDimension, THREE_D, type Dimension } from "../dimension";
import { NavigationMaps } from "../navigation/navigation_maps";
import { holderOf } from "../binding/held_values";
import { heldQueries } from "./held_queries";
import { EngineEdits, storeOf } from "../saving/engine_edits";
import { Bodies, bodyOf } from "./bodies";
import { EngineNodes } from "./engine_nodes";
import { Gravity } from "./gravity";
import type { HordeView } from "./horde_view";
import type { NodeEntities } from "./node_entities";
import { ProjectileViews } from "./projectile_views";
import type { Rebaker } from "./rebaker";
import { Scenery } from "./scenery";

/** A loose thing feels the areas that a new RigidBody3D would. */
const FIRST_LAYER = 1;

/** The core's World, on one World3D's or World2D's physics and navigation map. Once empty, it serves the next. */
export class GodotWorld implements World {
  /** The id of its physics space, or null while it is empty. */
  space: number | null = null;
  /** One that shows it. */
  viewport: InstanceId = 0;
  readonly simulation: Simulation;
  dimension: Dimension = THREE_D;
  isFlat = false;
  driver = newWorldDriver(THREE_D);
  private readonly gravity = new Gravity(this);
  private readonly cameras = perDimension((dimension) => new CameraDriver(dimension));
  private readonly lamps = perDimension((dimension) => lightsOf(this, dimension));
  readonly bodies = new Bodies();
  readonly maps: NavigationMaps;
  readonly projectileViews: ProjectileViews;
  readonly scenery: Scenery;
  readonly nodes: EngineNodes;
  readonly animation: EngineAnimation;
  /** @internal */
  readonly queries = heldQueries;
  readonly edits: Store<EditStore> = storeOf((context) => new EngineEdits(this, context));

  /** How many mobs, props, volumes and targets have joined it. */
  private members = 0;
  /** Whether rays can be cast: from the first step with a mob or horde in it, until the last has left. */
  private isLive = false;

  constructor(
    readonly entities: NodeEntities,
    readonly rebaker: Rebaker,
    seed: number,
    sibling?: Simulation,
  ) {
    this.simulation = new Simulation(this, seed, sibling);
    this.simulation.budget =
      sibling?.budget ?? readBudget(readOwnSetting, (problem) => this.simulation.report(problem));
    this.projectileViews = new ProjectileViews(entities);
    this.animation = new EngineAnimation(entities);
    this.scenery = new Scenery(entities);
    this.maps = new NavigationMaps(this);
    this.nodes = new EngineNodes(entities, this);
  }

  get pixelsPerMetre(): number {
    return pixelsPerMetre();
  }

  get hasMovers(): boolean {
    return this.bodies.size > 0 || this.hordeViews.size > 0;
  }

  get map(): NavigationSource | null {
    return this.maps.own;
  }

  get lights(): Lights {
    return this.lamps(this.dimension);
  }

  get water(): readonly WaterBox[] {
    return this.scenery.water;
  }

  get hordeViews(): ReadonlyMap<Entity, HordeView> {
    return this.scenery.hordeViews;
  }

  get isEmpty(): boolean {
    return this.members === 0;
  }

  /** Takes on the world that a node is in. */
  serve(node: Node): this {
    const dimension = dimensionOf(node);
    if (dimension !== this.dimension) this.driver = newWorldDriver(dimension);
    this.dimension = dimension;
    this.isFlat = dimension.is2D;
    this.space = this.driver.spaceOf(node);
    this.viewport = node.get_viewport().get_instance_id();
    this.maps.serve(this.driver.useWorldOf(node));
    return this;
  }

  join(): void {
    this.members++;
  }

  leave(): void {
    if (!this.hasMovers) this.isLive = false;
    if (--this.members > 0) return;
    this.space = null;
    this.driver.forgetWorld();
    this.maps.release();
  }

  step(seconds: number, isTreePaused: boolean): void {
    const { projectileViews, simulation } = this;
    if (this.hasMovers) this.read(seconds);
    simulation.paused = isTreePaused && simulation.agents.every(({ paused }) => paused);
    projectileViews.read();
    simulation.step(seconds);
    projectileViews.update(simulation.projectiles.flying);
    for (const view of this.hordeViews.values()) view.draw();
  }

  mobAbove(entity: Entity): Agent | null {
    return this.entities.mobAbove(entity);
  }

  navigationOf(group: string): NavigationSource | null {
    return this.maps.of(group);
  }

  castRay(from: ReadonlyVec3, to: ReadonlyVec3, mask: number, hit: RayHit): boolean {
    if (!this.isLive) return false;
    const collider = this.driver.castRay(from, to, mask, hit);
    if (collider === false) return false;
    hit.entity = this.entities.ownerOf(collider);
    return true;
  }

  gravityAt(point: ReadonlyVec3, out: Vec3, layers = FIRST_LAYER): Vec3 {
    return this.isLive ? this.gravity.at(point, layers, out) : this.driver.worldGravity(out);
  }

  gravityOn(mob: Agent, out: Vec3): Vec3 {
    const body = bodyOf(mob);
    if (body?.readGravity(out) === true) return out;
    return this.gravityAt(mob.centre(out), out, body?.node.collision_layer);
  }

  readBody(mob: Agent): void {
    bodyOf(mob)?.catchUp();
  }

  glanceAt(mobs: readonly Agent[]): void {
    this.bodies.glanceAt(mobs, this.dimension);
  }

  readViews(): readonly View[] {
    return this.cameras(this.dimension).read(this.space ?? 0);
  }

  readMovingSolids(): readonly MovingSolid[] {
    return readMovingSolids(this.space ?? 0, this.dimension);
  }

  testMove(mob: Agent, seconds: number, out: Landing): boolean {
    return bodyOf(mob)?.testMove(seconds, out) ?? false;
  }

  testCourses(mobs: readonly Agent[]): void {
    this.bodies.testCourses(mobs, this.dimension);
  }

  glideBodies(hops: Hops): void {
    this.bodies.glide(hops, this.dimension);
  }

  solidsFor(horde: Entity): Solids | null {
    return this.hordeViews.get(horde)?.driver ?? null;
  }

  borrowMob(horde: Entity, scene: string, position: ReadonlyVec3): Agent | null {
    const mob = this.entities.entityOf(this.hordeViews.get(horde)?.borrow(scene, position));
    return mob instanceof Agent ? mob : null;
  }

  returnMob(horde: Entity, mob: Agent): void {
    const node = this.entities.nodeOf(mob);
    if (node !== null && mob.present) this.hordeViews.get(horde)?.putBack(node);
  }

  moveBody(mob: Agent, seconds: number): void {
    bodyOf(mob)?.move(seconds);
  }

  placeBody(entity: Entity): void {
    const body = entity instanceof Agent ? bodyOf(entity) : undefined;
    if (body !== undefined) return body.place();
    const node = this.entities.nodeOf(entity);
    // The node of a mob that was reset is another's now.
    if (node?.is_inside_tree() && (entity.present || this.entities.entityOf(node) === entity))
      this.driver.place(node, entity);
  }

  remove(entity: Entity): void {
    const node = this.entities.nodeOf(entity);
    if (node === null || !entity.present) return;
    // A barrel need not be part of the navmesh.
    if (entity.blocksRays && !this.rebaker.noteChange(node) && !(entity instanceof Explosive)) {
      this.report(
        `${entity.place}: it broke, but the navmesh cannot follow. Put it under a NavigationRegion3D.`,
        "warning",
      );
    }
    node.queue_free();
  }

  group(name: string): readonly Entity[] {
    return this.entities.group(name, this.simulation);
  }

  keyOf(entity: Entity): string | null {
    const node = this.entities.nodeOf(entity);
    return node && sceneDriver().keyOf(idOf(node));
  }

  entityAt(key: string): Entity | null {
    return this.entities.entityOf(Engine.get_main_loop().root.get_node_or_null(key));
  }

  deliverHit(victim: Entity, damage: number, attacker: Entity | null): void {
    // The node of one that is gone may have come back from a pool as another.
    const node = victim.present ? this.entities.nodeOf(victim) : null;
    if (node === null || !(node.has_method("hurt") || victim instanceof Agent)) return;
    const args = [damage, this.entities.toEngine(attacker, this.dimension)];
    if (objectDriver().invoke(node, "hurt", args, ["float"]) !== undefined) return;
    this.report(
      `Calling ${victim.name}.hurt(amount, attacker) failed. Give the method those two parameters.`,
      "error",
    );
  }

  readRoute(mob: Agent, route: Entity | string, index: number, out: RouteStop): number {
    const node = this.entities.nodeOf(mob);
    const isPath = typeof route === "string";
    const base = isPath ? node : this.entities.nodeOf(route);
    if (node === null || base === null) return RouteFault.Missing;
    return routeDriver(this.dimension).read(node, base, isPath ? route : ".", index, out);
  }

  readProperty(entity: Entity, property: string): PlainValue | undefined {
    const node = this.entities.nodeOf(entity);
    const value = node && objectDriver().readPath(node, property);
    return this.entities.fromEngine(value, this.dimension) ?? undefined;
  }

  emitSignal(sender: Entity, signal: string, args: readonly SignalArgument[]): void {
    const node = this.entities.nodeOf(sender);
    if (node === null || !node.has_connections(signal)) return;
    const { signals } = sender.constructor as Partial<DeclaredType>;
    const kinds = Object.values(signals?.[signal]?.args ?? {});
    const dimension = dimensionOf(node);
    const values = args.map((arg, index) => {
      if (kinds[index] === "length") return dimension.fromMetres(arg as number);
      return arg instanceof HostValue ? holderOf(arg) : this.entities.toEngine(arg, dimension);
    });
    objectDriver().send(node, signal, values, kinds);
  }

  report(message: string, severity: Severity): void {
    if (severity === "error") push_error(message);
    else push_warning(message);
  }

  private read(seconds: number): void {
    const wasLive = this.isLive;
    this.isLive = true;
    this.driver.refreshSpace();
    this.maps.update(!wasLive);
    this.scenery.read(seconds);
  }
}

/** The one that a mob or prop is in, or was in last. */
export function worldOf({ sim }: Inhabitant): GodotWorld {
  return sim.world as GodotWorld;
}
