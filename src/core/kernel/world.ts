import type { Entity } from "../base/entity";
import type { HostValue } from "../base/host_value";
import type { ReadonlyVec3, Vec3 } from "../base/math/vec3";
import type { PlainValue } from "../base/plain_value";
import type { Agent } from "./agent";
import type { Lights } from "./lights";
import type { NavigationSource } from "./navigation_source";
import type { NodeAccess } from "./node_access";
import type { RouteStop } from "./route_stop";
import type { Solids } from "./solids";

export interface RayHit {
  readonly point: Vec3;
  readonly normal: Vec3;
  /** The entity that the collider belongs to, if it is a known one. */
  entity: Entity | null;
}

/** An upright box whose top is a water surface. */
export interface WaterBox {
  readonly centre: ReadonlyVec3;
  readonly halfSize: ReadonlyVec3;
  readonly yaw: number;
}

/** What one camera takes in. */
export interface View {
  readonly position: ReadonlyVec3;
  /** Four numbers for each side of its frustum: a point is outside where x·a + y·b + z·c is over d. */
  readonly planes: ArrayLike<number>;
  /** A pixel's width in metres is the first, and the second for each metre from the camera. */
  readonly pixel: number;
  readonly pixelPerMetre: number;
}

/** A ball that holds a solid which has moved in this step, such as a lift or a sliding door. */
export interface MovingSolid {
  readonly centre: ReadonlyVec3;
  readonly radius: number;
  /** Its collision layers. */
  readonly layers: number;
}

/** Where a move would end. */
export interface Landing {
  readonly position: Vec3;
  readonly floorNormal: Vec3;
}

/** The mobs whose nodes have to go on along their strides in this step. */
export interface Hops {
  readonly count: number;
  mobAt(index: number): Agent;
  /** What the host has given its stride, or -1. With one, only its place has changed since its last hop. */
  handleAt(index: number): number;
  /** For one with a handle. */
  placeAt(index: number, out: Vec3): Vec3;
}

/** All that the core asks of an engine. Godot and the sandbox each implement it. */
export interface World {
  /** Whether it is a 2D game, as plane.ts describes. */
  readonly isFlat: boolean;
  /** Of a 2D game, whose reports give places in pixels. */
  readonly pixelsPerMetre: number;
  readonly water: readonly WaterBox[];
  readonly nodes: NodeAccess;
  readonly lights: Lights;
  /** Its own navigation map. */
  readonly map: NavigationSource | null;

  /** The map of the first node in a group, or null if there is none. */
  navigationOf(group: string): NavigationSource | null;
  /** The nearest mob that an entity's node is beneath, or null. */
  mobAbove(entity: Entity): Agent | null;
  /** Finds the first body on the segment. A body that holds `from` is not hit. */
  castRay(from: ReadonlyVec3, to: ReadonlyVec3, mask: number, hit: RayHit): boolean;
  /** What pulls on a loose thing at a point, such as a projectile, in m/s². `out` may be `point`. */
  gravityAt(point: ReadonlyVec3, out: Vec3): Vec3;
  /** What pulls on a mob's body, in m/s². It costs a call, so ask only when the mob leaves the floor. */
  gravityOn(mob: Agent, out: Vec3): Vec3;
  /** Takes in what the game has done to a mob's node since it was last read. */
  readBody(mob: Agent): void;
  /** Looks at the nodes of several mobs together, which makes it cheaper to read each straight afterwards. */
  glanceAt(mobs: readonly Agent[]): void;
  /** The cameras that show this world now. The list is good until the next call. */
  readViews(): readonly View[];
  /** Call at most once a step. The list is good until the next call. */
  readMovingSolids(): readonly MovingSolid[];
  /**
   * Finds where some seconds at its velocity would take a mob that is on the floor, and moves nothing.
   * False if it would meet a wall, leave the floor or be carried by it.
   */
  testMove(mob: Agent, seconds: number, out: Landing): boolean;
  /** Ends the course of each mob whose next stride is not over open, level ground, or whose node the game has changed. */
  testCourses(mobs: readonly Agent[]): void;
  /** Brings mobs' nodes along their strides, with no collision. One that the game has moved is read instead. */
  glideBodies(hops: Hops): void;
  /** Slides the mob along its velocity, then updates its position, velocity and contact. */
  moveBody(mob: Agent, seconds: number): void;
  /** What a horde walks on and is stopped by. Null while it is out of the scene. */
  solidsFor(horde: Entity): Solids | null;
  /** Puts a node where its entity's `position` says, with no collision. */
  placeBody(entity: Entity): void;

  group(name: string): readonly Entity[];
  /** A name for the entity that holds from one run to the next. */
  keyOf(entity: Entity): string | null;
  entityAt(key: string): Entity | null;

  /**
   * How many stops a Path3D, a Marker3D or a parent of markers has, or else a RouteFault. A path leads from
   * the mob. If there is a stop at `index`, it is put in `out`.
   */
  readRoute(mob: Agent, route: Entity | string, index: number, out: RouteStop): number;

  /** Undefined if the node has no such property. A colon goes into one, as in `velocity:y`. */
  readProperty(entity: Entity, property: string): PlainValue | undefined;
  /** The rest run the game's own code, so the core calls them only between ticks. */
  deliverHit(victim: Entity, damage: number, attacker: Entity | null): void;
  /** A mob as good as new from a horde's pool, or null if the scene is no Mob. */
  borrowMob(horde: Entity, scene: string, position: ReadonlyVec3): Agent | null;
  returnMob(horde: Entity, mob: Agent): void;
  /** Frees a node that is still in the scene. For a Destructible, the navmesh then follows. */
  remove(entity: Entity): void;
  emitSignal(sender: Entity, signal: string, args: readonly SignalArgument[]): void;

  report(message: string, severity: Severity): void;
}

export type SignalArgument = Entity | HostValue | ReadonlyVec3 | string | number | boolean | null;
export type Severity = "error" | "warning";
