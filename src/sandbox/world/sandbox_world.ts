import { plainOf } from "../../core/base/host_value";
import { Entity } from "../../core/base/entity";
import { copy, subtract, vec3, type ReadonlyVec3, type Vec3 } from "../../core/base/math/vec3";
import { FLAT_GRAVITY, type Vec2 } from "../../core/base/plane";
import type { PlainValue } from "../../core/base/plain_value";
import { isKindOf } from "../../core/declaration/definition";
import { Destructible } from "../../core/features/combat/props/destructible";
import { Agent } from "../../core/kernel/agent";
import { Inhabitant } from "../../core/kernel/inhabitant";
import type { NavigationSource } from "../../core/kernel/navigation_source";
import { RouteFault, type RouteStop } from "../../core/kernel/route_stop";
import { Simulation } from "../../core/kernel/simulation";
import type { Solids } from "../../core/kernel/solids";
import type {
  Hops,
  Landing,
  MovingSolid,
  RayHit,
  SignalArgument,
  View,
  WaterBox,
  World,
} from "../../core/kernel/world";
import { Prop } from "../../core/services/prop";
import type { EditStore, Store } from "../../core/tooling/saving/edits";
import { assembleMob } from "../../core/tooling/scene/assemble_mob";
import { configureProp } from "../../core/tooling/scene/assemble_prop";
import { isRoute } from "../../core/tooling/scene/is_route";
import { measureBody } from "../../core/tooling/scene/measure_body";
import { isStatic, solidsOf, type Solid } from "../colliders/solids";
import { FlatNavigation } from "../flat/flat_navigation";
import { FlatPhysics } from "../flat/flat_physics";
import { SceneError } from "../format/parse";
import type { SceneNode } from "../scene/scene_node";
import type { SceneReader } from "../scene/scene_reader";
import { ENGINE_ONLY } from "../scene/scripts";
import { Units } from "../units";
import { bakedRegionsOf } from "./baked_regions";
import { CarriedProps } from "./carried_props";
import { carried, startOf } from "./carrying";
import { HordeSolids } from "./horde_solids";
import { navmeshFloorsOf } from "./navmesh_floor";
import { readProperty, readWater } from "./node_readers";
import { Physics } from "./physics";
import { RouteReader } from "./route_reader";
import { SandboxAnimation } from "./sandbox_animation";
import { SandboxEdits } from "./sandbox_edits";
import { SandboxLights } from "./sandbox_lights";
import { SandboxNavigation, type SandboxMap } from "./sandbox_navigation";
import { SandboxNodes } from "./sandbox_nodes";
import { sandboxStore } from "./sandbox_saves";

const NONE = [] as const;

/** In a 2D scene, a point is a Vec2. */
export type GameValue = PlainValue | Vec2 | readonly Vec2[];
export type StandIn = (mob: Agent, ...args: GameValue[]) => GameValue | void;

/** The core's World, on Rapier and Recast, over a tree of nodes read from a scene. */
export class SandboxWorld implements World {
  readonly isFlat: boolean;
  readonly simulation: Simulation;
  readonly map: SandboxMap;
  readonly nodes: SandboxNodes = new SandboxNodes(this);
  readonly lights: SandboxLights;
  readonly units: Units;
  readonly problems: string[] = [];
  /** Reports of behaviours in GDScript, which the engine would run without complaint. */
  readonly engineOnly: string[] = [];
  readonly methods = new Map<string, StandIn>();
  water: WaterBox[] = [];
  solids: Solid[] = [];
  /** Where each entity that is not a mob was at the last step. */
  readonly lastSeen = new Map<Entity, Vec3>();
  /** The mobs, props and scenes of them that a scene file put here, whether or not they are still. */
  readonly placed = new Set<SceneNode>();

  /** @internal */
  readonly setValues = new SandboxEdits(this);
  /** @internal */
  readonly edits: Store<EditStore> = sandboxStore(this);

