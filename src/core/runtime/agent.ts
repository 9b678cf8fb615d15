import { Channel } from "../behavior/channel";
import { runningLeaves } from "../behavior/explain";
import type { Lifecycle } from "../behavior/lifecycle";
import { Abilities } from "../combat/abilities";
import { Claim } from "../combat/claim";
import { Health } from "../combat/health";
import { Inventory } from "../combat/inventory";
import { BODY_PARTS, Limbs, type BodyPart } from "../combat/limbs";
import { isInReach } from "../combat/melee";
import { Restraint } from "../combat/restraint";
import type { Supplier } from "../combat/supplier";
import { Swing } from "../combat/swing";
import { Detail } from "../crowd/detail";
import { explainMob } from "../debug/explain_mob";
import type { GoalSelector, TargetSelector } from "../deciders/goal_selector";
import { define, sameValue } from "../declaration/definition";
import { instantiate } from "../declaration/part";
import { isFiniteVec3, type ReadonlyVec3 } from "../math/vec3";
import { Mood } from "../mind/mood";
import { Regard } from "../mind/regard";
import { Body } from "../movement/body";
import { JumpControl } from "../movement/jump_control";
import { LookControl } from "../movement/look_control";
import { MoveControl } from "../movement/move_control";
import { MoveOrders } from "../movement/move_orders";
import { loseBearings, teleport } from "../movement/relocation";
import { Rider } from "../movement/rider";
import { TargetRoute } from "../navigation/target_route";
import { loadMob, saveMob } from "../saving/mob_save";
import { Hearing } from "../senses/hearing";
import { Memory } from "../senses/memory";
import { Sight } from "../senses/sight";
import { Smell } from "../senses/smell";
import { Blackboard } from "./blackboard";
import { Clock, TICK } from "./clock";
import type { Entity } from "./entity";
import { Inhabitant } from "./inhabitant";
import { mobSignals, type MobSignal } from "./mob_signals";
import { mobSpecs, type MobParams } from "./mob_specs";
import { hash, Random } from "./random";
import type { Simulation } from "./simulation";
import { Targeting } from "./targeting";
import { Thinker } from "./thinker";
import type { SignalArgument } from "./world";

/** First ticks are spread over a goal selector's two-tick cycle, in this many groups. */
const PHASES = 6;

let defaultParams: MobParams | undefined;

/** A mob as behaviours see it. The Mob node is a thin shell round one of these. */
export class Agent extends Inhabitant {
  static readonly specs = mobSpecs;
  static readonly signals = mobSignals;
  static readonly help = "A creature that thinks. Give it a MoveControl, and goals or a brain.";

  params: MobParams = (defaultParams ??= define(Agent).params);
  override place = "Mob";
  /** The scene that it is an instance of. */
  scene = "";
  /** The behaviour whose hook is running. It owns any request made now; null is the game. */
  acting: Lifecycle | null = null;
  /** Set this to run health, ammo or firing yourself. */
  supplier: Supplier = {};
  suspended = false;
  /** @internal Whatever the host moves it with. */
  hostBody: unknown = undefined;

  readonly clock: Clock;
  readonly random: Random;
  readonly blackboard = new Blackboard((problem) => this.report(problem));
  readonly abilities: Abilities = new Abilities(this);
  readonly detail = new Detail();
  readonly body: Body = new Body(this);
  readonly health: Health = new Health(this);
  readonly swing: Swing = new Swing(this);
  readonly limbs: Limbs = new Limbs(this);
  readonly inventory: Inventory = new Inventory(this);
  readonly restraint: Restraint = new Restraint(this);
  readonly claim: Claim = new Claim(this);
  readonly rider: Rider = new Rider(this);

  readonly sight: Sight = new Sight(this);
  readonly hearing: Hearing = new Hearing(this);
  readonly smell: Smell = new Smell(this);
  readonly mood: Mood = new Mood(this);
  readonly regard: Regard = new Regard(this);
  readonly memory: Memory = new Memory(this);
  readonly targeting: Targeting = new Targeting(this);
  readonly orders: MoveOrders = new MoveOrders(this);
  readonly lookControl: LookControl = new LookControl(this);
  readonly jumpControl: JumpControl = new JumpControl(this);
  readonly thinker: Thinker;
  moveControl: MoveControl;
  private readonly routes = new WeakMap<Entity, TargetRoute>();

  constructor(
    sim: Simulation,
    readonly serial = sim.nextSerial(),
  ) {
    super(sim);
    this.clock = new Clock(((this.serial % PHASES) / PHASES) * 2 * TICK);
    this.random = new Random(hash(sim.seed, this.serial));
    this.thinker = new Thinker(this);
    this.moveControl = new MoveControl(this);
  }

  /** Game time in seconds. */
  get now(): number {
    return this.clock.now;
  }

  get goalSelector(): GoalSelector {
    return this.thinker.goalSelector;
  }

  get targetSelector(): TargetSelector {
    return this.thinker.targetSelector;
  }

  /** Never one that is dead or freed. */
  get target(): Entity | null {
    return this.targeting.target;
  }

  /** What lies between it and its target. Each target has its own, so that several can be weighed. */
  get route(): TargetRoute {
    const subject = this.target ?? this;
    const route = this.routes.get(subject) ?? new TargetRoute(this);
    this.routes.set(subject, route);
    return route;
  }

