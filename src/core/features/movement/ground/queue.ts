import type { Entity } from "../../../base/entity";
import { ZERO } from "../../../base/math/scalar";
import { flatDistance, type ReadonlyVec3, type Vec3 } from "../../../base/math/vec3";
import * as save from "../../../base/schema";
import { Agent } from "../../../kernel/agent";
import type { Progress } from "../progress";
import { SLACK } from "./avoidance";
import { opposes, type Neighbours } from "./neighbours";
import type { Obstacles } from "./obstacles";
import type { PathFollower } from "./path_follower";

/** One of a crowd that has pushed in vain for the first of these waits its turn for the second. In seconds. */
const PUSH_TIME = 0.3;
const QUEUE_TIME = 1.5;
/** A wider gap than this to the one in front is room to move up. */
const QUEUE_GAP = 0.25;

/** Keeps a follower behind those who are after the same target. A crowd that only pushed would crush together. */
export class Queue {
  /** @internal */
  static readonly saved = save.fields<Queue>(
    { queueLeft: save.at("waitLeft", save.duration) },
    { unsaved: ["follower", "neighbours", "progress"] },
  );

  private waitLeft = ZERO;

  constructor(
    private readonly mob: Agent,
    private readonly follower: PathFollower,
    private readonly neighbours: Neighbours,
    private readonly progress: Progress,
  ) {}

  get isWaiting(): boolean {
    return this.waitLeft > 0;
  }

  leave(): void {
    this.waitLeft = 0;
  }

  /** Begins, goes on with or ends a wait behind another. */
  update(followed: Entity | null, seconds: number): void {
    const { follower, progress } = this;
    if (this.waitLeft === 0 && progress.stalled < PUSH_TIME) return;
    const mayWait = followed !== null && (follower.shared.inUse || this.isWaiting);
    if (!mayWait || !this.isBehindAnother(followed)) return this.leave();
    this.waitLeft = this.waitLeft === 0 ? QUEUE_TIME : Math.max(0, this.waitLeft - seconds);
    progress.restart();
  }

  /**
   * For one that dodges in a file, beside a wall: keeps `wanted` out of the wall, or steps up onto that. True if the wall
   * hems it in. Feeling its way along it as round an obstacle, it would walk through the others.
   */
  keepOffWall(followed: Entity, wanted: Vec3, obstacles: Obstacles): boolean {
    const { body } = this.mob;
    if (obstacles.detouring || !obstacles.isNearWall || !this.isInFile(followed)) return false;
    if (body.onWall) obstacles.stepUp(wanted);
    if (obstacles.climbing) return false;
    return (
      obstacles.slideAlong(wanted, this.follower.direction) ||
      (body.onWall && this.isBehindAnother(followed))
    );
  }

  /** For one that has no room to dodge: slows `wanted`, to stay behind those in front for some seconds. */
  keepInFile(followed: Entity, wanted: Vec3, seconds: number): void {
    const share = this.shareInFile(followed, wanted, seconds);
    wanted.x *= share;
    wanted.z *= share;
    if (share > 0.1 || this.progress.stalled < PUSH_TIME || !this.isBehindAnother(followed)) return;
    this.waitLeft = QUEUE_TIME;
    this.progress.restart();
  }

  /** If it is about to move up, has those who wait behind it steer at once. They rest too long to notice. */
  noteMovingUp(wanted: ReadonlyVec3): void {
    const { follower, mob, neighbours } = this;
    if (this.movesUp(mob.velocity) || !this.movesUp(wanted)) return;
    for (let i = 0; i < neighbours.count; i++) {
      const other = neighbours.list[i];
      const isBehind =
        this.along(follower.direction, other) < 0 && neighbours.gapTo(other) < QUEUE_GAP;
      if (isBehind && other instanceof Agent && other.moveControl.isQueuing)
        mob.sim.schedule.interrupt(other);
    }
  }

  /** Whether the way ahead is taken by one that is after the same target, and is not getting on either. */
  private isBehindAnother(target: Entity): boolean {
    const { mob, neighbours } = this;
    const { direction, shared } = this.follower;
    for (let i = 0; i < neighbours.count; i++) {
      const other = neighbours.list[i];
      const apart = flatDistance(mob.position, other.position);
      const isInWay =
        apart < mob.radius + other.radius + QUEUE_GAP && this.along(direction, other) > apart / 2;
      if (!isInWay || !(other instanceof Agent) || !other.alive) continue;
      const { heading } = other.body;
      // Two that faced each other would both wait.
      if (heading.x * direction.x + heading.z * direction.z < 0) continue;
      if (this.movesUp(other.velocity)) continue;
      if (shared.inUse ? isAfter(other, target) : this.isInFileWith(other, target)) return true;
    }
    return false;
  }

  private isInFile(target: Entity): boolean {
    const { count, list } = this.neighbours;
    for (let i = 0; i < count; i++) if (this.isInFileWith(list[i], target)) return true;
    return false;
  }

  /** One that has stopped further off than this mob would, such as an archer, is there to be passed. */
  private isInFileWith(other: Entity, target: Entity): other is Agent {
    if (!(other instanceof Agent) || !other.alive || !isAfter(other, target)) return false;
    const theirs = other.orders.current?.state;
    if (theirs?.travelling === true && theirs.followed === target) return true;
    const stopDistance = this.mob.orders.current?.state.stopDistance ?? 0;
    return flatDistance(other.position, target.position) < stopDistance + 2 * other.radius;
  }

  private shareInFile(target: Entity, wanted: ReadonlyVec3, seconds: number): number {
    const { follower, mob, neighbours } = this;
    let share = 1;
    for (let i = 0; i < neighbours.count; i++) {
      const other = neighbours.list[i];
      if (!this.isInFileWith(other, target)) continue;
      // Judged by both their ways, so that of any two only one is behind.
      const lead = this.along(follower.direction, other) + this.along(other.body.heading, other);
      const closing = this.along(wanted, other);
      if (lead <= 0 || closing <= 0 || opposes(mob, other)) continue;
      const isGoing = this.movesUp(other.velocity);
      const away = isGoing ? Math.max(0, this.along(other.velocity, other)) : 0;
      const gap = Math.max(0, neighbours.gapTo(other) + SLACK);
      const room = (gap * flatDistance(mob.position, other.position)) / seconds;
      share = Math.min(share, (away + room) / closing);
    }
    return share;
  }

  /** The dot product of a level vector and the way from the mob to another. */
  private along({ x, z }: ReadonlyVec3, { position }: Entity): number {
    const own = this.mob.position;
    return (position.x - own.x) * x + (position.z - own.z) * z;
  }

  private movesUp({ x, z }: ReadonlyVec3): boolean {
    const { direction } = this.follower;
    return x * direction.x + z * direction.z > this.mob.speed / 3;
  }
}

function isAfter(mob: Agent, target: Entity): boolean {
  return (mob.orders.current?.state.followed ?? mob.target) === target;
}
