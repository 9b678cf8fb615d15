import type { Agent } from "../runtime/agent";
import type { Lifecycle } from "./lifecycle";
import { Status } from "./status";

/** How a behaviour can be run without the full round of `start`, `tick` and `stop`. */
export const Shortcut = { None: 0, Question: 1, Leaf: 2, Series: 3 } as const;
export type Shortcut = (typeof Shortcut)[keyof typeof Shortcut];

/** A decider that may do nothing but run its children in turn. */
export interface Series {
  /** The result that takes it on to the next child. Null if there is more to it than that. */
  readonly seriesResult: Status | null;
  /** The child that it has got to, while it runs. */
  seriesPlace?: number;
}

interface Question {
  readonly state: { passed: boolean | null };
  test(): unknown;
}

// QuickJS would look each of these up again at every use.
const { Running, Success, Failure } = Status;
const { None: NONE, Question: QUESTION, Leaf: LEAF, Series: SERIES } = Shortcut;

export function linkSeries(life: Lifecycle): void {
  const { children } = life;
  life.carriesOn = seriesOf(life).seriesResult as Status;
  life.first = children.at(0) ?? null;
  for (let i = 0; i < children.length; i++) children[i].next = children.at(i + 1) ?? null;
}

/**
 * The lifecycle's short way through a tree. Most tasks have no `start` or `stop` and give no reasons, so
 * all that a run leaves behind is its result. The records are the same as the long way would make.
 */
export function runSeries(life: Lifecycle, mob: Agent, now: number): Status {
  const carriesOn = life.carriesOn;
  let status: Status = carriesOn;
  let child = life.running
    ? (life.children.at(seriesOf(life).seriesPlace ?? 0) ?? null)
    : life.first;
  life.running = true;
  for (; child !== null; child = child.next) {
    const shortcut = child.shortcut;
    if (shortcut === SERIES) {
      status = runSeries(child, mob, now);
    } else if (shortcut === QUESTION) {
      const question = child.behavior as unknown as Question;
      status = Failure;
      mob.acting = child;
      try {
        if ((question.state.passed = !!question.test())) status = Success;
      } catch (error) {
        child.threw("answer", error);
      }
      child.stopReason = status === Success ? "succeeded" : "failed";
      child.stoppedAt = now;
      if (child.shortcut === NONE) child.whyStopped.copy(child.verdict);
    } else if (shortcut === LEAF && !child.running && child.behavior.flags === 0) {
      let result: unknown;
      child.running = true;
      mob.acting = child;
      try {
        result = child.behavior.tick();
      } catch (error) {
        child.threw("tick", error);
      }
      if (result === Success && child.shortcut === LEAF && child.running && !child.hasRequests) {
        status = Success;
        child.running = false;
        child.stopReason = "succeeded";
        child.stoppedAt = now;
      } else {
        status = child.conclude(result);
      }
    } else {
      status = child.runIfEnabled();
    }
    if (!life.running) return status === Success ? Success : Failure;
    if (status !== carriesOn) break;
  }
  if (status === Running) {
    const series = seriesOf(life);
    if (series.seriesPlace !== undefined)
      series.seriesPlace = life.children.indexOf(child as Lifecycle);
  } else {
    life.running = false;
    life.stopReason = status === Success ? "succeeded" : "failed";
    life.stoppedAt = now;
  }
  return status;
}

function seriesOf({ behavior }: Lifecycle): Series {
  return behavior as unknown as Series;
}
