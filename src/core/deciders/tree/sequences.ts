import { Status } from "../../behavior/status";
import { Composite } from "./composite";

export class Sequence extends Composite {
  static override help = "Runs its children in turn, until one fails.";
  override state = { place: 0, order: [] as number[] };
  /** The result that takes it on to the next child, and that it ends with after the last. */
  protected readonly carriesOn: Status = Status.Success;
  protected readonly shuffles: boolean = false;

  /** @internal */
  get seriesResult(): Status | null {
    const isPlain =
      this.start === Sequence.prototype.start && this.tick === Sequence.prototype.tick;
    return isPlain && !this.shuffles && !this.isWatchful ? this.carriesOn : null;
  }

  /** @internal */
  get seriesPlace(): number {
    return this.state.place;
  }

  /** @internal */
  set seriesPlace(place: number) {
    this.state.place = place;
  }

  override start(): void {
    const { state } = this;
    if (this.resumeAt < 0 && this.shuffles) state.order = this.shuffled();
    state.place = this.resumeAt < 0 ? 0 : this.resumeAt;
    if (!this.isWatchful) return;
    this.resumeAt = -1;
    this.forgetFrom(state.place);
  }

  override tick(): Status {
    const { state, life, carriesOn, shuffles } = this;
    const { children } = life;
    const cutIn = this.watchesSelf || this.watchesLaterChild ? this.recheck() : null;
    let status = carriesOn;
    for (let { place } = state; place < children.length && life.running; state.place = ++place) {
      status = children[shuffles ? this.childAt(place) : place].runIfEnabled();
      if (status !== carriesOn) break;
    }
    // A decorator may have kept it from starting.
    if (cutIn !== null) cutIn.resumeAt = -1;
    return status;
  }

  protected override childAt(place: number): number {
    const { order } = this.state;
    // An order from a save is no use if children have been added or removed since.
    return order.length === this.cores.length ? order[place] : place;
  }

  /** Goes back to the first watched condition that has changed. Returns the child that holds it, if one does. */
  private recheck(): Composite | null {
    const { state } = this;
    for (let place = 0; place < state.place && place < this.cores.length; place++) {
      const index = this.childAt(place);
      const core = this.cores[index];
      const inner =
        core.behavior instanceof Composite && core.behavior.watchesLater ? core.behavior : null;
      const innerPlace = inner?.findChange() ?? -1;
      if (innerPlace < 0 && !(this.watchesSelf && this.hasChangedAt(index))) continue;
      if (!this.isInterruptible()) return null;
      this.stopChildren("{0} changed", (inner?.conditionAt(innerPlace) ?? core).name);
      state.place = place;
      this.forgetFrom(place + 1);
      if (inner !== null) inner.resumeAt = innerPlace;
      return inner;
    }
    return null;
  }

  private shuffled(): number[] {
    const order = this.cores.map((_, index) => index);
    for (let i = order.length - 1; i > 0; i--) {
      const other = Math.floor(this.mob.random.range(0, i + 1));
      [order[i], order[other]] = [order[other], order[i]];
    }
    return order;
  }
}

export class Selector extends Sequence {
  static override help = "Tries its children in turn, until one succeeds.";
  protected override readonly carriesOn = Status.Failure;
}

export class RandomSequence extends Sequence {
  static override help = "Runs its children in a random order, until one fails.";
  protected override readonly shuffles = true;
}

export class RandomSelector extends Selector {
  static override help = "Tries its children in a random order, until one succeeds.";
  protected override readonly shuffles = true;
}
