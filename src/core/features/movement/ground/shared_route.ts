import type { Entity } from "../../../base/entity";
import { copy, flatDistance, vec3, type Vec3 } from "../../../base/math/vec3";
import * as save from "../../../base/schema";
import type { Agent } from "../../../kernel/agent";
import { locate } from "../../../services/navigation/locate";
import { meshPoint } from "../../../services/navigation/mesh_point";
import { Heading, Leg } from "../../../services/navigation/next_corner";
import { savedMeshPoint } from "../../../services/navigation/saved";
import type { MoveOrder } from "../move_order";
import { walkerOf } from "../walker";

/** It asks the field for its next corner again after this many seconds at the latest. */
const REFRESH_INTERVAL = 0.75;
const RETRY_INTERVAL = 0.15;
/** Having come to a link, it keeps to a path of its own for at least this many seconds. */
const HANDOVER = 2;
const AT_CORNER = 0.15;
/** How far off the navmesh a walker can be, as its paths run along the very edge. */
const REACH = 1;

const heading = new Heading();

/** A chaser's use of the route field that it shares with a crowd, in place of paths of its own. */
export class SharedRoute {
  /** @internal */
  static readonly saved = save.fields(
    {
      inUse: save.flag,
      corner: save.optional(save.point),
      footing: savedMeshPoint,
      askedAt: save.moment,
      handedOverAt: save.moment,
    },
    { unsaved: ["found"] },
  );

  inUse = false;
  /** Null while nothing lies between it and its target. */
  corner: Vec3 | null = null;
  private readonly found = vec3();
  private readonly footing = meshPoint();
  private askedAt = -Infinity;
  private handedOverAt = -Infinity;

  constructor(private readonly mob: Agent) {}

  /** Whether it has asked the field in this very step, and so from where it stands. */
  get isFresh(): boolean {
    return this.inUse && this.askedAt === this.mob.clock.elapsed;
  }

  /** The seconds until it asks the field again. */
  get untilRefresh(): number {
    return this.inUse ? this.askedAt + REFRESH_INTERVAL - this.mob.clock.elapsed : Infinity;
  }

  /**
   * Whether the field has a way for this order. If so, `corner` is the next place on it. Links are left to the mob's
   * own path: `hasLinkAhead` says that this has one still to cross.
   */
  guide(
    { owner, state: { followed } }: MoveOrder,
    isDoubted: boolean,
    hasLinkAhead: boolean,
  ): boolean {
    const { clock, detail, position } = this.mob;
    if (followed === null) return (this.inUse = false);
    if (this.handedOverAt !== -Infinity) {
      if (hasLinkAhead || Math.abs(clock.elapsed - this.handedOverAt) < HANDOVER) return false;
      this.handedOverAt = -Infinity;
    }
    const isAtCorner =
      this.inUse && this.corner !== null && flatDistance(position, this.corner) < AT_CORNER;
    // One that has kept a course asks ahead of time, so that it can keep another as long.
    const age = Math.abs(clock.elapsed - this.askedAt) + detail.course.secondsKept;
    if (!isDoubted && !isAtCorner && age < REFRESH_INTERVAL) return this.inUse;
    this.askedAt = clock.elapsed;
    return (this.inUse = this.ask(followed, owner === null));
  }

  private waitHere(): true {
    this.corner = copy(this.found, this.mob.position);
    return true;
  }

  private ask(target: Entity, isFromGame: boolean): boolean {
    const { footing, mob } = this;
    if (mob.moveControl.navigationMapGroup !== "") return false;
    const walker = walkerOf(mob);
    const { routeFields } = mob.sim;
    const field =
      isFromGame || mob.believed(target) === target
        ? routeFields.join(mob, target, walker)
        : routeFields.joinByBelief(mob, target, walker);
    const isOnMesh =
      field !== null &&
      (walker.navigation.mesh.closest(mob.position, REACH, footing, walker.layers) ||
        (locate(mob.position, REACH, walker, footing) && footing.triangle >= 0));
    if (!isOnMesh) return false;
    const { triangle, x, z } = footing;
    let leg = field.findCorner(triangle, x, z, heading);
    if (leg === Leg.None && mob.sim.world.isFlat) {
      // A 2D map may be too large for each to search. The last stretch is straight, and left to its own path.
      leg = field.findCornerOutside(triangle, x, z, heading);
      if (leg === Leg.Pending && !this.inUse) return this.waitHere();
      if (leg === Leg.Target) return false;
    }
    if (leg === Leg.Pending || field.isProvisional)
      this.askedAt -= REFRESH_INTERVAL - RETRY_INTERVAL;
    // While the field catches up, the old corner is better than a rush of queries.
    if (leg === Leg.Pending) return this.inUse;
    if (leg === Leg.Link) this.handedOverAt = mob.clock.elapsed;
    this.corner = leg === Leg.Corner ? copy(this.found, heading) : null;
    return leg === Leg.Corner || leg === Leg.Target;
  }
}
