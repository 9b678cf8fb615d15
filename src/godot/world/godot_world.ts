import {
  Engine,
  MultiMeshInstance3D,
  NavigationPathQueryParameters3D,
  NavigationPathQueryResult3D,
  NavigationServer3D,
  NodePath,
  PhysicsRayQueryParameters3D,
  ProjectSettings,
  push_error,
  push_warning,
  type Node3D,
  type PhysicsDirectSpaceState3D,
  type Vector3,
  type World3D,
} from "godot";
import { Horde } from "../../core/horde/horde";
import { copy, type ReadonlyVec3 } from "../../core/math/vec3";
import { Explosive } from "../../core/props/explosive";
import type { Prop } from "../../core/props/prop";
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
import { readPoints, toEngine, vectorToEngine } from "../binding/values";
import { HordeView } from "./horde_view";
import type { MobBody } from "./mob_body";
import { NavigationReader } from "./navigation_reader";
import { NodeEntities } from "./node_entities";
import { ProjectileViews } from "./projectile_views";
import { Rebaker } from "./rebaker";
import { readWater } from "./water_reader";

/** How often water and props are looked at again, in seconds, so that they can move. */
const SCENERY_INTERVAL = 0.25;

/** The core's World, on Godot's physics and NavigationServer3D. */
export class GodotWorld implements World {
  gravity = 0;
  water: readonly WaterBox[] = [];
  readonly bodies = new Map<Entity, MobBody>();
  readonly entities: NodeEntities;
  readonly navigationReader: NavigationReader;

  readonly projectileViews: ProjectileViews;

  readonly hordeViews = new Map<Entity, HordeView>();
  private readonly rebaker = new Rebaker();
  private readonly props = new Map<Node3D, Prop>();
  private world: World3D | null = null;
  private space: PhysicsDirectSpaceState3D | null = null;
  private readonly volumes = new Set<Node3D>();
  private sceneryAge = Infinity;
  private readonly ray = new PhysicsRayQueryParameters3D();
  private readonly pathQuery = new NavigationPathQueryParameters3D();
  private readonly pathResult = new NavigationPathQueryResult3D();

