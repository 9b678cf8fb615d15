import {
  Engine,
  NavigationPathQueryParameters3D,
  NavigationPathQueryResult3D,
  NavigationServer3D,
  ProjectSettings,
  push_error,
  push_warning,
  type RID,
  type World3D,
} from "godot";
import type { DeclaredType } from "../../core/declaration/definition";
import type { ReadonlyVec3 } from "../../core/math/vec3";
import { Explosive } from "../../core/props/explosive";
import { Agent } from "../../core/runtime/agent";
import type { PlainValue } from "../../core/runtime/blackboard";
import type { Entity } from "../../core/runtime/entity";
import type { Simulation } from "../../core/runtime/simulation";
import type {
  NavigationMap,
  RayHit,
  Severity,
  SignalArgument,
  WaterBox,
  World,
} from "../../core/runtime/world";
import { objectDriver } from "../binding/object_driver";
import { readPoints, toEngine, vectorToEngine } from "../binding/values";
import { worldDriver } from "../binding/world_driver";
import { keyOf } from "../saving/placements";
import { Absentees } from "./absentees";
import { Authority } from "./authority";
import { Bodies } from "./bodies";
import type { HordeView } from "./horde_view";
import { NavigationReader } from "./navigation_reader";
import { NodeEntities } from "./node_entities";
import { ProjectileViews } from "./projectile_views";
import { Rebaker } from "./rebaker";
import { Residents } from "./residents";
import { Scenery } from "./scenery";

/** The core's World, on Godot's physics and NavigationServer3D. */
export class GodotWorld implements World {
  gravity = 0;
  readonly bodies = new Bodies();
  readonly entities: NodeEntities;
  readonly navigationReader: NavigationReader;
  readonly projectileViews: ProjectileViews;
  readonly residents = new Residents((world) => this.inhabit(world));
  readonly absentees = new Absentees();
  readonly scenery: Scenery;
  readonly rebaker = new Rebaker();

  /** Null while no mob or horde is in a world, and until the first step after one has come. */
  private mapId: RID | null = null;
  private readonly pathQuery = new NavigationPathQueryParameters3D();
  private readonly pathResult = new NavigationPathQueryResult3D();

  constructor(simulation: () => Simulation) {
    this.entities = new NodeEntities(simulation);
    this.navigationReader = new NavigationReader((message) =>
      simulation().report(message, "warning"),
    );
    this.projectileViews = new ProjectileViews(this.entities);
    this.scenery = new Scenery(this.entities, this.residents);
    this.pathQuery.metadata_flags = 0;
    // The default cap makes a long route look the same as no route.
    this.pathQuery.path_search_max_polygons = 0;
  }

  get navigation(): NavigationMap | null {
    return this.navigationReader.map;
  }

  get navigationIsChanging(): boolean {
    return this.navigationReader.lagging || this.rebaker.busy;
  }

  get water(): readonly WaterBox[] {
    return this.scenery.water;
  }

  get hordeViews(): ReadonlyMap<Entity, HordeView> {
    return this.scenery.hordeViews;
  }

  /** Reads the engine's state for the coming step. */
  read(seconds: number): void {
    Authority.expire();
    this.absentees.sweep();
    this.residents.admitWaiting();
    this.entities.update(seconds);
    this.rebaker.update();
    const { world } = this.residents;
    if (world === null) return;
    worldDriver().useSpaceOf(world);
    this.navigationReader.update((this.mapId ??= world.navigation_map));
    this.scenery.read(seconds);
  }

  findPath(from: ReadonlyVec3, to: ReadonlyVec3, layers: number): ArrayLike<number> {
    const query = this.pathQuery;
    query.start_position = vectorToEngine(from);
    query.target_position = vectorToEngine(to);
    query.navigation_layers = layers;
    NavigationServer3D.query_path(query, this.pathResult);
    return readPoints(this.pathResult.path);
  }

  castRay(from: ReadonlyVec3, to: ReadonlyVec3, mask: number, hit: RayHit): boolean {
    if (this.mapId === null) return false;
    const collider = worldDriver().castRay(from, to, mask, hit);
    if (collider === false) return false;
    hit.entity = this.entities.ownerOf(collider);
    return true;
  }

  readBody(mob: Agent): void {
    this.bodies.get(mob)?.catchUp();
  }

  glideBody(mob: Agent): void {
    this.bodies.get(mob)?.glide();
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
    this.bodies.get(mob)?.move(seconds);
  }

  placeBody(entity: Entity): void {
    const body = entity instanceof Agent ? this.bodies.get(entity) : undefined;
    if (body !== undefined) return body.place();
    const node = this.entities.nodeOf(entity);
    const { x, y, z } = entity.position;
    // The node of a mob that was reset is another's now.
    if (node?.is_inside_tree() && (entity.present || this.entities.entityOf(node) === entity))
      node.global_position = toEngine(x, y + entity.originHeight, z);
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
    return this.entities.group(name);
  }

  keyOf(entity: Entity): string | null {
    const node = this.entities.nodeOf(entity);
    return node?.is_inside_tree() ? keyOf(node) : null;
  }

  entityAt(key: string): Entity | null {
    return this.entities.entityOf(Engine.get_main_loop().root.get_node_or_null(key));
  }

  deliverHit(victim: Entity, damage: number, attacker: Entity | null): void {
    // The node of one that is gone may have come back from a pool as another.
    const node = victim.present ? this.entities.nodeOf(victim) : null;
    if (node === null || !(node.has_method("hurt") || victim instanceof Agent)) return;
    const args = [damage, this.entities.toEngine(attacker)];
    if (objectDriver().invoke(node, "hurt", args, ["float"]) !== undefined) return;
    this.report(
      `Calling ${victim.name}.hurt(amount, attacker) failed. Give the method those two parameters.`,
      "error",
    );
  }

  readProperty(entity: Entity, property: string): PlainValue | undefined {
    const node = this.entities.nodeOf(entity);
    return this.entities.fromEngine(node && objectDriver().readPath(node, property)) ?? undefined;
  }

  callMethod(
    mob: Agent,
    path: string,
    method: string,
    args: readonly PlainValue[],
  ): PlainValue | undefined {
    const { entities } = this;
    const node = entities.nodeOf(mob)?.get_node_or_null(path || ".");
    if (!node) return undefined;
    const answer = objectDriver().invoke(
      node,
      method,
      args.map((arg) => entities.toEngine(arg)),
    );
    return answer === undefined ? undefined : entities.fromEngine(answer);
  }

  emitSignal(sender: Entity, signal: string, args: readonly SignalArgument[]): void {
    const node = this.entities.nodeOf(sender);
    if (node === null || !node.has_connections(signal)) return;
    const { signals } = sender.constructor as Partial<DeclaredType>;
    const values = args.map((arg) => this.entities.toEngine(arg));
    objectDriver().send(node, signal, values, Object.values(signals?.[signal]?.args ?? {}));
  }

  report(message: string, severity: Severity): void {
    if (severity === "error") push_error(message);
    else push_warning(message);
  }

  private inhabit(world: World3D | null): void {
    this.mapId = null;
    if (world === null) return;
    this.pathQuery.map = world.navigation_map;
    this.gravity = Number(ProjectSettings.get_setting("physics/3d/default_gravity", 9.8));
    this.navigationReader.doubt();
  }
}
