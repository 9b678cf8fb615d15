import { Agent, Entity, Goal, Status } from "../../src/core";
import { TICK } from "../../src/core/runtime/clock";
import { Simulation } from "../../src/core/runtime/simulation";
import { emptyWorld } from "../../src/core/scene/check_mob";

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

  constructor(seed = 1) {
    this.sim = new Simulation(
      {
        ...emptyWorld((message) => this.problems.push(message)),
        emitSignal: (_, signal, args) => this.signals.push([signal, ...args]),
        keyOf: (entity) => entity.name,
        entityAt: (key) => this.sim.entities.find(({ name }) => name === key) ?? null,
      },
      seed,
    );
    this.mob = Object.assign(new Agent(this.sim), { name: "Cow", place: "Cow" });
    this.mob.body.hasShape = false;
    this.sim.add(this.mob);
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
