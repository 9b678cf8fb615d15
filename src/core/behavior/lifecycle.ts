import { describeError } from "../declaration/part";
import type { Agent } from "../runtime/agent";
import type { Behavior } from "./behavior";
import { overrides, ownHooksOf, type Hook, type OwnHooks } from "./hooks";
import { Note, type NoteValue } from "./note";
import { RunRecord } from "./run_record";
import { linkSeries, runSeries, Shortcut } from "./series";
import { Status, type StopReason } from "./status";

const THREW = Symbol("threw");
/** A broken behaviour sits out this long, or it would keep displacing those that work. */
const SECONDS_OUT_AFTER_ERROR = 5;

/**
 * The only caller of a behaviour's hooks. It sees to it that each start has one stop, that nothing
 * ticks outside that pair, and that a hook which throws fails nothing but its own behaviour.
 */
export class Lifecycle extends RunRecord {
  parent: Lifecycle | null = null;
  private readonly mob: Agent;
  name: string;
  /** The channels taken at the start. */
  held = 0;
  readonly children: Lifecycle[] = [];
  /** Whether it is a tree's condition. */
  readonly isQuestion: boolean;
  /** Found on first use, when its constructors have all run. */
  private hooks: OwnHooks | null = null;
  private announced = false;
  private localId: string;
  private benchedUntil = 0;
  private errorReported = false;

  constructor(behavior: Behavior) {
    super(behavior);
    this.mob = behavior.mob;
    this.isQuestion = overrides(behavior, "answer");
    this.name = behavior.definition.name;
    this.localId = behavior.definition.id;
  }

  /** Unique within the mob, and unchanged by reordering. */
  get id(): string {
    return this.parent === null ? this.localId : `${this.parent.id}/${this.localId}`;
  }

  /** Its own channels and those of everything inside it. */
  get channels(): number {
    let mask = this.behavior.flags;
    for (let i = 0; i < this.children.length; i++) mask |= this.children[i].channels;
    return mask;
  }

  rename(name: string, id = name): void {
    this.name = name;
    this.localId = id;
  }

  adopt(child: Lifecycle, name?: string): void {
    if (name !== undefined) child.rename(name);
    const wanted = child.localId;
    for (let n = 2; this.children.some((other) => other.localId === child.localId); n++) {
      child.localId = `${wanted}#${n}`;
    }
    child.parent = this;
    this.children.push(child);
    this.shortcut = Shortcut.None;
  }

  disown(child: Lifecycle): void {
    child.stop("replaced");
    this.children.splice(this.children.indexOf(child), 1);
    this.shortcut = Shortcut.None;
  }

  /** With `gated` off, its considerations are not asked. */
  mayStart(gated = true): boolean {
    if (this.isBenched()) return false;
    const hooks = (this.hooks ??= ownHooksOf(this.behavior));
    this.verdict.isEmpty = true;
    if (gated && hooks.gate && !this.ask("passesGate", "")) return false;
    return !hooks.canUse || this.ask("canUse", "canUse is false");
  }

  mayContinue(gated = true): boolean {
    const hooks = (this.hooks ??= ownHooksOf(this.behavior));
    this.verdict.isEmpty = true;
    if (gated && hooks.gate && !this.ask("passesGate", "")) return false;
    return !hooks.canContinue || this.ask("canContinueToUse", "canContinueToUse is false");
  }

  /** One tick, for a decider with no choice to make. It starts first if it can, and fails if it cannot run. */
  run(): Status {
    if (this.shortcut === Shortcut.Series && this.parent?.running !== false) {
      const mob = this.mob;
      const outer = mob.acting;
      const status = runSeries(this, mob, Note.now);
      mob.acting = outer;
      return status;
    }
    const hooks = (this.hooks ??= ownHooksOf(this.behavior));
    if (this.running) {
      if (hooks.mayRefuse && this.isInterruptible() && !this.mayContinue())
        this.stop("cannot_continue");
    } else if ((!hooks.mayRefuse && this.benchedUntil === 0) || this.mayStart()) {
      this.start("");
    }
    return this.tick();
  }

  /** As `run`, but it fails if a channel that it needs is disabled. A tree's condition is only asked. */
  runIfEnabled(): Status {
    if (this.isQuestion) return this.answer();
    const { flags } = this.behavior;
    if (flags === 0 || this.isEnabled(flags, this.mob.blockedChannels)) return this.run();
    this.stop("disabled");
    return Status.Failure;
  }

  /** Asks a tree's condition, and records that as a run which has already ended. */
  answer(): Status {
    if (this.benchedUntil !== 0 && this.isBenched()) return Status.Failure;
    this.verdict.isEmpty = true;
    this.shortcut = Shortcut.Question;
    const passed = this.call("answer") === true;
    this.stopReason = passed ? "succeeded" : "failed";
    this.stoppedAt = Note.now;
    this.whyStopped.copy(this.verdict);
    return passed ? Status.Success : Status.Failure;
  }

  isInterruptible(): boolean {
    return Boolean(this.call("isInterruptible"));
  }

  hasChanged(): boolean {
    return this.call("hasChanged") === true;
  }

  wantsEveryTick(): boolean {
    return this.call("requiresUpdateEveryTick") === true;
  }