  private readonly physics: Physics;
  private readonly gravity: ReadonlyVec3;
  private readonly hordeSolids = new HordeSolids(this);
  private readonly entities = new Map<SceneNode, Entity>();
  private readonly sceneNodes = new Map<Entity, SceneNode>();
  private readonly groups = new Map<string, Entity[]>();
  private readonly routes = new RouteReader(this.entities);
  private readonly carried = new CarriedProps();
  /** @internal */
  readonly animation = new SandboxAnimation(this.sceneNodes);

  constructor(
    /** @internal */
    readonly reader: SceneReader,
    readonly root: SceneNode,
    seed: number,
  ) {
    const isFlat = (this.isFlat = isFlatScene(root));
    this.gravity = isFlat ? vec3(0, -FLAT_GRAVITY, 0) : reader.project.gravity;
    this.units = new Units(isFlat ? reader.project.pixelsPerMetre : null);
    this.lights = new SandboxLights(this);
    this.physics = isFlat ? new FlatPhysics() : new Physics();
    this.map = isFlat ? new FlatNavigation(this) : new SandboxNavigation(this);
    this.simulation = new Simulation(this, seed);
  }

  get pixelsPerMetre(): number {
    return this.reader.project.pixelsPerMetre;
  }

  /** Whether a node has a place here. A scene's 2D and 3D nodes are in different worlds. */
  holds(node: SceneNode): boolean {
    return node.isSpatial && node.is2D === this.isFlat;
  }

  /** Those that it holds, of all the nodes from `top` down. */
  spatialNodes(top = this.root): SceneNode[] {
    return top.descendants().filter((node) => this.holds(node));
  }

  /** Brings a node and all beneath it to life. */
  enter(top: SceneNode): void {
    for (const node of top.descendants()) {
      if (node.isSpatial && !this.holds(node)) continue;
      if (isStatic(node)) this.addSolids(solidsOf(node));
      if (isKindOf(node.type, Agent)) this.addMob(node);
      else if (isKindOf(node.type, Prop)) this.addProp(node, new node.type(this.simulation));
      else if (isCharacter(node)) this.entityOf(node);
    }
    if (!this.isFlat) this.addSolids(navmeshFloorsOf(bakedRegionsOf(top), this.physics));
    this.survey();
  }

  /** Adds an instance of a scene with a name that is free under its parent. */
  spawn(scene: string, position: ReadonlyVec3, name?: string, parent = this.root): SceneNode {
    const node = this.reader.instantiate(scene, true);
    if (node.isSpatial && !this.holds(node))
      throw new SceneError(
        `${scene} is in ${node.is2D ? "2D" : "3D"}, and ${this.root.sceneFile} is not.`,
      );
    const wanted = name ?? node.name;
    node.nodeName = wanted;
    for (let n = 2; parent.find(node.name) !== undefined; n++) node.nodeName = `${wanted}${n}`;
    parent.add(node);
    node.moveTo(position);
    this.enter(node);
    return node;
  }

  leave(top: SceneNode): void {
    top.parent?.nodes.splice(top.parent.nodes.indexOf(top), 1);
    const gone = new Set(top.descendants());
    for (const solid of this.solids) if (gone.has(solid.body)) this.physics.removeSolid(solid);
    this.solids = this.solids.filter((solid) => !gone.has(solid.body));
    for (const node of gone) {
      const entity = this.entities.get(node);
      if (entity === undefined) continue;
      this.physics.removeBody(entity);
      this.lastSeen.delete(entity);
      this.carried.remove(entity);
      if (entity instanceof Prop) this.simulation.props.remove(entity);
      else this.simulation.remove(entity);
    }
    this.survey();
  }

  step(seconds: number): void {
    for (const [entity, before] of this.lastSeen) {
      const now = { ...entity.position };
      copy(entity.position, before);
      entity.observe(now, seconds);
      this.lastSeen.set(entity, now);
    }
    this.carried.followCarriers();
    this.map.update();
    this.physics.update();
    this.simulation.step(seconds);
  }

