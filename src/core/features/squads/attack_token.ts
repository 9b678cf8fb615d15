import * as save from "../../base/schema";
import type { Agent } from "../../kernel/agent";
import { activation, type Lifecycle } from "../../kernel/behavior/lifecycle";
import { formatNumber } from "../../kernel/behavior/note";
import type { Fact } from "../../kernel/component";
import { savedOwner } from "../../kernel/save_context";
import { Restraint } from "../combat/restraint";
import { Swing } from "../combat/swing";
import type { SquadParams } from "./mob_squad";

/** A request outlives its behaviour by this many seconds, so that an approach can hand over to an attack. */
export const HANDOVER = 0.3;
/** One from a behaviour that has yet to start lasts until its decider has chosen again. */
const UNTIL_NEXT_CHOICE = 1.1;
const ROUNDING = 1e-4;

/** A mob's right to attack, or its place in the queue for that. `grantTokens` hands them out. */
export class AttackToken {
  static readonly saved = save.fields<AttackToken>({
    isHeld: save.flag,
    isWanted: save.flag,
    isContested: save.flag,
    weight: save.size,
    wantedUntil: save.moment,
    waitingSince: save.moment,
    grantedAt: save.moment,
    attackedAt: save.moment,
    owner: savedOwner,
    budget: save.size,
    used: save.size,
  });

  isHeld = false;
  isWanted = false;
  /** Whether another is waiting for it. Until one is, a turn goes on. */
  isContested = false;
  weight = 0;
  /** For the debugger: the budget that it was last judged by, and how much of that was taken. */
  budget = 0;
  used = 0;
  private wantedUntil = 0;
  private waitingSince = Infinity;
  private grantedAt = 0;
  /** When the first attack of this turn began. */
  private attackedAt = Infinity;
  /** A behaviour that keeps it without asking again. */
  private owner: Lifecycle | null = null;

  constructor(private readonly mob: Agent) {}

  /** Seconds since its last turn, or since it joined the fight. */
  private get waited(): number {
    return Math.max(0, this.mob.clock.elapsed - this.waitingSince);
  }

  get heldFor(): number {
    return this.mob.clock.elapsed - this.grantedAt;
  }

  /** Of two that joined in one step, neither has, however their clocks round. */
  hasWaitedLongerThan(other: AttackToken): boolean {
    return this.waited > other.waited + ROUNDING;
  }

  request(weight: number, settings: SquadParams): boolean {
    this.want(weight, activation?.running ? HANDOVER : UNTIL_NEXT_CHOICE);
    if (this.isHeld && this.isTurnOver(settings)) this.giveBack();
    return this.isHeld;
  }

  want(weight: number, seconds = HANDOVER): void {
    if (this.mob.health.stunned) return;
    this.isWanted = true;
    this.wantedUntil = Math.max(this.wantedUntil, this.mob.now + seconds);
    this.joinQueue();
    if (weight <= this.weight || (this.isHeld && this.isAttacking)) return;
    // A heavier attack than it was granted has to be granted anew.
    this.isHeld = false;
    this.weight = weight;
  }

  joinQueue(): void {
    this.waitingSince = Math.min(this.waitingSince, this.mob.clock.elapsed);
  }

  grant(): void {
    this.isHeld = true;
    this.grantedAt = this.mob.clock.elapsed;
    this.attackedAt = Infinity;
    this.mob.sim.schedule.alert(this.mob);
  }

  /** Keeps it until the behaviour whose hook is running stops. */
  lease(): void {
    if (this.isHeld) this.owner = this.mob.requester();
  }

  noteAttack(): void {
    if (this.isHeld) this.attackedAt = Math.min(this.attackedAt, this.mob.now);
  }

  release(owner: Lifecycle | null): void {
    if (owner !== this.owner || !this.isHeld) return;
    this.owner = null;
    this.attackedAt = -Infinity;
    this.wantedUntil = 0;
  }

  update(settings: SquadParams): void {
    if (this.owner?.running === false) this.owner = null;
    if (!this.isWanted || (this.isHeld && (this.owner !== null || this.isAttacking))) return;
    if (this.mob.clock.reached(this.wantedUntil)) this.drop();
    else if (this.isHeld && this.isTurnOver(settings)) this.giveBack();
  }

  /** Gives it back, and asks for no other. */
  drop(): void {
    if (this.isHeld) this.giveBack();
    this.isWanted = false;
    this.weight = this.wantedUntil = 0;
  }

  clear(): void {
    this.drop();
    this.waitingSince = this.attackedAt = Infinity;
    this.grantedAt = 0;
  }

  facts(): Fact[] {
    if (!this.isWanted) return [];
    const [weight, used, budget] = [this.weight, this.used, this.budget].map(formatNumber);
    const state = this.isHeld ? "held" : `awaited for ${this.waited.toFixed(1)} s`;
    return [["token", `${state}, weight ${weight}, ${used} of ${budget} in use`]];
  }

  private get isAttacking(): boolean {
    const { mob } = this;
    return (
      mob.find(Swing)?.busy === true ||
      mob.body.dashes.top !== null ||
      mob.find(Restraint)?.holding === true
    );
  }

  private isTurnOver({ turnTime, turnTimeout }: SquadParams): boolean {
    if (!this.isContested || this.isAttacking) return false;
    return this.attackedAt === Infinity
      ? this.heldFor >= turnTimeout
      : this.mob.clock.reached(this.attackedAt + turnTime);
  }

  /** It goes to the back of the queue. */
  private giveBack(): void {
    this.isHeld = this.isContested = false;
    this.owner = null;
    this.weight = this.mob.params.attackWeight;
    this.waitingSince = this.mob.clock.elapsed;
  }
}