  /** Its pace as its injuries leave it, in m/s. */
  get speed(): number {
    return this.params.speed * this.limbs.speedFactor;
  }

  get species(): string {
    return this.params.species || this.scene;
  }

  get hasMoveControl(): boolean {
    return this.moveControl.definition.type !== MoveControl;
  }

  /** The channels that no goal may hold just now. */
  get blockedChannels(): number {
    if (this.health.stunned) return Channel.Move | Channel.Look | Channel.Hands;
    return this.orders.gameHasOrder ? Channel.Move : 0;
  }

  /** The owner of a request that is being made now. */
  requester(): Lifecycle | null {
    if (this.acting !== null) this.acting.hasRequests = true;
    return this.acting;
  }

  isKin(other: Entity): other is Agent {
    return other instanceof Agent && other !== this && other.species === this.species;
  }

  /** Applies new parameters. A brain or control that is unchanged carries on. */
  configure(params: MobParams): void {
    const before = this.params;
    this.params = params;
    this.health.changeMaximum(before.maxHealth, params.maxHealth);
    if (!sameValue(before.moveControl, params.moveControl)) {
      const control = params.moveControl && instantiate(params.moveControl, this);
      this.sim.teardown.retire(this.moveControl);
      this.moveControl = control ?? new MoveControl(this);
    }
    this.inventory.restock(before, params);
    this.mood.setMind(params.mind?.params ?? null);
    this.regard.refresh();
    this.blackboard.override(params.variables);
    this.thinker.setBrain(params.brain);
  }

  /** From a behaviour, lasts until that stops. From the game, until the target dies. */
  setTarget(target: Entity | null): void {
    this.targeting.set(target);
  }

  moveTo(destination: ReadonlyVec3): void {
    this.moveControl.setWantedPosition(destination);
  }

  stopMoving(): void {
    this.moveControl.stop();
  }

  hurt(amount: number, attacker: Entity | null = null): void {
    if (this.accepts("hurt", "amount", amount)) this.health.takeDamage(amount, attacker);
  }

  /** Hurts the mob, and injures one part of it too. */
  hurtPart(part: BodyPart, amount: number, attacker: Entity | null = null): void {
    if (!this.acceptsName("hurt_part", "part", part, BODY_PARTS)) return;
    if (!this.accepts("hurt_part", "amount", amount) || this.dead) return;
    this.limbs.injure(part, amount);
    this.health.takeDamage(amount, attacker);
  }

  heal(amount: number): void {
    if (this.accepts("heal", "amount", amount)) this.health.heal(amount);
  }

  stun(seconds: number): void {
    if (this.accepts("stun", "seconds", seconds)) this.health.stun(seconds);
  }

  /** A burning mob that can panic runs for water, which puts it out. Damage is up to the game. */
  setBurning(burning: boolean): void {
    this.health.state.burning = burning;
  }

  /** Knocks it back at this velocity. */
  push(velocity: ReadonlyVec3): void {
    if (isFiniteVec3(velocity)) this.body.push(velocity);
    else this.report("push() was ignored: pass a finite Vector3.");
  }

  /** Puts its feet at a point, at rest. */
  teleport(position: ReadonlyVec3): void {
    if (isFiniteVec3(position)) teleport(this, position);
    else this.report("teleport() was ignored: pass a finite Vector3.");
  }

  /** Deals damage through the victim's own `hurt`, after the tick. */
  hit(victim: Entity, damage: number): void {
    this.sim.callGame(() => this.sim.world.deliverHit(victim, damage, this));
    this.emit("attacked", victim, damage);
  }

  /** Whether a blow would land: the bodies are at most `reach` apart, with nothing between. */
  canReach(victim: Entity, reach: number): boolean {
    return isInReach(this, victim, reach);
  }

  /** Stops its behaviours and leaves its body to the game. */
  suspend(): void {
    if (this.suspended) return;
    this.suspended = true;
    this.changeHands(true);
  }

  resume(): void {
    if (!this.suspended) return;
    this.suspended = false;
    this.changeHands(false);
  }

  /** @internal For the host. */
  setPaused(paused: boolean): void {
    if (this.present) this.sim.scheduler.rota.credit(this);
    this.paused = paused;
  }

  /** @internal Its body goes to the game or to another peer, or comes back. */
  changeHands(letsGo: boolean): void {
    this.sim.defer(() => {
      if (letsGo) this.thinker.stopAll("suspended");
      loseBearings(this);
    });
  }

  /** The names of what it is doing now. */
  activity(): string[] {
    return this.thinker.roots.flatMap(runningLeaves).map((life) => life.name);
  }

  /** Every behaviour, whether it runs, and why. */
  explain(): string {
    return explainMob(this);
  }

  saveState(): string {
    return saveMob(this);
  }

  loadState(text: string): boolean {
    return loadMob(this, text);
  }

  emit(signal: MobSignal, ...args: SignalArgument[]): void {
    this.sim.emit(this, signal, args);
  }

  releaseRequests(owner: Lifecycle): void {
    this.orders.release(owner);
    this.lookControl.release(owner);
    this.jumpControl.release(owner);
    this.targeting.release(owner);
    this.swing.release(owner);
    this.body.dash.release(owner);
    this.restraint.release(owner);
    this.claim.release(owner);
  }
}