  entityOf(node: SceneNode): Entity {
    const known = this.entities.get(node);
    if (known !== undefined) return known;
    const entity = Object.assign(new Entity(), measureBody(node));
    this.pair(node, entity);
    entity.takesRoom = !isStatic(node) && !/^Area[23]D$/.test(node.className) && !isRoute(node);
    if (isCharacter(node)) this.physics.addBody(entity, node.valueOr("collision_layer", 1));
    for (const solid of this.solids) {
      if (solid.body === node || solid.body.parent === node) this.physics.attribute(solid, entity);
    }
    this.lastSeen.set(entity, { ...entity.position });
    this.simulation.add(entity);
    return entity;
  }

  /** From where a 2D entity stands to its node's origin. In 3D, a test speaks of its feet. */
  originOffsetOf(entity: Entity): Vec3 {
    const node = this.sceneNodes.get(entity);
    if (!node?.is2D) return vec3();
    return subtract(vec3(), carried(node.toGlobal(), node, entity), entity.position);
  }

  /** There is only the one map here. */
  mobAbove(entity: Entity): Agent | null {
    for (let node = this.nodeOf(entity)?.parent; node; node = node.parent) {
      const above = this.entities.get(node);
      if (above instanceof Agent) return above;
    }
    return null;
  }

  navigationOf(): NavigationSource {
    return this.map;
  }

  castRay(from: ReadonlyVec3, to: ReadonlyVec3, mask: number, hit: RayHit): boolean {
    return this.physics.castRay(from, to, mask, hit);
  }

  gravityAt(_point: ReadonlyVec3, out: Vec3): Vec3 {
    return copy(out, this.gravity);
  }

  gravityOn(_mob: Agent, out: Vec3): Vec3 {
    return copy(out, this.gravity);
  }

  /** Nothing but the simulation moves a mob here. */
  readBody(): void {}

  glanceAt(): void {}

  /** There are no cameras here, and no solid moves. */
  readViews(): readonly View[] {
    return NONE;
  }

  readMovingSolids(): readonly MovingSolid[] {
    return NONE;
  }

  testMove(mob: Agent, seconds: number, out: Landing): boolean {
    return this.physics.testMove(mob, seconds, out);
  }

  testCourses(mobs: readonly Agent[]): void {
    for (const mob of mobs) if (!this.physics.isOpenAhead(mob)) mob.detail.course.end();
  }

  glideBodies(hops: Hops): void {
    for (let i = 0; i < hops.count; i++) this.physics.glide(hops.mobAt(i));
  }

  solidsFor(): Solids {
    return this.hordeSolids;
  }

  borrowMob(_horde: Entity, scene: string, position: ReadonlyVec3): Agent | null {
    const node = this.spawn(scene, position);
    const mob = this.entities.get(node);
    if (mob instanceof Agent) return mob;
    this.leave(node);
    return null;
  }

  returnMob(_horde: Entity, mob: Agent): void {
    this.remove(mob);
  }

  moveBody(mob: Agent, seconds: number): void {
    this.physics.move(mob, seconds);
  }

  placeBody(entity: Entity): void {
    this.physics.place(entity);
  }

  group(name: string): readonly Entity[] {
    let members = this.groups.get(name);
    if (members === undefined) {
      const nodes = this.spatialNodes().filter(
        (node) => node.groups.has(name) && /[23]D$/.test(node.className),
      );
      this.groups.set(name, (members = nodes.map((node) => this.entityOf(node))));
    }
    return members;
  }

  keyOf(entity: Entity): string | null {
    return this.sceneNodes.get(entity)?.path ?? null;
  }

  entityAt(key: string): Entity | null {
    const node = this.nodeAt(key);
    return node === undefined ? null : this.entityOf(node);
  }

  nodeAt(key: string): SceneNode | undefined {
    const { root } = this;
    return `${key}/`.startsWith(`${root.name}/`)
      ? root.find(`.${key.slice(root.name.length)}`)
      : undefined;
  }

  /** @internal */
  knownEntityOf(node: SceneNode): Entity | undefined {
    return this.entities.get(node);
  }

  nodeOf(entity: Entity): SceneNode | undefined {
    return this.sceneNodes.get(entity);
  }

