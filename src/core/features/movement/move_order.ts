import type { Entity } from "../../base/entity";
import { ZERO } from "../../base/math/scalar";
import { vec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import type { Lifecycle } from "../../kernel/behavior/lifecycle";

export type MoveOutcome = "arrived" | "unreachable" | "stuck" | "cancelled";

export interface MoveOptions {
  /** How near is near enough, in metres. */
  readonly stopDistance?: number;
  /** Counts a route through water as unreachable. */
  readonly keepDry?: boolean;
  /** A walker goes in a straight line, and is stuck at whatever is in the way. */
  readonly direct?: boolean;
  readonly evenIfStunned?: boolean;
}

/** An order given again within this many seconds is being kept up, not given anew. */
export const REPEAT_WINDOW = 0.3;

class OrderState {
  active = false;
  destination = vec3();
  followed: Entity | null = null;
  speedModifier = 1;
  stopDistance = ZERO;
  keepDry = false;
  direct = false;
  evenIfStunned = false;
  travelling = false;
  outcome: MoveOutcome | null = null;
  /** Why it did not arrive, in words that follow "as". */
  reason = "";
  /** Where the destination was when travel last ended. */
  endedFor = vec3();
  /** Whether the game has had this order's one signal. */
  signalled = false;
  issuedAt = ZERO;
  repeated = false;
  failures = 0;
  retryAt = 0;
}

/** A request to go somewhere, and how it is going. */
export class MoveOrder {
  /** @internal */
  static readonly saved = {
    ...save.inState({
      active: save.flag,
      destination: save.point,
      followed: save.entity,
      speedModifier: save.speed,
      stopDistance: save.real,
      keepDry: save.flag,
      direct: save.flag,
      evenIfStunned: save.flag,
      travelling: save.flag,
      outcome: save.optional(save.oneOf(["arrived", "unreachable", "stuck", "cancelled"])),
      reason: save.text,
      endedFor: save.point,
      signalled: save.flag,
      issuedAt: save.moment,
      repeated: save.flag,
      failures: save.count,
      retryAt: save.moment,
    }),
    departures: save.count,
  };

  readonly state = new OrderState();
  /** Null for the game. */
  owner: Lifecycle | null = null;
  /** @internal The number of its latest departure, which no other order of the mob's has. */
  departures = 0;

  /** Whether it is still being asked for, so that the mob should set off again if need be. */
  isStanding(time: number): boolean {
    const { followed, repeated, issuedAt } = this.state;
    return followed !== null || (repeated && time - issuedAt <= REPEAT_WINDOW);
  }
}
