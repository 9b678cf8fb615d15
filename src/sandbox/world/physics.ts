import RAPIER from "@dimforge/rapier3d-compat";
import type { Entity } from "../../core/base/entity";
import {
  addScaled,
  copy,
  distance,
  length,
  raise,
  set,
  subtract,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../core/base/math/vec3";
import type { Agent } from "../../core/kernel/agent";
import type { Landing, RayHit } from "../../core/kernel/world";
import { nodePositionOf } from "../../core/services/detail/detail";
import type { Solid } from "../colliders/solids";
import { MOST_TRIANGLES } from "../format/limits";
import { SceneError } from "../format/parse";
import { capsule, describeSolid } from "./rapier_shapes";

/** The gap that Rapier's character controller keeps round a body. */
export const SKIN = 0.01;
const FLOOR_SNAP = 0.3;
const FLOOR_NORMAL_Y = Math.SQRT1_2 - 0.01;
const EVERY_LAYER = 0xffff;
const NAVMESH_LIFT = 0.75;
/** How far beyond a face a ray starts again. */
const PAST_A_FACE = 0.001;
/** Rapier's number for the back of a triangle. */
const BACK_FACE = 1;
const DOWN = vec3(0, -1, 0);
/** The only sensors are the navmeshes that stand in for floors. */
const { EXCLUDE_SENSORS, EXCLUDE_SOLIDS } = RAPIER.QueryFilterFlags;

const motion = vec3();
const floorNormal = vec3();

/** Rays and sliding bodies, on Rapier. */
export class Physics {
  private readonly world = new RAPIER.World(vec3());
  private readonly controller = this.world.createCharacterController(SKIN);
  private readonly bodies = new Map<Entity, RAPIER.Collider>();
  private readonly owners = new Map<number, Entity>();
  private readonly solids = new Map<Solid, RAPIER.Collider>();
  private readonly solidsByHandle = new Map<number, Solid>();
  private triangleCount = 0;
  private hasNavmeshFloor = false;
  private stale = true;

  static async load(): Promise<void> {
    await RAPIER.init();
  }

  addSolid(solid: Solid): void {
    this.triangleCount += triangleCountOf(solid);
    if (this.triangleCount > MOST_TRIANGLES) {
      throw new SceneError(
        `${solid.body.place}: the level's colliders have over ${MOST_TRIANGLES} triangles. Test a smaller scene.`,
      );
    }
    const collider = this.create(describeSolid(solid), solid.layer);
    this.solids.set(solid, collider);
    this.solidsByHandle.set(collider.handle, solid);
    this.hasNavmeshFloor ||= solid.kind === "navmesh";
  }

  /** Makes rays report a solid as part of an entity. */
  attribute(solid: Solid, entity: Entity): void {
    const collider = this.solids.get(solid);
    if (collider !== undefined) this.owners.set(collider.handle, entity);
  }

  addBody(entity: Entity, layer: number): void {
    const collider = this.create(this.shapeOf(entity), layer);
    this.bodies.set(entity, collider);
    this.owners.set(collider.handle, entity);
    this.place(entity);
  }

  removeSolid(solid: Solid): void {
    this.triangleCount -= triangleCountOf(solid);
    this.destroy(this.solids.get(solid));
    this.solids.delete(solid);
  }

  removeBody(entity: Entity): void {
    this.destroy(this.bodies.get(entity));
    this.bodies.delete(entity);
  }

  place(entity: Entity): void {
    this.bodies.get(entity)?.setTranslation(this.middleOf(entity, entity.position));
    this.stale = true;
  }

  /** Rapier's queries see new and moved colliders only after a step. */
  update(): void {
    this.world.step();
    this.stale = false;
  }

  castRay(from: ReadonlyVec3, to: ReadonlyVec3, mask: number, hit: RayHit): boolean {
    if (this.stale) this.update();
    subtract(motion, to, from);
    const isOutside = (collider: RAPIER.Collider): boolean =>
      collider.shapeType() === RAPIER.ShapeType.TriMesh || !collider.containsPoint(from);
    for (let start = 0; start < 1; start += PAST_A_FACE / length(motion)) {
      const ray = new RAPIER.Ray(addScaled(vec3(), from, motion, start), motion);
      const found = this.world.castRayAndGetNormal(
        ray,
        1 - start,
        true,
        undefined,
        filterFor(mask),
        undefined,
        undefined,
        isOutside,
      );
      if (found === null) break;
      start += found.timeOfImpact;
      if (this.isBackFace(found)) continue;
      addScaled(hit.point, from, motion, start);
      copy(hit.normal, found.normal);
      hit.entity = this.owners.get(found.collider.handle) ?? null;
      return true;
    }
    return false;
  }

  /** Whether a collider of the level, and not a body or a navmesh, is within `depth` beneath a point. */
  hasSolidUnder(point: ReadonlyVec3, depth: number): boolean {
    if (this.stale) this.update();
    const found = this.world.castRay(
      new RAPIER.Ray(point, DOWN),
      depth,
      true,
      EXCLUDE_SENSORS,
      undefined,
      undefined,
      undefined,
      (collider) => this.solidsByHandle.has(collider.handle),
    );
    return found !== null;
  }

  glide(mob: Agent): void {
    this.bodies.get(mob)?.setTranslation(this.middleOf(mob, nodePositionOf(mob)));
  }

  move(mob: Agent, seconds: number): void {
    const collider = this.bodies.get(mob);
    if (collider === undefined) return;
    const feet = this.sweep(mob, collider, seconds);
    collider.setTranslation(this.middleOf(mob, feet));
    mob.body.arriveAt(feet, seconds);
  }

  testMove(mob: Agent, seconds: number, out: Landing): boolean {
    const collider = this.bodies.get(mob);
    if (collider === undefined) return false;
    const { body } = mob;
    set(floorNormal, 0, 1, 0);
    copy(out.position, this.sweep(mob, collider, seconds));
    const isPlain = body.onFloor && !body.onWall;
    copy(out.floorNormal, floorNormal);
    body.onFloor = true;
    body.onWall = false;
    collider.setTranslation(this.middleOf(mob, mob.position));
    return isPlain;
  }

  /** Whether the next stride of its course is a plain, level walk. */
  isOpenAhead(mob: Agent): boolean {
    const { span } = mob.detail.course;
    const end = addScaled(vec3(), mob.position, mob.velocity, span);
    const landing = { position: vec3(), floorNormal: vec3() };
    return this.testMove(mob, span, landing) && distance(landing.position, end) < SKIN;
  }

  close(): void {
    this.world.free();
  }

  protected shapeOf({ radius, height }: Entity): RAPIER.ColliderDesc {
    return capsule(radius - SKIN, height - 2 * SKIN);
  }

  protected middleOf({ height }: Entity, feet: ReadonlyVec3): Vec3 {
    return raise(vec3(), feet, height / 2);
  }

  /** Returns where its feet would end, and sets the body's contacts. */
  protected sweep(mob: Agent, collider: RAPIER.Collider, seconds: number): Vec3 {
    const { body, velocity } = mob;
    const wasOnFloor = body.onFloor;
    body.onFloor = body.onWall = false;
    const centre = mob.centre(vec3());
    this.slide(
      mob,
      collider,
      centre,
      set(motion, velocity.x * seconds, velocity.y * seconds, velocity.z * seconds),
    );
    // Pressing a capsule into the floor stalls it, so it is lowered in a move of its own.
    if (wasOnFloor && velocity.y <= 0) this.snapToFloor(mob, collider, centre);
    if (this.hasNavmeshFloor) this.standOnNavmesh(mob, centre, wasOnFloor, seconds);
    return raise(centre, centre, -mob.height / 2);
  }

  /** Moves `centre` as far as it can go. */
  protected slide(mob: Agent, collider: RAPIER.Collider, centre: Vec3, by: ReadonlyVec3): void {
    const { controller } = this;
    const { body } = mob;
    collider.setTranslation(centre);
    controller.computeColliderMovement(
      collider,
      by,
      EXCLUDE_SENSORS,
      filterFor(body.collisionMask),
    );
    addScaled(centre, centre, controller.computedMovement(), 1);
    for (let i = 0; i < controller.numComputedCollisions(); i++) {
      const normal = controller.computedCollision(i)?.normal1 ?? vec3();
      if (normal.y >= FLOOR_NORMAL_Y) body.onFloor ||= by.y <= 0;
      else if (normal.y > -FLOOR_NORMAL_Y) {
        body.onWall = true;
        copy(body.wallNormal, normal);
      }
    }
  }

  private snapToFloor(mob: Agent, collider: RAPIER.Collider, centre: Vec3): void {
    const filter = filterFor(mob.body.collisionMask);
    const lifted = raise(motion, centre, 2 * SKIN);
    const hit = this.world.castShape(
      lifted,
      collider.rotation(),
      DOWN,
      collider.shape,
      0,
      FLOOR_SNAP,
      false,
      EXCLUDE_SENSORS,
      filter,
      collider,
    );
    if (hit === null || hit.normal1.y < FLOOR_NORMAL_Y) return;
    centre.y = lifted.y - hit.time_of_impact + (SKIN + 0.002) / hit.normal1.y;
    mob.body.onFloor = true;
    copy(floorNormal, hit.normal1);
  }

  /** A navmesh is only near the true floor, so it lifts a body that is a little beneath it, and blocks none. */
  private standOnNavmesh(mob: Agent, centre: Vec3, wasOnFloor: boolean, seconds: number): void {
    const { body, velocity } = mob;
    const feet = centre.y - mob.height / 2;
    const above = NAVMESH_LIFT + Math.max(0, -velocity.y * seconds);
    const below = wasOnFloor && !body.onFloor && velocity.y <= 0 ? FLOOR_SNAP : 0;
    const ray = new RAPIER.Ray(vec3(centre.x, feet + above, centre.z), DOWN);
    const hit = this.world.castRay(
      ray,
      above + below,
      true,
      EXCLUDE_SOLIDS,
      filterFor(body.collisionMask),
    );
    if (hit === null) return;
    centre.y += above - hit.timeOfImpact;
    body.onFloor = velocity.y <= 0;
  }

  private isBackFace({ collider, featureId }: RAPIER.RayColliderIntersection): boolean {
    return (
      featureId === BACK_FACE && this.solidsByHandle.get(collider.handle)?.kind === "one-sided"
    );
  }

  private create(shape: RAPIER.ColliderDesc, layer: number): RAPIER.Collider {
    this.stale = true;
    return this.world.createCollider(
      shape.setCollisionGroups((((layer & EVERY_LAYER) << 16) | EVERY_LAYER) >>> 0),
    );
  }

  private destroy(collider: RAPIER.Collider | undefined): void {
    if (collider === undefined) return;
    this.owners.delete(collider.handle);
    this.solidsByHandle.delete(collider.handle);
    this.world.removeCollider(collider, false);
    this.stale = true;
  }
}

function triangleCountOf(solid: Solid): number {
  return "triangles" in solid ? solid.triangles.length / 9 : 0;
}

function filterFor(mask: number): number {
  return ((EVERY_LAYER << 16) | (mask & EVERY_LAYER)) >>> 0;
}
