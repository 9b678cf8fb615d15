import type { Entity } from "../../../base/entity";
import { angleBetween, pointAhead, yawToward } from "../../../base/math/angles";
import {
  copy,
  flatDistance,
  flatLength,
  flatProjection,
  lerp,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../../base/math/vec3";
import * as save from "../../../base/schema";
import type { Agent } from "../../../kernel/agent";
import type { AvoidanceObstacle } from "../../../kernel/navigation_source";
import { locate } from "../../../services/navigation/locate";
import { meshPoint } from "../../../services/navigation/mesh_point";
import { walkerOf } from "../walker";

/** It makes for the side of one that is this near, and looks for those a little further. */
const LOOK_AHEAD = 6;
const LOOK_RANGE = LOOK_AHEAD + 2;
const TICKS_BETWEEN_LOOKS = 5;
const CLEARANCE = 0.15;

const nearest = vec3();
const onEdge = vec3();
const aims = [vec3(), vec3()];
const footing = meshPoint();

/** Steers a walker round NavigationObstacle3Ds, which have no collider and no hole in the navmesh. */
export class KeepOut {
  /** @internal */
  static readonly saved = save.fields<KeepOut>(
    { side: save.whole(-1, 1) },
    { unsaved: ["params", "near", "all", "lookedAt", "aim", "isTouching"] },
  );

  /** Where it heads instead of its corner, while `side` is not 0. */
  readonly aim = vec3();
  /** Which way it is going round one: 1, -1, or 0. */
  side = 0;
  isTouching = false;

  private readonly near: AvoidanceObstacle[] = [];
  private all: readonly AvoidanceObstacle[] | null = null;
  private lookedAt = -Infinity;

  constructor(
    private readonly mob: Agent,
    private readonly params: { readonly avoidanceMask: number },
  ) {}

  get isIdle(): boolean {
    return this.near.length === 0;
  }

  /** One that it carries, or that its quarry does, is none of its business. */
  look(all: readonly AvoidanceObstacle[], followed: Entity | null): void {
    const { mob, near } = this;
    const { ticks } = mob.clock;
    if (
      all === this.all &&
      (all.length === 0 || Math.abs(ticks - this.lookedAt) < TICKS_BETWEEN_LOOKS)
    )
      return;
    this.all = all;
    this.lookedAt = ticks;
    near.length = 0;
    for (let i = 0; i < all.length; i++) {
      const obstacle = all[i];
      const { position, height, layers } = obstacle;
      const isLevel =
        position.y < mob.position.y + mob.height && position.y + height > mob.position.y - 0.5;
      if (
        !isLevel ||
        !(layers & this.params.avoidanceMask) ||
        gapTo(obstacle, mob.position) > LOOK_RANGE
      )
        continue;
      if (!isCarriedBy(obstacle, mob) && !(followed !== null && isCarriedBy(obstacle, followed)))
        near.push(obstacle);
    }
  }

  /** Whether a place is too near to one to be stood on. */
  covers(place: ReadonlyVec3): boolean {
    for (let i = 0; i < this.near.length; i++)
      if (gapTo(this.near[i], place) < this.mob.radius) return true;
    return false;
  }

  /** Sets `side` and `aim`, if one lies across the way to a corner. */
  plan(corner: ReadonlyVec3): void {
    const { position, radius } = this.mob;
    let blocker: AvoidanceObstacle | null = null;
    let least = LOOK_AHEAD;
    for (let i = 0; i < this.near.length; i++) {
      const gap = gapTo(this.near[i], position);
      if (
        gap >= least ||
        !this.crosses(this.near[i], corner) ||
        gapTo(this.near[i], corner) < radius
      )
        continue;
      blocker = this.near[i];
      least = gap;
    }
    if (blocker === null) return void (this.side = 0);
    const left =
      this.findTangent(blocker, 1, aims[0]) +
      (this.isOpen(aims[0]) ? 0 : 1e3) +
      flatDistance(aims[0], corner);
    const right =
      this.findTangent(blocker, -1, aims[1]) +
      (this.isOpen(aims[1]) ? 0 : 1e3) +
      flatDistance(aims[1], corner);
    // The side that it has taken has to be far the worse before it turns back.
    this.side = left - 4 * this.side < right ? 1 : -1;
    copy(this.aim, aims[this.side > 0 ? 0 : 1]);
  }

  /** Takes out of a level velocity what would carry it into one, and moves it out of one that has come over it. */
  constrain(velocity: Vec3, seconds: number): void {
    const { position, radius } = this.mob;
    this.isTouching = false;
    for (let i = 0; i < this.near.length; i++) {
      const gap = gapTo(this.near[i], position) - radius;
      const apart = flatDistance(nearest, position) || 1;
      const x = (nearest.x - position.x) / apart;
      const z = (nearest.z - position.z) / apart;
      const excess = velocity.x * x + velocity.z * z - Math.max(gap / seconds, -this.mob.speed);
      if (excess <= 0) continue;
      velocity.x -= x * excess;
      velocity.z -= z * excess;
      this.isTouching = true;
    }
  }

  private crosses(obstacle: AvoidanceObstacle, corner: ReadonlyVec3): boolean {
    const { position, radius } = this.mob;
    const length = flatDistance(position, corner);
    for (let along = radius; along < Math.min(length, LOOK_AHEAD + radius); along += radius)
      if (gapTo(obstacle, lerp(aims[0], position, corner, along / length)) < 0.9 * radius)
        return true;
    return false;
  }

  /** The point that just clears it on one side. Returns how far off that is. */
  private findTangent(
    { position: centre, radius, outline }: AvoidanceObstacle,
    side: number,
    out: Vec3,
  ): number {
    const { position } = this.mob;
    const ahead = yawToward(position, centre);
    let widest = -Infinity;
    for (let i = radius > 0 ? -1 : 0; i < outline.length; i++) {
      const point = i < 0 ? centre : outline[i];
      const width = (i < 0 ? radius : 0) + this.mob.radius + CLEARANCE;
      const gap = flatDistance(position, point);
      const turn =
        side * angleBetween(ahead, yawToward(position, point)) +
        Math.asin(Math.min(1, width / gap));
      if (turn <= widest) continue;
      widest = turn;
      pointAhead(
        out,
        position,
        ahead + side * turn,
        Math.sqrt(Math.max(1, gap * gap - width * width)),
      );
    }
    return flatDistance(position, out);
  }

  private isOpen(place: ReadonlyVec3): boolean {
    return locate(place, 0.3, walkerOf(this.mob), footing);
  }
}

export function isNearAnyObstacle(all: readonly AvoidanceObstacle[], point: ReadonlyVec3): boolean {
  for (let i = 0; i < all.length; i++) if (gapTo(all[i], point) <= LOOK_RANGE) return true;
  return false;
}

/** The server does not say whose child it is. Its place is a moment old. */
function isCarriedBy(
  { position }: AvoidanceObstacle,
  { position: centre, radius, velocity }: Entity,
): boolean {
  return flatDistance(position, centre) < radius + 0.3 * flatLength(velocity);
}

/** From a point to its disc or its outline, as seen from above. It leaves the way there in `nearest`. */
function gapTo({ position, radius, outline }: AvoidanceObstacle, point: ReadonlyVec3): number {
  let least = radius > 0 ? flatDistance(position, point) - radius : Infinity;
  copy(nearest, position);
  for (let i = 0; i < outline.length; i++) {
    const next = outline[(i + 1) % outline.length];
    const gap = flatDistance(
      lerp(onEdge, outline[i], next, flatProjection(point, outline[i], next)),
      point,
    );
    if (gap >= least) continue;
    least = gap;
    copy(nearest, onEdge);
  }
  return least;
}
