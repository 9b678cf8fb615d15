import type { Lifecycle } from "../behavior/lifecycle";
import { copy, distance, vec3, type ReadonlyVec3 } from "../math/vec3";
import type { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";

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
const REPEAT_WINDOW = 0.3;
const LONGEST_RETRY_WAIT = 8;

class OrderState {
  active = false;
  owner: Lifecycle | null = null;
  destination = vec3();
  followed: Entity | null = null;
  speedModifier = 1;
  stopDistance = 0;
  keepDry = false;
  direct = false;
  evenIfStunned = false;
  travelling = false;
  outcome: MoveOutcome | null = null;
  /** Where the destination was when travel last ended. */
  endedFor = vec3();
  /** Whether the game has had this order's one signal. */
  signalled = false;
  issuedAt = 0;
  repeated = false;
  failures = 0;
  retryAt = 0;
}

/** A request to go somewhere, and how it is going. */
export class MoveOrder {
  readonly state = new OrderState();
  /** Goes up whenever travel begins. */
  departures = 0;

  /** Whether it is still being asked for, so that the mob should set off again if need be. */
  isStanding(time: number): boolean {
    const { followed, repeated, issuedAt } = this.state;
    return followed !== null || (repeated && time - issuedAt <= REPEAT_WINDOW);
  }

  depart(): void {
    this.state.travelling = true;
    this.departures++;
  }
}

/** Holds one order from the game and one from behaviours. The game's goes first. */
export class MoveOrders {
  readonly fromGame = new MoveOrder();
  readonly fromBehavior = new MoveOrder();
  private mapVersion = 0;

  constructor(private readonly mob: Agent) {}

  get gameHasOrder(): boolean {
    const { active, travelling } = this.fromGame.state;
    return active && (travelling || this.fromGame.isStanding(this.mob.clock.elapsed));
  }

  /** The order that the running hook gave, or the game's outside any hook. */
  get own(): MoveOrder | null {
    const order = this.mob.acting === null ? this.fromGame : this.fromBehavior;
    return order.state.active && order.state.owner === this.mob.acting ? order : null;
  }

  /** The order in force, travelling or not. */
  get current(): MoveOrder | null {
    if (this.gameHasOrder) return this.fromGame;
    return this.fromBehavior.state.active ? this.fromBehavior : null;
  }

  issue(
    destination: ReadonlyVec3,
    followed: Entity | null,
    speedModifier: number,
    stopDistance: number,
    options: MoveOptions | undefined,
  ): void {
    const { acting, clock } = this.mob;
    const order = acting === null ? this.fromGame : this.fromBehavior;
    const { state } = order;
    const gap = clock.elapsed - state.issuedAt;
    const repeat = this.isRepeat(order, destination, followed);
    const cancelsAnother = !repeat && acting === null && state.active && !state.signalled;
    if (repeat) {
      if (gap > 0) state.repeated = gap <= REPEAT_WINDOW;
    } else {
      state.active = true;
      state.owner = this.mob.requester();
      state.followed = followed;
      state.outcome = null;
      state.signalled = state.repeated = false;
      state.failures = 0;
      copy(state.destination, destination);
      order.depart();
    }
    state.issuedAt = clock.elapsed;
    state.speedModifier = speedModifier;
    state.stopDistance = stopDistance;
    state.keepDry = options?.keepDry ?? false;
    state.direct = options?.direct ?? false;
    state.evenIfStunned = options?.evenIfStunned ?? false;
    // Last, as the game's handler may give another order.
    if (cancelsAnother) this.mob.emit("move_finished", "cancelled");
    if (acting === null && this.mob.dead) this.cancelGameOrder();
  }

  finish(order: MoveOrder, outcome: MoveOutcome): void {
    const { state } = order;
    state.travelling = false;
    state.outcome = outcome;
    state.failures = outcome === "arrived" ? 0 : state.failures + 1;
    state.retryAt = this.mob.clock.elapsed + Math.min(2 ** state.failures / 2, LONGEST_RETRY_WAIT);
    copy(state.endedFor, state.destination);
    if (order !== this.fromGame || state.signalled) return;
    state.signalled = true;
    this.mob.emit("move_finished", outcome);
  }

  cancelGameOrder(): void {
    if (!this.fromGame.state.active) return;
    this.fromGame.state.active = false;
    this.finish(this.fromGame, "cancelled");
  }

  release(owner: Lifecycle): void {
    const { state } = this.fromBehavior;
    if (state.owner !== owner) return;
    state.active = state.travelling = false;
    state.owner = state.followed = null;
  }

  /** Brings the order in force up to date. Returns it if the mob should be travelling. */
  update(): MoveOrder | null {
    const { navigation } = this.mob.sim;
    const mapChanged = this.mapVersion !== navigation.version;
    this.mapVersion = navigation.version;
    const order = this.current;
    if (order === null) return null;
    const { state } = order;
    if (state.followed?.present === false) {
      state.followed = null;
      this.finish(order, "cancelled");
    }
    if (state.followed !== null) copy(state.destination, state.followed.position);
    if (!state.travelling && order.isStanding(this.mob.clock.elapsed)) {
      if (this.shouldSetOffAgain(order, mapChanged)) order.depart();
    }
    return state.travelling ? order : null;
  }

  private shouldSetOffAgain({ state }: MoveOrder, mapChanged: boolean): boolean {
    const { position, clock } = this.mob;
    const moved = distance(state.endedFor, state.destination);
    const due = clock.elapsed >= state.retryAt;
    if (state.outcome !== "arrived") return mapChanged || moved > 2 || due;
    const tooFar = distance(position, state.destination) > state.stopDistance + 0.3;
    if (!tooFar || !(moved > 0.3 || due)) return false;
    state.outcome = null;
    return true;
  }

  private isRepeat(order: MoveOrder, destination: ReadonlyVec3, followed: Entity | null): boolean {
    const { state } = order;
    const { acting, clock } = this.mob;
    return (
      state.active &&
      state.owner === acting &&
      state.followed === followed &&
      (followed !== null || distance(state.destination, destination) < 0.01) &&
      (state.travelling || acting !== null || order.isStanding(clock.elapsed))
    );
  }
}
