import { noteFirstFields } from "../../base/schema/fill_state";
import { Behavior } from "./behavior";

export type Hook =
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
  /** Whether it has none of the above. */
  readonly hasNone: boolean;
}

/** One object for each combination, since a crowd's worth of copies would crowd the processor's cache. */
const shared = new Map<string, OwnHooks>();

export function ownHooksOf(behavior: Behavior): OwnHooks {
  noteFirstFields(behavior);
  const hooks = findHooks(behavior);
  const key = Object.values(hooks).join();
  if (!shared.has(key)) shared.set(key, hooks);
  return shared.get(key) as OwnHooks;
}

function findHooks(behavior: Behavior): OwnHooks {
  const gate = behavior.isGated;
  const canUse = overrides(behavior, "canUse");
  const canContinue = canUse || overrides(behavior, "canContinueToUse");
  const mayRefuse = gate || canContinue;
  const [start, stop] = [overrides(behavior, "start"), overrides(behavior, "stop")];
  const announcesAtOnce =
    behavior.announces && behavior.announcesAtOnce && behavior.life.parent !== null;
  const hasNone = !(mayRefuse || start || stop || announcesAtOnce);
  return { gate, canUse, canContinue, mayRefuse, start, stop, announcesAtOnce, hasNone };
}

function overrides(behavior: Behavior, hook: Hook): boolean {
  return behavior[hook] !== Behavior.prototype[hook];
}
