import type { Entity } from "../../base/entity";
import * as save from "../../base/schema";
import type { MobParams } from "../../kernel/agent";
import { Channel } from "../../kernel/behavior/channel";
import { formatNumber } from "../../kernel/behavior/note";
import { Component, type Fact } from "../../kernel/component";
import { MobEvent } from "../../kernel/mob_event";
import type { Limbs } from "./limbs";

/** It has lost this much health. */
export const wasHurt = new MobEvent<number>();
/** Someone else has hurt it. */
export const wasAttacked = new MobEvent<Entity>();
export const died = new MobEvent();

/** Damage taken, and the conditions that come with it. */
export class Health extends Component {
  static override section = "Body";
  /** @internal */
  static readonly saved = {
    health: save.group<Health>(
      {
        ...save.inState({
          lost: save.number(-1e300, 1e300),
          hurtAt: save.moment,
          attacker: save.entity,
          culprit: save.entity,
          provocations: save.count,
          provokedAt: save.moment,
          stunnedUntil: save.moment,
          burning: save.flag,
        }),
        maximum: save.computed(
          save.number(0.01, 1e300),
          (health: Health) => health.mob.params.maxHealth,
          (health, maximum) => health.rescale(maximum),
        ),
      },
      {
        unsaved: ["forwarding", "followed", "limbs"],
        afterLoad(health) {
          health.state.lost = Math.min(health.state.lost, health.mob.params.maxHealth);
          // What a supplier says next is where it stands, not an injury.
          health.followed = false;
        },
      },
    ),
  };

  override readonly state = {
    lost: 0,
    hurtAt: -Infinity,
    attacker: null as Entity | null,
    /** Who last hurt it or its kin. The count tells a new offence from the last. */
    culprit: null as Entity | null,
    provocations: 0,
    provokedAt: -Infinity,
    stunnedUntil: 0,
    burning: false,
  };

  /** @internal Null until one has been injured. */
  limbs: Pick<Limbs, "heal" | "speedFactor"> | null = null;
  private forwarding = false;
  private followed = false;

  get current(): number {
    return this.mob.isDisposed ? 0 : this.mob.params.maxHealth - this.state.lost;
  }

  get stunned(): boolean {
    return !this.mob.clock.reached(this.state.stunnedUntil);
  }

  /** Whether it is hurt, and `heal` would help. */
  get isHealable(): boolean {
    const { supplier } = this.mob;
    return this.state.lost > 0 && (supplier.getHealth === undefined || supplier.heal !== undefined);
  }

  takeDamage(amount: number, attacker: Entity | null): void {
    const { mob } = this;
    if (mob.dead || mob.isDisposed || amount === 0 || this.forwarding) return;
    if (mob.supplier.getHealth === undefined) return this.lose(amount, attacker);
    this.forward(() => mob.supplier.hurt?.(amount, attacker), attacker);
  }

  private forward(call: () => void, attacker: Entity | null): void {
    this.mob.sim.callGame(() => {
      // A supplier's `hurt` or `heal` may well call the mob's.
      this.forwarding = true;
      try {
        call();
      } finally {
        this.forwarding = false;
      }
      this.follow(attacker);
    });
  }

  /** Takes in a change to the health that the game supplies, if it does. */
  follow(attacker: Entity | null = null): void {
    const supplied = this.mob.dead ? undefined : this.mob.supplier.getHealth?.();
    if (supplied === undefined) return;
    // Starting below the maximum is no injury.
    const known = this.followed;
    this.followed = true;
    if (supplied < this.current && (known || attacker !== null || supplied <= 0))
      this.lose(this.current - supplied, attacker);
    else this.state.lost = this.mob.params.maxHealth - supplied;
  }

  /** Dies outright, whoever supplies its health. */
  kill(): void {
    if (!this.mob.dead) this.lose(this.current, null);
  }

  private lose(amount: number, attacker: Entity | null): void {
    const { mob, state } = this;
    mob.sim.atomically(() => {
      mob.sim.schedule.catchUp(mob);
      state.lost = amount >= this.current ? mob.params.maxHealth : state.lost + amount;
      state.hurtAt = mob.now;
      mob.sim.schedule.alert(mob);
      mob.sim.schedule.interrupt(mob);
      state.attacker = attacker;
      if (attacker !== null) this.provoke(attacker);
      mob.emit("damaged", amount, attacker);
      wasHurt.emit(mob, amount);
      if (attacker !== null && attacker !== mob) wasAttacked.emit(mob, attacker);
      if (this.current <= 0) this.die();
    });
  }

  provoke(culprit: Entity): void {
    if (culprit === this.mob) return;
    this.mob.sim.schedule.catchUp(this.mob);
    this.state.culprit = culprit;
    this.state.provocations++;
    this.state.provokedAt = this.mob.now;
  }

  /** The dead stay dead. */
  heal(amount: number): void {
    const { dead, supplier } = this.mob;
    if (dead || (this.forwarding && supplier.heal !== undefined)) return;
    this.limbs?.heal(amount);
    if (supplier.getHealth === undefined) this.state.lost = Math.max(0, this.state.lost - amount);
    else if (supplier.heal !== undefined) this.forward(() => supplier.heal?.(amount), null);
  }

  stun(seconds: number): void {
    this.mob.sim.schedule.catchUp(this.mob);
    this.state.stunnedUntil = Math.max(this.state.stunnedUntil, this.mob.now + seconds);
    this.mob.detail.course.end();
  }

  /** @internal */
  override configure(before: MobParams): void {
    this.rescale(before.maxHealth);
  }

  /** @internal */
  override tick(): void {
    if (this.mob.supplier.getHealth !== undefined) this.follow();
  }

  /** @internal */
  override blockedChannels(): number {
    return this.stunned ? Channel.Move | Channel.Look | Channel.Hands : 0;
  }

  /** @internal */
  override facts(): Fact[] {
    const facts: Fact[] = [
      ["health", `${formatNumber(this.current)}/${this.mob.params.maxHealth}`],
    ];
    if (this.stunned) facts.push(["state", "stunned"]);
    if (this.state.burning) facts.push(["state", "burning"]);
    return facts;
  }

  /** Keeps the same share of health, so that a new maximum neither kills nor revives. */
  private rescale(oldMaximum: number): void {
    const { maxHealth } = this.mob.params;
    if (oldMaximum !== maxHealth) this.state.lost = (this.state.lost / oldMaximum) * maxHealth;
  }

  private die(): void {
    const { mob } = this;
    mob.dead = true;
    died.emit(mob);
    mob.targeting.clear();
    mob.sim.defer(() => {
      mob.halt("died");
      mob.emit("died");
    });
  }
}
