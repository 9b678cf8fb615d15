import type { Entity } from "../../base/entity";
import { isInBounds } from "../../base/math/limits";
import { copy, distance, type ReadonlyVec3 } from "../../base/math/vec3";
import { formatPlace } from "../../base/pixel_point";
import * as save from "../../base/schema";
import { Channel } from "../../kernel/behavior/channel";
import { activation, type Lifecycle } from "../../kernel/behavior/lifecycle";
import { Component, type Fact } from "../../kernel/component";
import { Leases } from "../../kernel/leases";
import { savedMapVersion } from "../../services/navigation/saved";
import { MoveOrder, REPEAT_WINDOW, type MoveOptions, type MoveOutcome } from "./move_order";
import { noteEnding } from "./setbacks";

const LONGEST_RETRY_WAIT = 8;

/** A mob's requests to go somewhere. The game's goes first, then other mobs', then its own. */
export class MoveOrders extends Component {
  static override section = "Body";
  /** @internal */
  static readonly saved = {
    gameOrder: save.at("fromGame", save.fields(MoveOrder.saved, { unsaved: ["owner"] })),
    behaviorOrder: save.at("leased", Leases.saved<MoveOrder>(MoveOrder.saved, ["active"])),
    orders: save.group<MoveOrders>(
      { isMapCurrent: save.at("mapVersion", savedMapVersion), departures: save.count },
      {
        unsaved: ["detour"],
        afterLoad(orders) {
          // In saves of version 1.0.0 each order has a count of its own.
          for (const { departures } of [orders.fromGame, ...orders.leased.all])
            orders.departures = Math.max(orders.departures, departures);
        },
      },
    ),
  };

  /** @internal */
  readonly fromGame = new MoveOrder();
  /** @internal Travelled in place of its `pursuit`, which waits. Whoever diverts it saves this. */
  detour: MoveOrder | null = null;
  private readonly leased = new Leases(this.mob, newOrder);
  private departures = 0;
  private mapVersion = 0;

  /** The order that the running hook gave, or the game's outside any hook. */
  get own(): MoveOrder | null {
    const { top } = this.leased;
    if (activation !== null) return top?.owner === activation ? top : this.leased.of(activation);
    return this.fromGame.state.active ? this.fromGame : null;
  }

  /** The order in force, travelling or not. */
  get current(): MoveOrder | null {
    if (this.fromGame.state.active && this.isLive(this.fromGame)) return this.fromGame;
    const { leased } = this;
    if (!leased.isCommanded)
      return this.detour !== null && leased.top?.state.followed ? this.detour : leased.top;
    for (let i = leased.all.length - 1; i >= 0; i--) {
      const order = leased.all[i];
      if (!leased.isCommand(order) || this.isLive(order)) return order;
    }
    return null;
  }

  /** @internal Its own behaviour's order to follow someone, if no other lies above that. */
  get pursuit(): MoveOrder | null {
    const { fromGame, leased } = this;
    const isOverruled = leased.isCommanded || (fromGame.state.active && this.isLive(fromGame));
    return !isOverruled && leased.top?.state.followed ? leased.top : null;
  }

  /** @internal Sends its `pursuit` to a place for now. Call it on each tick, until `endDetour`. */
  divert(
    detour: MoveOrder,
    place: ReadonlyVec3,
    speedModifier: number,
    stopDistance: number,
  ): void {
    const pursuit = this.pursuit as MoveOrder;
    const { state } = detour;
    copy(state.destination, place);
    if (this.detour === null) {
      state.active = state.repeated = true;
      state.outcome = pursuit.state.outcome = null;
      state.failures = 0;
      this.depart(pursuit);
      this.depart((this.detour = detour));
      this.mob.sim.schedule.hurry(this.mob);
    }
    detour.owner = pursuit.owner;
    state.issuedAt = this.mob.clock.elapsed;
    state.speedModifier = speedModifier;
    state.stopDistance = stopDistance;
    state.keepDry = pursuit.state.keepDry;
    state.direct = pursuit.state.direct;
  }

  /** @internal */
  endDetour(): void {
    const { detour } = this;
    if (detour === null) return;
    detour.state.active = false;
    detour.owner = this.detour = null;
    this.mob.sim.schedule.hurry(this.mob);
  }

  /** @internal An order from outside keeps its own behaviours from moving it. */
  override blockedChannels(): number {
    if (!this.fromGame.state.active && !this.leased.isCommanded) return 0;
    const order = this.current;
    return order !== null && this.isFromOutside(order) ? Channel.Move : 0;
  }

  /** @internal */
  issue(
    destination: ReadonlyVec3,
    followed: Entity | null,
    speedModifier: number,
    stopDistance: number,
    options: MoveOptions | undefined,
  ): void {
    const { clock, dead } = this.mob;
    const before = this.own;
    const isRepeat = before !== null && this.isRepeat(before, destination, followed);
    const cancelsAnother = !isRepeat && before !== null && this.owesSignal(before);
    const order = isRepeat ? before : this.begin(destination, followed);
    if (isRepeat && order !== this.leased.top && order !== this.fromGame) this.raiseIfFree();
    const { state } = order;
    if (speedModifier !== state.speedModifier || stopDistance !== state.stopDistance)
      this.mob.detail.course.end();
    const gap = clock.elapsed - state.issuedAt;
    if (isRepeat && gap > 0) state.repeated = gap <= REPEAT_WINDOW;
    state.issuedAt = clock.elapsed;
    state.speedModifier = speedModifier;
    state.stopDistance = stopDistance;
    state.keepDry = options?.keepDry ?? false;
    state.direct = options?.direct ?? false;
    state.evenIfStunned = options?.evenIfStunned ?? false;
    // Last, as the game's handler may give another order.
    if (cancelsAnother) this.mob.emit("move_finished", "cancelled");
    if (dead && this.isFromOutside(order)) this.release(activation);
  }

