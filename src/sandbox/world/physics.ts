import RAPIER from "@dimforge/rapier3d-compat";
import { mat4 } from "gl-matrix";
import type { Entity } from "../../core/base/entity";
import {
  addScaled,
  copy,
  raise,
  set,
  subtract,
  vec3,
  type ReadonlyVec3,
} from "../../core/base/math/vec3";
import type { Agent } from "../../core/kernel/agent";
import type { RayHit } from "../../core/kernel/world";
import type { Solid } from "./solids";

/** The gap that Rapier's character controller keeps round a body. */
const SKIN = 0.01;
const FLOOR_SNAP = 0.3;
const FLOOR_NORMAL_Y = Math.SQRT1_2 - 0.01;
const EVERY_LAYER = 0xffff;

const centre = vec3();
const motion = vec3();

/** Rays and sliding bodies, on Rapier. */
export class Physics {
  private readonly world = new RAPIER.World(vec3());
  private readonly controller = this.world.createCharacterController(SKIN);
  private readonly bodies = new Map<Entity, RAPIER.Collider>();
  private readonly owners = new Map<number, Entity>();
  private readonly solids = new Map<Solid, RAPIER.Collider>();
  private stale = true;

  static async load(): Promise<void> {
    await RAPIER.init();
  }

  addSolid(solid: Solid): void {
    const { kind, halfSize: half, pose } = solid;
    const shape =
      kind === "BoxShape3D"
        ? RAPIER.ColliderDesc.cuboid(half.x, half.y, half.z)
        : kind === "CylinderShape3D"
          ? RAPIER.ColliderDesc.cylinder(half.y, half.x)
          : capsule(half.x, 2 * half.y);
    const [x, y, z, w] = mat4.getRotation([0, 0, 0, 1], pose);
    shape.setTranslation(pose[12], pose[13], pose[14]).setRotation({ x, y, z, w });
    this.solids.set(solid, this.create(shape, solid.layer));
  }

  /** Makes rays report a solid as part of an entity. */
  attribute(solid: Solid, entity: Entity): void {
    const collider = this.solids.get(solid);
    if (collider !== undefined) this.owners.set(collider.handle, entity);
  }

  addBody(entity: Entity, layer: number): void {
    const collider = this.create(capsule(entity.radius - SKIN, entity.height - 2 * SKIN), layer);
    this.bodies.set(entity, collider);
    this.owners.set(collider.handle, entity);
    this.place(entity);
  }

  removeSolid(solid: Solid): void {
    this.destroy(this.solids.get(solid));
    this.solids.delete(solid);
  }

  removeBody(entity: Entity): void {
    this.destroy(this.bodies.get(entity));
    this.bodies.delete(entity);
  }

  place(entity: Entity): void {
    this.bodies.get(entity)?.setTranslation(entity.centre(centre));
    this.stale = true;
  }

  /** Rapier's queries see new and moved colliders only after a step. */
  update(): void {
    this.world.step();
    this.stale = false;
  }

  castRay(from: ReadonlyVec3, to: ReadonlyVec3, mask: number, hit: RayHit): boolean {
    if (this.stale) this.update();
    const ray = new RAPIER.Ray(from, subtract(motion, to, from));
    const isOutside = (collider: RAPIER.Collider): boolean => !collider.containsPoint(from);
    const found = this.world.castRayAndGetNormal(
      ray,
      1,
      true,
      undefined,
      filterFor(mask),
      undefined,
      undefined,
      isOutside,
    );
    if (found === null) return false;
    addScaled(hit.point, from, motion, found.timeOfImpact);
    copy(hit.normal, found.normal);
    hit.entity = this.owners.get(found.collider.handle) ?? null;
    return true;
  }

  move(mob: Agent, seconds: number): void {
    const collider = this.bodies.get(mob);
    if (collider === undefined) return;
    const { body, velocity } = mob;
    const wasOnFloor = body.onFloor;
    body.onFloor = body.onWall = false;
    mob.centre(centre);
    this.slide(
      mob,
      collider,
      set(motion, velocity.x * seconds, velocity.y * seconds, velocity.z * seconds),
    );
    // Pressing a capsule into the floor stalls it, so it is lowered in a move of its own.
    if (wasOnFloor && velocity.y <= 0) this.snapToFloor(mob, collider);
    collider.setTranslation(centre);
    body.arriveAt(raise(centre, centre, -mob.height / 2), seconds);
  }

  close(): void {
    this.world.free();
  }

  private slide(mob: Agent, collider: RAPIER.Collider, by: ReadonlyVec3): void {
    const { controller } = this;
    const { body } = mob;
    collider.setTranslation(centre);
    controller.computeColliderMovement(collider, by, undefined, filterFor(body.collisionMask));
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

  private snapToFloor(mob: Agent, collider: RAPIER.Collider): void {
    const filter = filterFor(mob.body.collisionMask);
    const down = vec3(0, -1, 0);
    const lifted = raise(motion, centre, 2 * SKIN);
    const hit = this.world.castShape(
      lifted,
      collider.rotation(),
      down,
      collider.shape,
      0,
      FLOOR_SNAP,
      false,
      undefined,
      filter,
      collider,
    );
    if (hit === null || hit.normal1.y < FLOOR_NORMAL_Y) return;
    centre.y = lifted.y - hit.time_of_impact + (SKIN + 0.002) / hit.normal1.y;
    mob.body.onFloor = true;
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
    this.world.removeCollider(collider, false);
    this.stale = true;
  }
}

function capsule(radius: number, height: number): RAPIER.ColliderDesc {
  const halfShaft = height / 2 - radius;
  return halfShaft > 1e-3
    ? RAPIER.ColliderDesc.capsule(halfShaft, radius)
    : RAPIER.ColliderDesc.ball(radius);
}

function filterFor(mask: number): number {
  return ((EVERY_LAYER << 16) | (mask & EVERY_LAYER)) >>> 0;
}
