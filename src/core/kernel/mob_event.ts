import type { Agent } from "./agent";

type Listener<A, B> = (mob: Agent, a: A, b: B) => boolean | void;

/** How a layer tells, or asks, those above it. They listen in their features, in the catalogue's order. */
export class MobEvent<A = void, B = void> {
  private readonly listeners: Listener<A, B>[] = [];

  on(listener: Listener<A, B>): void {
    this.listeners.push(listener);
  }

  /** True if any listener answers so. */
  emit(mob: Agent, a: A, b: B): boolean {
    const { listeners } = this;
    let answer = false;
    for (let i = 0; i < listeners.length; i++) if (listeners[i](mob, a, b) === true) answer = true;
    return answer;
  }
}

/** Its body has gone to the game or to another peer, or has come back. */
export const controlChanged = new MobEvent();
/** Its `process_mode` has stopped it, or lets it go on. */
export const pauseChanged = new MobEvent();
/** Asks whether the game takes its body only to move it along, so that its behaviours wait and are not stopped. */
export const isBodyOnlyLent = new MobEvent();
/** It has been moved to another simulation. */
export const worldChanged = new MobEvent();
/** Asks whether something still needs a mob that has left for good. */
export const isStillNeeded = new MobEvent();
/** It has something to decide on its next tick, whatever its detail. */
export const thoughtNeeded = new MobEvent();
