import type { Behavior } from "./behavior";
import type { Lifecycle } from "./lifecycle";
import { Note, type NoteValue } from "./note";
import { Shortcut } from "./series";
import { Status, type StopReason } from "./status";

/** Whether a behaviour runs, how its last run ended, and why. */
export class RunRecord {
  // Those that a series reads come first. Ticking a crowd's trees is mostly waiting for memory.
  /** @internal Open only while there are no reasons on record, as the short way would not clear them. */
  shortcut: Shortcut = Shortcut.None;
  /** @internal The child of the same series that comes after it. */
  next: Lifecycle | null = null;
  stopReason: StopReason | null = null;
  stoppedAt = -Infinity;
  running = false;
  /** @internal For a series: its first child, and the result that takes it on to the next. */
  first: Lifecycle | null = null;
  /** @internal */
  carriesOn: Status = Status.Success;
  readonly behavior: Behavior;
  /** Whether it may own a request, which then has to be withdrawn when it stops. */
  hasRequests = false;

  /** Why it last started. */
  readonly whyStarted = new Note();
  /** The detail behind `stopReason`. */
  readonly whyStopped = new Note();
  /** Why it was last passed over, or why its latest hook said no. */
  readonly verdict = new Note();

  constructor(behavior: Behavior) {
    this.behavior = behavior;
  }

  /** Records why a decider did not choose it. */
  passOver(why: string, a?: NoteValue, b?: NoteValue, c?: NoteValue): false {
    this.verdict.set(why, a, b, c);
    this.shortcut = Shortcut.None;
    return false;
  }

  /** Records the consideration that failed it. */
  blame(culprit: string, finding: Note): void {
    this.verdict.blame(culprit, finding);
    this.shortcut = Shortcut.None;
  }

  /** Whether none of the `needed` channels is `disabled`. Records it if one is. */
  isEnabled(needed: number, disabled: number): boolean {
    return (
      (needed & disabled) === 0 || this.passOver("{0:channels} is disabled", needed & disabled)
    );
  }
}
