import { Behavior } from "./behavior";

export type Hook =
  | "passesGate"
  | "commitGate"
  | "canUse"
  | "canContinueToUse"
  | "start"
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
}

/** One object for each combination, since a crowd's worth of copies would crowd the processor's cache. */
const shared = new Map<number, OwnHooks>();

export function ownHooksOf(behavior: Behavior): OwnHooks {
  const hooks = findHooks(behavior);
  const key = Object.values(hooks).reduce((bits: number, has) => 2 * bits + Number(has), 0);
  if (!shared.has(key)) shared.set(key, hooks);
  return shared.get(key) as OwnHooks;
}

function findHooks(behavior: Behavior): OwnHooks {
  const gate = behavior.isGated;
  const canUse = overrides(behavior, "canUse");
  const canContinue = canUse || overrides(behavior, "canContinueToUse");
  return {
    gate,
    canUse,
    canContinue,
    mayRefuse: gate || canContinue,
    start: overrides(behavior, "start"),
    stop: overrides(behavior, "stop"),
    announcesAtOnce: behavior.announces && behavior.announcesAtOnce,
  };
}

export function overrides(behavior: Behavior, hook: Hook): boolean {
  return behavior[hook] !== Behavior.prototype[hook];
}
