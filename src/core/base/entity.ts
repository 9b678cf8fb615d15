import { copy, raise, set, subtract, vec3, type ReadonlyVec3, type Vec3 } from "./math/vec3";
import type { Vec2 } from "./plane";

/** As a share of a body's height. */
export const EYE_LEVEL = 0.85;

const NODE_ORIGIN = { x: 0, y: 0 };

/** Where a body is and how it moves: in truth, as an Entity has it, or as a mob believes. */
export interface Whereabouts {
  readonly position: ReadonlyVec3;
  readonly velocity: ReadonlyVec3;
  readonly yaw: number;
  readonly radius: number;
  readonly height: number;
  centre(out: Vec3): Vec3;
  eyes(out: Vec3): Vec3;
}

/**
 * The core's handle on a node: a mob, a player or any other target. It is safe to keep in state.
 * It outlives its node, then reads as not `present`, and is saved as the node's path.
 */
export class Entity implements Whereabouts {
  name = "";
  /** Where messages say that it is: its scene file and its path there. */
  place = "";
  /** The point under the body, wherever the node's origin is. */
  readonly position = vec3();
  readonly velocity = vec3();
  yaw = 0;
  radius = 0.4;
  height = 1.8;
  /** Half the size of its bounding box. */
  extent: ReadonlyVec3 = vec3(0.4, 0.9, 0.4);
  /** How far the node's origin is above `position`. */
  originHeight = 0;
  /** For a 2D node: the point of its own, in pixels, that is at `position`. */
  footprintCentre: Vec2 = NODE_ORIGIN;
  /** In 2D, the radius of the corners of the box that `extent` gives. */
  rounding = 0.4;
  /** Whether the node is in the scene tree. */
  present = false;
  dead = false;
  /** For what is not a mob: what its `get_health()` gives, if it has one. */
  reportedHealth = 100;

  /** Whether mobs steer round it. */
  takesRoom = true;

  /** Whether it is part of the level, as opposed to a creature that rays pass through. */
  blocksRays = false;
  /** @internal The simulation that lists it, or did last. */
  home: object | null = null;
  /** @internal Whether that lists it now. */
  isListed = false;
  /** @internal Where the EntityGrid has filed it. */
  cell: number | null = null;
  /** @internal */
  gridSlot = 0;
  /** The mob that has hold of it. */
  heldBy: Entity | null = null;

  get alive(): boolean {
    return this.present && !this.dead;
  }

  /** Records where it is now, and from that how fast it went. With 0 seconds it is at rest. */
  observe(position: ReadonlyVec3, seconds: number): void {
    const { x, y, z } = subtract(this.velocity, position, this.position);
    const rate = seconds > 0 ? 1 / seconds : 0;
    set(this.velocity, x * rate, y * rate, z * rate);
    copy(this.position, position);
  }

  centre(out: Vec3): Vec3 {
    return raise(out, this.position, this.height / 2);
  }

  eyes(out: Vec3): Vec3 {
    return raise(out, this.position, this.height * EYE_LEVEL);
  }
}
