import type { StateChecks } from "../../base/schema/state_checks";
import type { Lifecycle } from "../../kernel/behavior/lifecycle";
import { Status } from "../../kernel/behavior/status";
import { Composite } from "./composite";

export class Sequence extends Composite {
  static override help = "Runs its children in turn, until one fails.";
  /** @internal */
  static override readonly stateChecks: StateChecks = {
    place: (place) => typeof place === "number",
  };

  override state = { place: 0, order: [] as number[] };
  /** The result that takes it on to the next child, and that it ends with after the last. */
  protected readonly carriesOn: Status = Status.Success;
  protected readonly shuffles: boolean = false;

  /** @internal */
  override grow(): void {
    super.grow();
    if (!this.isWatchful && !this.shuffles && this.tick === Sequence.prototype.tick)
      this.onlyRunChildren(this.carriesOn);
    else this.life.lineUp(this.life.children);
  }

  override tick(): Status {
    const { life, state } = this;
    const { children } = life;
    if (life.carriesOn !== null) return life.runChildren(this.carriesOn);
    if (!life.hasTicked) this.begin();
    const cutIn = this.watchesSelf || this.watchesLaterChild ? this.recheck() : null;
    life.cursor = children.at(this.childAt(state.place)) ?? null;
    const status = life.runChildren(this.carriesOn);
    while (
      life.running &&
      status === Status.Running &&
      children[this.childAt(state.place)] !== life.cursor
    )
      state.place++;
    // A decorator may have kept it from starting.
    if (cutIn !== null) cutIn.resumeAt = -1;
    return status;
  }

  /** @internal It keeps its children by position, and a designer may have moved those. */
  override afterLoad(): void {
    const { state } = this;
    const { children, running } = this.life;
    const isWhole =
      state.order?.length === children.length &&
      children.every((_, index) => state.order.includes(index));
    if (!isWhole) state.order = [];
    const index = children.findIndex((child) => child.running);
    this.lineUp();
    if (!running) return;
    state.place =
      this.life.carriesOn === null ? Math.max(0, isWhole ? state.order.indexOf(index) : index) : 0;
    if (index >= 0) this.life.cursor = children[index];
  }

  /** @internal */
  override runsAfter(child: Lifecycle): Lifecycle[] {
    const { children } = this.life;
    if (this.carriesOn !== Status.Success) return [];
    return children.slice(this.shuffles ? 0 : children.indexOf(child) + 1);
  }

  protected override childAt(place: number): number {
    const { order } = this.state;
    // An order from a save is no use if children have been added or removed since.
    return order.length === this.cores.length ? order[place] : place;
  }

  /** In place of a `start`, which a plain sequence is quicker without. */
  private begin(): void {
    const { state } = this;
    if (this.resumeAt < 0 && this.shuffles) {
      state.order = this.shuffled();
      this.lineUp();
    }
    state.place = Math.max(0, this.resumeAt);
    this.resumeAt = -1;
    if (this.isWatchful) this.forgetFrom(state.place);
  }

  private lineUp(): void {
    const { children } = this.life;
    this.life.lineUp(children.map((_, place) => children[this.childAt(place)]));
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
