import type { Entity } from "../../base/entity";
import { clamp } from "../../base/math/scalar";
import {
  addScaled,
  flatDistance,
  flatLength,
  set,
  vec3,
  type ReadonlyVec3,
  type Vec3,
} from "../../base/math/vec3";
import { formatPlace } from "../../base/pixel_point";
import * as save from "../../base/schema";
import type { Agent } from "../../kernel/agent";
import type { Fact } from "../../kernel/component";
import { savedOwner } from "../../kernel/save_context";
import { MoveOrder } from "../movement/move_order";
import { HANDOVER } from "./attack_token";
import type { SquadMember } from "./member";

/** Its place is this many seconds of circling ahead of it, which is what keeps it walking. */
export const CIRCLING_LEAD = 0.8;
/** The speed that it adds, in m/s, for each further metre that it is from its place. */
const EAGERNESS = 2.5;
const SLOWEST = 0.4;
const AT_PLACE = 0.1;
/** It asks for a token from this far outside the inner ring. */
const RING_SLACK = 1.2;
/** One that is not at its inner place in this many seconds is stuck behind others, and lets them go first for as long. */
const LONGEST_WAY_IN = 4;
const ANYWHERE = 1000;

const point = vec3();

/**
 * How a member comes at its target. Whichever behaviour follows the target is led to the member's place or
 * round the flank, and so no brain has to know of squads.
 */
export class Approach {
  static readonly saved = save.fields<Approach>(
    {
      followedAt: save.moment,
      calledAt: save.moment,
      isUnderWay: save.flag,
      ring: save.countOrNone,
      place: save.point,
      step: save.point,
      detour: save.fields({ ...MoveOrder.saved, owner: savedOwner }),
      circles: save.computed(
        save.flag,
        ({ mob }: Approach) => mob.lookControl.circlesTarget,
        ({ mob }, circles) => (mob.lookControl.circlesTarget = circles),
      ),
    },
    { afterLoad: (approach) => approach.showDetour() },
  );

  /** Whether a behaviour is following the target, or was a moment ago. */
  isUnderWay = false;
  /** The ring that its place is in, counted from the inside. -1 if it has no place. */
  ring = -1;
  /** Its place, and the next step round toward that, from where it believes the target to be. */
  readonly place = vec3();
  readonly step = vec3();
  private followedAt = -Infinity;
  /** When it was given a place in the inner ring that it has yet to come near. */
  private calledAt = Infinity;
  private readonly detour = new MoveOrder();

  constructor(private readonly mob: Agent) {}

  get hasPlace(): boolean {
    return this.ring >= 0;
  }

  get isPassedOver(): boolean {
    return this.mob.now - this.calledAt >= LONGEST_WAY_IN;
  }

  /** Where its place is in the world. */
  placeAround(target: Entity, out: Vec3): Vec3 {
    return addScaled(out, this.mob.believed(target).position, this.place, 1);
  }

  observe(target: Entity): void {
    const { mob } = this;
    if (mob.orders.pursuit?.state.followed === target) this.followedAt = mob.now;
    this.isUnderWay = mob.now - this.followedAt < HANDOVER;
    if (!this.isUnderWay) this.ring = -1;
  }

  /** Has it ask for a token once it is near enough, and times its way there. */
  queueUp({ token }: SquadMember, target: Entity): void {
    const { mob } = this;
    if (this.isReadyForTurn(target)) token.want(mob.params.attackWeight);
    const isOnWayIn = this.isPassedOver
      ? mob.now - this.calledAt < 2 * LONGEST_WAY_IN
      : this.ring === 0;
    this.calledAt = isOnWayIn && !token.isWanted ? Math.min(this.calledAt, mob.now) : Infinity;
  }

  private isReadyForTurn(target: Entity): boolean {
    const { mob } = this;
    if (this.ring !== 0) return false;
    const gap = flatDistance(mob.position, mob.believed(target).position);
    return gap <= flatLength(this.place) + RING_SLACK;
  }

  steer({ flank, token, settings }: SquadMember, target: Entity): void {
    const { mob } = this;
    const order = mob.orders.pursuit;
    if (order?.state.followed !== target || token.isHeld) return this.endDetour();
    const { position } = mob.believed(target);
    const { speedModifier, stopDistance } = order.state;
    if (flank.duty === "flanking") {
      this.divert(flank.nextCorner(), speedModifier, AT_PLACE);
    } else if (flank.duty === "holding" && flank.isInPosition(target, settings.holdDistance)) {
      this.divert(mob.position, speedModifier, ANYWHERE);
    } else if (this.hasPlace && stopDistance < flatLength(this.place)) {
      const gap = flatDistance(mob.position, addScaled(point, position, this.step, 1));
      const behind = Math.max(0, gap - settings.circleSpeed * CIRCLING_LEAD);
      const pace = Math.max(settings.circleSpeed, SLOWEST) + behind * EAGERNESS;
      this.divert(point, clamp(pace / (mob.speed || 1), 0, speedModifier), AT_PLACE);
    } else {
      return this.endDetour();
    }
    mob.lookControl.circlesTarget = flank.duty !== "flanking";
    mob.detail.course.end();
  }

  clear(): void {
    this.endDetour();
    this.ring = -1;
    this.isUnderWay = false;
    this.followedAt = -Infinity;
    this.calledAt = Infinity;
    set(this.place, 0, 0, 0);
    set(this.step, 0, 0, 0);
  }

  facts(): Fact[] {
    if (!this.hasPlace) return [];
    return [
      [
        "place",
        `in ring ${this.ring + 1}, at ${formatPlace(this.place, this.mob.sim.world)} from the target`,
      ],
    ];
  }

  private divert(destination: ReadonlyVec3, speedModifier: number, stopDistance: number): void {
    const { mob } = this;
    mob.orders.divert(this.detour, destination, speedModifier, stopDistance);
    mob.sim.schedule.keepTicking(mob);
  }

  private endDetour(): void {
    this.mob.orders.endDetour();
    this.mob.lookControl.circlesTarget = false;
  }

  private showDetour(): void {
    this.mob.orders.detour = this.detour.state.active ? this.detour : null;
  }
}
