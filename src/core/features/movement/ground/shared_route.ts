import type { Entity } from "../../../base/entity";
import { flatDistance, vec3, type Vec3 } from "../../../base/math/vec3";
import * as save from "../../../base/schema";
import type { Agent } from "../../../kernel/agent";
import { meshPoint } from "../../../services/navigation/mesh_point";
import { savedMeshPoint } from "../../../services/navigation/saved";
import type { MoveOrder } from "../move_order";

/** It asks the field for its next corner again after this many seconds at the latest. */
const REFRESH_INTERVAL = 0.75;
const AT_CORNER = 0.15;
/** How far off the navmesh a walker can be, as its paths run along the very edge. */
const REACH = 1;

/** A chaser's use of the route field that it shares with a crowd, in place of paths of its own. */
export class SharedRoute {
  /** @internal */
  static readonly saved = save.fields(
    {
      inUse: save.flag,
      corner: save.optional(save.point),
      footing: savedMeshPoint,
      askedAt: save.moment,
    },
    { unsaved: ["layers", "found"] },
  );

  inUse = false;
  /** Null while nothing lies between it and its target. */
  corner: Vec3 | null = null;
  private readonly found = vec3();
  private readonly footing = meshPoint();
  private askedAt = -Infinity;

  constructor(
    private readonly mob: Agent,
    private readonly layers: number,
  ) {}

  /** Whether the field has a way for this order. If so, `corner` is the next place on it. */
  guide({ state: { followed } }: MoveOrder, isDoubted: boolean): boolean {
    const { clock, position } = this.mob;
    if (followed === null) return (this.inUse = false);
    const isAtCorner =
      this.inUse && this.corner !== null && flatDistance(position, this.corner) < AT_CORNER;
    if (!isDoubted && !isAtCorner && Math.abs(clock.elapsed - this.askedAt) < REFRESH_INTERVAL)
      return this.inUse;
    this.askedAt = clock.elapsed;
    return (this.inUse = this.ask(followed));
  }

  private ask(target: Entity): boolean {
    const { footing, layers, mob } = this;
    const { routeFields, navigation } = mob.sim;
    const field =
      mob.moveControl.navigationMapGroup === "" ? routeFields.join(mob, target, layers) : null;
    if (field === null) return false;
    // While the field catches up with a rebake, the old corner is better than a rush of queries.
    if (!field.isFor(navigation.graph)) return this.inUse;
    if (!navigation.mesh.closest(mob.position, REACH, footing, layers)) return false;
    if (!field.findCorner(footing.triangle, footing.x, footing.z, this.found)) return false;
    this.corner = field.isLastLeg ? null : this.found;
    return true;
  }
}