  deliverHit(victim: Entity, damage: number, attacker: Entity | null): void {
    if (victim instanceof Agent || victim instanceof Destructible) victim.hurt(damage, attacker);
    else this.simulation.emit(victim, "hurt", [damage, attacker]);
  }

  readRoute(mob: Agent, route: Entity | string, index: number, out: RouteStop): number {
    const from = this.sceneNodes.get(mob);
    const node =
      typeof route === "string" ? from?.nodeAt(route) : route.present && this.sceneNodes.get(route);
    return from && node ? this.routes.read(from, node, index, out) : RouteFault.Missing;
  }

  readProperty(entity: Entity, property: string): PlainValue | undefined {
    return readProperty(entity, this.sceneNodes.get(entity), property);
  }

  remove(entity: Entity): void {
    const node = this.sceneNodes.get(entity);
    if (node !== undefined && entity.present) this.free(node);
  }

  /** @internal */
  free(node: SceneNode): void {
    this.leave(node);
    this.map.navigationIsChanging ||= this.entities.get(node)?.blocksRays === true;
  }

  /** Only leaves are connected here. The Sandbox listens to the simulation instead. */
  emitSignal(sender: Entity, signal: string, args: readonly SignalArgument[]): void {
    const node = this.sceneNodes.get(sender);
    if (node !== undefined)
      this.nodes.send(
        node,
        signal,
        args.map((arg) => plainOf(arg) ?? null),
      );
  }

  report(message: string): void {
    (message.endsWith(`${ENGINE_ONLY}.`) ? this.engineOnly : this.problems).push(message);
  }

  close(): void {
    this.physics.close();
    this.hordeSolids.close();
  }

  private addSolids(solids: readonly Solid[]): void {
    for (const solid of solids) {
      this.solids.push(solid);
      this.physics.addSolid(solid);
    }
  }

  private addProp(node: SceneNode, prop: Prop): void {
    prop.place = node.place;
    configureProp(prop, node);
    this.pair(node, prop);
    for (const solid of this.solids) if (solid.body === node) this.physics.attribute(solid, prop);
    this.simulation.props.add(prop);
    const carrier = node.parent && this.entities.get(node.parent);
    if (node.parent && carrier && !(carrier instanceof Prop))
      this.carried.add(prop, node.parent, carrier);
  }

  private addMob(node: SceneNode): void {
    const agent = Object.assign(new Agent(this.simulation), measureBody(node));
    agent.place = node.place;
    agent.scene = node.sceneFile;
    agent.body.collisionMask = node.valueOr("collision_mask", 1);
    this.pair(node, agent);
    this.simulation.atomically(() =>
      assembleMob(agent, node, () => node.script?.registerGoals?.(agent)),
    );
    if (agent.body.hasShape) this.physics.addBody(agent, node.valueOr("collision_layer", 1));
    this.simulation.add(agent);
  }

  private pair(node: SceneNode, entity: Entity): void {
    this.entities.set(node, entity);
    this.sceneNodes.set(entity, node);
    for (let one = node; entity instanceof Inhabitant && one.owner !== null; one = one.owner)
      this.placed.add(one);
    entity.name = node.name;
    entity.yaw = node.globalYaw;
    copy(entity.position, startOf(node, entity));
  }

  private survey(): void {
    this.groups.clear();
    this.lights.forget();
    this.map.readObstacles();
    this.water = readWater(this.spatialNodes(), (message) => this.simulation.report(message));
  }
}

/** A scene that has both goes by its first mob, or else its first body. */
function isFlatScene(root: SceneNode): boolean {
  const nodes = root.descendants().filter(({ isSpatial }) => isSpatial);
  const telling =
    nodes.find(({ type }) => isKindOf(type, Agent)) ??
    nodes.find((node) => isKindOf(node.type, Prop) || isStatic(node) || isCharacter(node)) ??
    nodes.find(({ className }) => className !== "Label");
  return telling?.is2D === true;
}

function isCharacter({ className }: SceneNode): boolean {
  return className === "CharacterBody3D" || className === "CharacterBody2D";
}
