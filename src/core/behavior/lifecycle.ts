import { describeError } from "../declaration/part";
import type { Behavior } from "./behavior";
import { Note, type NoteValue } from "./note";
import { Status, type StopReason } from "./status";

type Hook =
  | "passesGate"
  | "commitGate"
  | "canUse"
  | "canContinueToUse"
  | "start"
  | "tick"
  | "stop"
  | "requiresUpdateEveryTick"
  | "isInterruptible"
  | "hasChanged";

const THREW = Symbol("threw");
/** A broken behaviour sits out this long, or it would keep displacing those that work. */
const SECONDS_OUT_AFTER_ERROR = 5;

/**
 * The only caller of a behaviour's hooks. It sees to it that each start has one stop, that nothing
 * ticks outside that pair, and that a hook which throws fails nothing but its own behaviour.
 */
export class Lifecycle {
  name: string;
  running = false;
  /** The channels taken at the start. */
  held = 0;
  parent: Lifecycle | null = null;
  readonly children: Lifecycle[] = [];

  /** Why it last started. */
  readonly whyStarted = new Note();
  stopReason: StopReason | null = null;
  stoppedAt = -Infinity;
  /** The detail behind `stopReason`. */
  readonly whyStopped = new Note();
  /** Why it was last passed over, or why its latest hook said no. */
  readonly verdict = new Note();

  private localId: string;
  private benchedUntil = 0;
  private errorReported = false;

  constructor(readonly behavior: Behavior) {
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
  }

  disown(child: Lifecycle): void {
    child.stop("replaced");
    this.children.splice(this.children.indexOf(child), 1);
  }

  /** With `gated` off, its considerations are not asked. */
  mayStart(gated = true): boolean {
    if (!this.behavior.mob.clock.reached(this.benchedUntil)) {
      return this.passOver("its script threw an error");
    }
    return (!gated || this.ask("passesGate", "")) && this.ask("canUse", "canUse is false");
  }

  mayContinue(gated = true): boolean {
    return (
      (!gated || this.ask("passesGate", "")) &&
      this.ask("canContinueToUse", "canContinueToUse is false")
    );
  }

  /** Whether none of the `needed` channels is `disabled`. Records it if one is. */
  isEnabled(needed: number, disabled: number): boolean {
    return (
      (needed & disabled) === 0 || this.passOver("{0:channels} is disabled", needed & disabled)
    );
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

  /** Records why a decider did not choose it. */
  passOver(why: string, a?: NoteValue, b?: NoteValue, c?: NoteValue): false {
    this.verdict.set(why, a, b, c);
    return false;
  }

  /** `prepare` runs on its behalf just before its `start`. */
  start(why: string, a?: NoteValue, b?: NoteValue, prepare?: () => void): void {
    if (this.running || this.parent?.running === false) return;
    this.resume(why, a, b);
    if (prepare !== undefined) this.attempt("a consideration", prepare);
    if (this.running && this.call("commitGate") !== THREW) this.call("start");
  }

  /** Runs a user's code on its behalf, as its hooks are run. Undefined if that threw. */
  attempt<Result>(what: string, work: () => Result): Result | undefined {
    const { mob } = this.behavior;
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
  resume(why: string, a?: NoteValue, b?: NoteValue): void {
    this.running = true;
    this.held = this.channels;
    this.whyStarted.set(why, a, b);
    if (this.isAnnounced) this.behavior.mob.emit("behavior_started", this.name);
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
    this.verdict.set("");
    const status = this.call("tick") ?? this.behavior.defaultStatus;
    if (status === Status.Running) return this.running ? status : Status.Failure;
    if (status === Status.Success) this.stop("succeeded");
    else if (status === Status.Failure) this.stop("failed");
    else this.fault("tick returned no status. Return Status.Running, Success or Failure.");
    return status === Status.Success ? status : Status.Failure;
  }

  /** Stops what runs inside it, deepest first, and then it. The detail is the current `verdict`. */
  stop(reason: StopReason): void {
    if (!this.running) return;
    this.running = false;
    this.held = 0;
    this.stopReason = reason;
    this.stoppedAt = this.behavior.mob.now;
    this.whyStopped.copy(this.verdict);
    const inherited = reason === "succeeded" || reason === "failed" ? "interrupted" : reason;
    for (let i = this.children.length - 1; i >= 0; i--) this.children[i].stop(inherited);
    this.call("stop", reason);
    this.behavior.mob.releaseRequests(this);
    if (this.isAnnounced) this.behavior.mob.emit("behavior_stopped", this.name, reason);
  }

  /** Selectors and brains are always on, so signals speak only of what they choose. */
  private get isAnnounced(): boolean {
    return this.parent !== null && this.behavior.announces;
  }

  private ask(hook: Hook, whyNot: string): boolean {
    this.verdict.set("");
    const answer = this.call(hook);
    if (answer !== THREW && Boolean(answer)) {
      this.verdict.set("");
      return true;
    }
    return this.verdict.isEmpty && this.passOver(whyNot);
  }

  private call(hook: Hook, reason?: StopReason): unknown {
    const { behavior } = this;
    const outer = behavior.mob.acting;
    behavior.mob.acting = this;
    try {
      return behavior[hook](reason as StopReason);
    } catch (error) {
      this.fault(
        `${hook.endsWith("Gate") ? "a consideration" : hook} threw ${describeError(error)}`,
      );
      return THREW;
    } finally {
      behavior.mob.acting = outer;
    }
  }

  private fault(problem: string): void {
    const { mob } = this.behavior;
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