  /** For a move control: ends an order's travel. */
  finish(order: MoveOrder, outcome: MoveOutcome, reason = ""): void {
    const { state } = order;
    state.travelling = false;
    state.outcome = outcome;
    state.reason = reason;
    state.failures = outcome === "arrived" ? 0 : state.failures + 1;
    state.retryAt = this.mob.clock.elapsed + Math.min(2 ** state.failures / 2, LONGEST_RETRY_WAIT);
    copy(state.endedFor, state.destination);
    noteEnding(order);
    this.mob.sim.schedule.wake(this.mob);
    if (!this.owesSignal(order)) return;
    state.signalled = true;
    this.mob.emit("move_finished", outcome);
  }

  /** @internal With null, the game's. */
  override release(owner: Lifecycle | null): void {
    const order = owner === null ? this.fromGame : this.leased.of(owner);
    if (order === null || !order.state.active) return;
    order.state.active = false;
    if (order.state.travelling) this.mob.sim.schedule.hurry(this.mob);
    if (order === this.fromGame) return this.finish(order, "cancelled");
    const owesSignal = this.owesSignal(order);
    order.state.travelling = false;
    order.state.followed = null;
    this.leased.remove(order);
    if (owesSignal) this.mob.emit("move_finished", "cancelled");
  }

  /** @internal Cancels the game's order and those of other mobs. */
  cancelCommands(): void {
    const { leased } = this;
    this.release(null);
    while (leased.top !== null && leased.isCommand(leased.top)) this.release(leased.top.owner);
  }

  /** @internal */
  override beforeLoad(): void {
    this.cancelCommands();
  }

  /** @internal */
  override facts(): Fact[] {
    const order = this.current;
    if (order === null) return [["move", "none"]];
    const { followed, destination, travelling, outcome, reason } = order.state;
    const progress = travelling ? "to" : `${outcome ?? "waiting"}${reason && ` (${reason})`}:`;
    const owner = order.owner === null ? "the game" : order.owner.name;
    const whose = this.leased.isCommand(order) ? `${order.owner?.mob.name}'s ` : "";
    return [
      [
        "move",
        `${progress} ${followed?.name ?? formatPlace(destination, this.mob.sim.world)}, for ${whose}${owner}`,
      ],
    ];
  }

  /** @internal Brings the order in force up to date. Returns it if the mob should be travelling. */
  update(): MoveOrder | null {
    const { mob } = this;
    const { navigation } = mob.sim;
    const mapChanged = this.mapVersion < navigation.latestShapeVersion;
    this.mapVersion = navigation.latestVersion;
    const order = this.current;
    if (order === null) return null;
    const { state } = order;
    if (state.followed !== null && (!state.followed.present || mob.isApartFrom(state.followed))) {
      state.followed = null;
      this.finish(order, "cancelled");
    }
    if (state.followed !== null) copy(state.destination, this.placeOf(state.followed));
    if (!state.travelling && order.isStanding(mob.clock.elapsed)) {
      if (this.shouldSetOffAgain(order, mapChanged)) this.depart(order);
    }
    if (state.travelling && !isInBounds(state.destination))
      this.finish(order, "unreachable", "it is too far from the origin");
    return state.travelling ? order : null;
  }

  /** @internal Where the order in force takes one that it follows to be. Only the game knows the truth. */
  placeOf(followed: Entity): ReadonlyVec3 {
    return (this.current === this.fromGame ? followed : this.mob.believed(followed)).position;
  }

  private begin(destination: ReadonlyVec3, followed: Entity | null): MoveOrder {
    const order = activation === null ? this.fromGame : this.leased.take();
    const { state } = order;
    state.active = true;
    state.followed = followed;
    state.outcome = null;
    state.signalled = state.repeated = false;
    state.failures = state.retryAt = 0;
    copy(state.endedFor, copy(state.destination, destination));
    this.mob.sim.schedule.hurry(this.mob);
    this.depart(order);
    return order;
  }

  /** An order that is asked for again takes over from a later one that is done with. */
  private raiseIfFree(): void {
    const above = this.leased.topOwn;
    if (above === null || (this.isLive(above) && above.owner?.running === true)) return;
    this.leased.take();
    this.mob.detail.course.end();
  }

  private depart(order: MoveOrder): void {
    order.state.travelling = true;
    order.state.reason = "";
    order.departures = ++this.departures;
  }

  private isFromOutside(order: MoveOrder): boolean {
    return order === this.fromGame || this.leased.isCommand(order);
  }

  /** Each order from outside ends in one `move_finished`. */
  private owesSignal(order: MoveOrder): boolean {
    return !order.state.signalled && this.isFromOutside(order);
  }

  private isLive(order: MoveOrder): boolean {
    return order.state.travelling || order.isStanding(this.mob.clock.elapsed);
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
    return (
      state.followed === followed &&
      (followed !== null || distance(state.destination, destination) < 0.01) &&
      (order !== this.fromGame || this.isLive(order))
    );
  }
}

function newOrder(): MoveOrder {
  return new MoveOrder();
}