  constructor(simulation: () => Simulation) {
    this.entities = new NodeEntities(simulation);
    this.navigationReader = new NavigationReader((message) =>
      simulation().report(message, "warning"),
    );
    this.projectileViews = new ProjectileViews(this.entities);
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

  /** False if other mobs are already living in another World3D. */
  admit(body: MobBody): boolean {
    if (!this.inhabit(body.node.get_world_3d())) return false;
    this.bodies.set(body.agent, body);
    return true;
  }

  propOf(node: Node3D): Prop | undefined {
    return this.props.get(node);
  }

  dismiss(agent: Agent): void {
    this.bodies.delete(agent);
    this.leaveIfEmpty();
  }

  addProp(node: Node3D, prop: Prop): void {
    this.props.set(node, prop);
    this.entities.pair(node, prop);
    prop.sim.props.add(prop);
    if (prop instanceof Horde && node instanceof MultiMeshInstance3D) {
      if (this.inhabit(node.get_world_3d())) this.hordeViews.set(prop, new HordeView(node, prop));
      else prop.report("it is in another World3D than the mobs. Keep them all in one at a time.");
    }
    locate(node, prop);
    this.sceneryAge = Infinity;
  }

  removeProp(node: Node3D): void {
    const prop = this.props.get(node);
    prop?.sim.props.remove(prop);
    if (prop !== undefined) {
      this.hordeViews.get(prop)?.close();
      this.hordeViews.delete(prop);
    }
    this.leaveIfEmpty();
    this.props.delete(node);
    this.entities.unpair(node);
  }

  setWater(volume: Node3D, filled: boolean): void {
    if (filled) this.volumes.add(volume);
    else this.volumes.delete(volume);
    this.sceneryAge = Infinity;
  }

  /** Reads the engine's state for the coming step. */
  read(seconds: number): void {
    this.entities.update(seconds);
    this.rebaker.update();
    if (this.world === null) return;
    this.space = this.world.direct_space_state;
    this.navigationReader.update(this.world.navigation_map);
    for (const view of this.hordeViews.values()) view.read();
    this.sceneryAge += seconds;
    if (this.sceneryAge < SCENERY_INTERVAL) return;
    const isNew = this.sceneryAge === Infinity;
    this.sceneryAge = 0;
    this.water = [...this.volumes].flatMap(readWater);
    // A wall stays where it was put, and there may be thousands of blocks in one.
    for (const [node, prop] of this.props) if (isNew || !prop.blocksRays) locate(node, prop);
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
    if (this.space === null) return false;
    this.ray.from = vectorToEngine(from);
    this.ray.to = vectorToEngine(to);
    this.ray.collision_mask = mask;
    const result = this.space.intersect_ray(this.ray);
    if (result.is_empty()) return false;
    copy(hit.point, result.get("position") as Vector3);
    copy(hit.normal, result.get("normal") as Vector3);
    hit.entity = this.entities.ownerOf(result.get("collider"));
    return true;
  }

  readBody(mob: Agent): void {
    this.bodies.get(mob)?.read();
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
    const body = this.bodies.get(entity);
    if (body !== undefined) return body.place();
    const node = this.entities.nodeOf(entity);
    const { x, y, z } = entity.position;
    if (node !== null) node.global_position = toEngine(x, y + entity.originHeight, z);
  }

  remove(entity: Entity): void {
    const node = this.entities.nodeOf(entity);
    if (node === null || !entity.present) return;
    // A barrel need not be part of the navmesh.
    if (entity.blocksRays && !this.rebaker.noteRemoval(node) && !(entity instanceof Explosive)) {
      this.report(
        `${entity.place}: it broke, but the navmesh cannot follow. Put it under a NavigationRegion3D.`,
        "warning",
      );
    }
    // A wall leaves at the end of the frame, which is before the next step's bake.
    node.queue_free();
  }

  group(name: string): readonly Entity[] {
    return this.entities.group(name);
  }

  keyOf(entity: Entity): string | null {
    const node = this.entities.nodeOf(entity);
    if (node === null || !node.is_inside_tree()) return null;
    return node.get_tree().root.get_path_to(node).get_concatenated_names();
  }

  entityAt(key: string): Entity | null {
    return this.entities.entityOf(Engine.get_main_loop().root.get_node_or_null(key));
  }

  deliverHit(victim: Entity, damage: number, attacker: Entity | null): void {
    const node = this.entities.nodeOf(victim);
    if (node === null || !(node.has_method("hurt") || this.bodies.has(victim))) return;
    this.callGame(
      () => node.call("hurt", damage, this.entities.toEngine(attacker)),
      `${victim.name}.hurt(amount, attacker)`,
    );
  }

  readProperty(entity: Entity, property: string): PlainValue | undefined {
    const value = this.entities.nodeOf(entity)?.get_indexed(new NodePath(property));
    return this.entities.fromEngine(value) ?? undefined;
  }

  callMethod(
    mob: Agent,
    path: string,
    method: string,
    args: readonly PlainValue[],
  ): PlainValue | undefined {
    const { entities } = this;
    const node = entities.nodeOf(mob)?.get_node_or_null(path || ".");
    // The engine cannot list the methods of a JS script.
    if (!node || !(node.has_method(method) || typeof Reflect.get(node, method) === "function"))
      return undefined;
    try {
      return entities.fromEngine(node.call(method, ...args.map((arg) => entities.toEngine(arg))));
    } catch {
      return undefined;
    }
  }

  emitSignal(sender: Entity, signal: string, args: readonly SignalArgument[]): void {
    this.entities
      .nodeOf(sender)
      ?.emit_signal(signal, ...args.map((arg) => this.entities.toEngine(arg)));
  }

  report(message: string, severity: Severity): void {
    if (severity === "error") push_error(message);
    else push_warning(message);
  }

  private inhabit(world: World3D): boolean {
    if (this.world !== null && world !== this.world) return false;
    this.world = world;
    this.pathQuery.map = world.navigation_map;
    this.gravity = Number(ProjectSettings.get_setting("physics/3d/default_gravity", 9.8));
    this.navigationReader.doubt();
    return true;
  }

  private leaveIfEmpty(): void {
    if (this.bodies.size === 0 && this.hordeViews.size === 0) this.world = this.space = null;
  }

  private callGame(call: () => void, what: string): void {
    try {
      call();
    } catch {
      this.report(`Calling ${what} failed. Give the method those two parameters.`, "error");
    }
  }
}

function locate(node: Node3D, prop: Prop): void {
  copy(prop.position, node.global_position).y -= prop.originHeight;
  prop.yaw = node.global_rotation.y;
}
