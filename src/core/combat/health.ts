import { distance } from "../math/vec3";
import type { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";

/** Damage taken, and the conditions that come with it. */
export class Health {
  readonly state = {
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

  private forwarding = false;
  private followed = false;

  constructor(private readonly mob: Agent) {}

  get current(): number {
    return this.mob.params.maxHealth - this.state.lost;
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
    if (mob.dead || amount === 0 || this.forwarding) return;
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
      state.lost = amount >= this.current ? mob.params.maxHealth : state.lost + amount;
      state.hurtAt = mob.now;
      mob.sim.scheduler.rota.wake(mob);
      state.attacker = attacker;
      if (attacker !== null) this.provoke(attacker);
      mob.emit("damaged", amount, attacker);
      mob.mood.trigger("hurt", amount);
      if (attacker !== null && attacker !== mob) {
        mob.mood.alertWitnesses("friend_attacked", distance(mob.position, attacker.position));
      }
      if (this.current <= 0) this.die();
    });
  }

  provoke(culprit: Entity): void {
    if (culprit === this.mob) return;
    this.state.culprit = culprit;
    this.state.provocations++;
    this.state.provokedAt = this.mob.now;
    this.mob.memory.note(culprit);
  }

  /** The dead stay dead. */
  heal(amount: number): void {
    const { dead, limbs, supplier } = this.mob;
    if (dead || (this.forwarding && supplier.heal !== undefined)) return;
    limbs.mend(amount);
    if (supplier.getHealth === undefined) this.state.lost = Math.max(0, this.state.lost - amount);
    else if (supplier.heal !== undefined) this.forward(() => supplier.heal?.(amount), null);
  }

  stun(seconds: number): void {
    this.state.stunnedUntil = Math.max(this.state.stunnedUntil, this.mob.now + seconds);
  }

  /** Keeps the same share of health, so that a new maximum neither kills nor revives. */
  changeMaximum(before: number, after: number): void {
    if (before !== after) this.state.lost = (this.state.lost / before) * after;
  }

  private die(): void {
    const { mob } = this;
    mob.dead = true;
    mob.mood.alertWitnesses("friend_died");
    mob.orders.cancelGameOrder();
    mob.targeting.state.pinned = mob.targeting.state.chosen = null;
    mob.sim.defer(() => {
      mob.thinker.stopAll("died");
      mob.emit("died");
    });
  }
}
