import type { Entity } from "../../base/entity";
import type { Agent } from "../../kernel/agent";
import { Mood } from "../mind/mood";

/** Passes a mood event to those of a mob's species that see it. */
export function alertWitnesses(mob: Agent, event: string, size = 1): void {
  const nearby: Entity[] = [];
  // Its kin see about as far as it does.
  mob.sim.grid.near(mob.position, 2 * mob.params.sightRange, nearby);
  for (const other of nearby) {
    const cares = mob.isKin(other) && other.find(Mood)?.hasTriggers === true;
    if (cares && other.sight.canSee(mob)) other.mood.trigger(event, size);
  }
}
