import { Behavior } from "./behavior";
import { Shortcut, type Series } from "./series";

export type Hook =
  | "passesGate"
  | "commitGate"
  | "canUse"
  | "canContinueToUse"
  | "start"
  | "tick"
  | "answer"
  | "stop"
  | "requiresUpdateEveryTick"
  | "isInterruptible"
  | "hasChanged";

/** Which hooks a behaviour has of its own. The rest do nothing, so they are never called. */
export interface OwnHooks {
  readonly gate: boolean;
  readonly canUse: boolean;
  readonly canContinue: boolean;
  /** Whether it has any of those three. */
  readonly mayRefuse: boolean;
  readonly start: boolean;
  readonly stop: boolean;
  readonly announcesAtOnce: boolean;
  readonly shortcut: Shortcut;
}

/** One object for each combination, since a crowd's worth of copies would crowd the processor's cache. */
const shared = new Map<string, OwnHooks>();

export function ownHooksOf(behavior: Behavior): OwnHooks {
  const hooks = findHooks(behavior);
  const key = Object.values(hooks).join();
  if (!shared.has(key)) shared.set(key, hooks);
  return shared.get(key) as OwnHooks;
}

function findHooks(behavior: Behavior): OwnHooks {
  const gate = behavior.isGated;
  const canUse = overrides(behavior, "canUse");
  const canContinue = canUse || overrides(behavior, "canContinueToUse");
  const stop = overrides(behavior, "stop");
  return {
    gate,
    canUse,
    canContinue,
    mayRefuse: gate || canContinue,
    start: overrides(behavior, "start"),
    stop,
    announcesAtOnce: behavior.announces && behavior.announcesAtOnce,
    shortcut: gate || canContinue || stop ? Shortcut.None : findShortcut(behavior),
  };
}

function findShortcut(behavior: Behavior & Partial<Series>): Shortcut {
  const { announces, announcesAtOnce, flags, life, seriesResult } = behavior;
  if (seriesResult)
    return flags === 0 && !(announces && life.parent !== null) ? Shortcut.Series : Shortcut.None;
  const isLeaf = life.children.length === 0 && !overrides(behavior, "start");
  return isLeaf && !(announces && announcesAtOnce) ? Shortcut.Leaf : Shortcut.None;
}

export function overrides(behavior: Behavior, hook: Hook): boolean {
  return behavior[hook] !== Behavior.prototype[hook];
}
