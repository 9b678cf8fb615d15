import { Agent, catalogue, define, Entity, Goal, Status } from "../../src/core";
import { TICK } from "../../src/core/base/clock";
import { Simulation } from "../../src/core/kernel/simulation";
import { emptyWorld } from "../../src/core/tooling/scene/check_mob";

/** Writes its starts, ticks and stops into `calls`. Set its fields to steer it. */
export class Spy extends Goal {
  usable = true;
  interruptible = true;
  everyTick = false;
  status = Status.Running;
  throwsIn = "";
  /** Extra work, by the name of the hook that does it. */
  on = {};

  constructor(mob, calls, label, settings = {}) {
    super(mob);
    Object.assign(this, { calls, label }, settings);
  }

  canUse() {
    return this.answer("canUse", this.usable);
  }

  canContinueToUse() {
    return this.answer("canContinueToUse", this.continues ?? super.canContinueToUse());
  }

  isInterruptible() {
    return this.answer("isInterruptible", this.interruptible);
  }

  requiresUpdateEveryTick() {
    return this.answer("requiresUpdateEveryTick", this.everyTick);
  }

  start() {
    this.calls.push(`${this.label} start`);
    this.answer("start");
  }

  tick() {
    this.calls.push(`${this.label} tick`);
    return this.answer("tick", this.status);
  }

  stop(reason) {
    this.calls.push(`${this.label} stop ${reason}`);
    this.answer("stop");
  }

  answer(hook, value) {
    this.on[hook]?.();
    if (this.throwsIn === hook) throw new Error("boom");
    return value;
  }
}

/** One mob in an empty world, ticked by hand. */
export class Rig {
  calls = [];
  problems = [];
  signals = [];
  groups = {};

  constructor(seed = 1) {
    this.sim = new Simulation(
      {
        ...emptyWorld((message) => this.problems.push(message)),
        emitSignal: (_, signal, args) => this.signals.push([signal, ...args]),
        group: (name) => this.groups[name] ?? [],
        deliverHit: (victim, damage, attacker) => victim.hurt?.(damage, attacker),
        keyOf: (entity) => entity.name,
        entityAt: (key) => this.sim.entities.find(({ name }) => name === key) ?? null,
      },
      seed,
    );
    this.mob = this.addMob("Cow");
  }

  addMob(name, position = {}, params = {}) {
    const mob = Object.assign(new Agent(this.sim), { name, place: name });
    Object.assign(mob.position, position);
    mob.body.hasShape = false;
    this.configure(mob, params);
    this.sim.add(mob);
    return mob;
  }

  configure(mob, params) {
    mob.configure(define(Agent, { ...mob.params, ...params }).params);
  }

  player(position, groups = []) {
    const player = this.entity("Player");
    Object.assign(player.position, position);
    for (const group of ["players", ...groups]) (this.groups[group] ??= []).push(player);
    return player;
  }

  prop(name, position, params = {}) {
    const { type } = catalogue.find((entry) => entry.name === name);
    const prop = new type(this.sim);
    prop.configure(define(type, params).params);
    Object.assign(prop.position, position);
    this.sim.props.add(prop);
    return prop;
  }

  spy(label, settings) {
    return new Spy(this.mob, this.calls, label, settings);
  }

  goal(priority, label, settings, selector = this.mob.goalSelector) {
    const spy = this.spy(label, settings);
    selector.addGoal(priority, spy, label);
    return spy;
  }

  entity(name) {
    const entity = Object.assign(new Entity(), { name });
    this.sim.add(entity);
    return entity;
  }

  /** Returns the calls made since it last returned. */
  tick(count = 1) {
    for (let i = 0; i < count; i++) this.sim.step(TICK);
    return this.calls.splice(0);
  }

  /** A goal selector's full pass, and the tick after it. */
  pass() {
    return this.tick(2);
  }
}