  /** `prepare` runs on its behalf just before its `start`. */
  start(why: string, a?: NoteValue, b?: NoteValue, prepare?: () => void): void {
    const { parent } = this;
    if (this.running || (parent !== null && !parent.running)) return;
    const hooks = (this.hooks ??= ownHooksOf(this.behavior));
    this.running = true;
    this.shortcut = Shortcut.None;
    // Only a decider that gives reasons has channels to settle.
    this.held = why === "" ? 0 : this.channels;
    if (why === "") this.whyStarted.isEmpty = true;
    else this.whyStarted.set(why, a, b);
    if (hooks.announcesAtOnce) this.announce();
    if (prepare !== undefined) this.attempt("a consideration", prepare);
    if (hooks.gate && this.running) this.call("commitGate");
    if (hooks.start && this.running) this.call("start");
  }

  /** Runs a user's code on its behalf, as its hooks are run. Undefined if that threw. */
  attempt<Result>(what: string, work: () => Result): Result | undefined {
    const { mob } = this;
    const outer = mob.acting;
    mob.acting = this;
    try {
      return work();
    } catch (error) {
      return void this.fault(`${what} threw ${describeError(error)}`);
    } finally {
      mob.acting = outer;
    }
  }

  /** Marks it as running without `start`, for a behaviour whose state was just loaded. */
  resume(why: string): void {
    this.running = this.hasRequests = true;
    this.shortcut = Shortcut.None;
    this.held = this.channels;
    this.whyStarted.set(why);
    this.announce();
  }

  /** Takes its last stop from a save. An error is forgotten, as the mob's clock has been set back. */
  recallStop(at: unknown, failed: boolean): void {
    this.stoppedAt = typeof at === "number" ? at : -Infinity;
    this.stopReason = typeof at !== "number" ? null : failed ? "failed" : "replaced";
    this.benchedUntil = 0;
  }

  /** Ticks it, and stops it if it has finished. */
  tick(): Status {
    if (!this.running) return Status.Failure;
    const { behavior, mob } = this;
    const outer = mob.acting;
    let status: unknown;
    this.verdict.isEmpty = true;
    // Not through `call`, as this is the busiest hook by far.
    mob.acting = this;
    try {
      status = behavior.tick();
    } catch (error) {
      this.threw("tick", error);
    }
    mob.acting = outer;
    return this.conclude(status);
  }

  /** @internal Acts on what its tick returned. */
  conclude(result: unknown): Status {
    const { behavior } = this;
    const status = result ?? behavior.defaultStatus;
    if (status === Status.Success) {
      this.stop("succeeded");
      return status;
    }
    if (status === Status.Running && this.running) {
      if (!this.announced && behavior.announces) this.announce();
      return status;
    }
    if (status === Status.Failure) this.stop("failed");
    else if (this.running)
      this.fault("tick returned no status. Return Status.Running, Success or Failure.");
    return Status.Failure;
  }

  /** Stops what runs inside it, deepest first, and then it. The detail is the current `verdict`. */
  stop(reason: StopReason): void {
    if (!this.running) return;
    const { children, mob, verdict } = this;
    this.running = false;
    this.held = 0;
    this.stopReason = reason;
    this.stoppedAt = mob.clock.now;
    if (verdict.isEmpty) this.whyStopped.isEmpty = true;
    else this.whyStopped.copy(verdict);
    for (let i = children.length - 1; i >= 0; i--) {
      if (children[i].running)
        children[i].stop(reason === "succeeded" || reason === "failed" ? "interrupted" : reason);
    }
    if (this.hooks?.stop !== false) this.call("stop", reason);
    if (this.hasRequests) mob.releaseRequests(this);
    this.hasRequests = false;
    if (this.announced) mob.emit("behavior_stopped", this.name, reason);
    this.announced = false;
    if (verdict.isEmpty && this.whyStopped.isEmpty && this.whyStarted.isEmpty) this.openShortcut();
  }

  /** @internal */
  threw(hook: Hook, error: unknown): void {
    this.fault(`${hook.endsWith("Gate") ? "a consideration" : hook} threw ${describeError(error)}`);
  }

  private openShortcut(): void {
    if (this.hooks === null || this.benchedUntil !== 0) return;
    this.shortcut = this.hooks.shortcut;
    if (this.shortcut === Shortcut.Series) linkSeries(this);
  }

  /** Selectors and brains are always on, so signals speak only of what they choose. */
  private announce(): void {
    this.announced = this.parent !== null && this.behavior.announces;
    if (this.announced) this.mob.emit("behavior_started", this.name);
  }

  private isBenched(): boolean {
    if (this.benchedUntil !== 0 && this.mob.clock.reached(this.benchedUntil)) this.benchedUntil = 0;
    return this.benchedUntil !== 0 && !this.passOver("its script threw an error");
  }

  private ask(hook: Hook, whyNot: string): boolean {
    this.verdict.isEmpty = true;
    const answer = this.call(hook);
    if (answer !== THREW && Boolean(answer)) {
      this.verdict.isEmpty = true;
      return true;
    }
    return this.verdict.isEmpty && this.passOver(whyNot);
  }

  private call(hook: Hook, reason?: StopReason): unknown {
    const { behavior, mob } = this;
    const outer = mob.acting;
    mob.acting = this;
    try {
      return behavior[hook](reason as StopReason);
    } catch (error) {
      this.threw(hook, error);
      return THREW;
    } finally {
      mob.acting = outer;
    }
  }

  private fault(problem: string): void {
    const { mob } = this;
    if (!this.errorReported) mob.report(problem, ...this.path());
    this.errorReported = true;
    this.benchedUntil = mob.clock.now + SECONDS_OUT_AFTER_ERROR;
    this.passOver("its script threw an error");
    this.stop("error");
  }

  /** The names from the top down to its own. */
  path(): string[] {
    return [...(this.parent?.path() ?? []), this.name];
  }
}
