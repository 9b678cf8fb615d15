import type { Entity } from "../base/entity";
import type { Simulation } from "../kernel/simulation";

/** A list that is shorter than this is quicker to search than to index. */
const WORTH_INDEXING = 16;

/** Answers whether something is in a group, at the same cost however large that is. */
export class Groups {
  /** A host hands out a new list whenever a group has changed. */
  private readonly indexes = new WeakMap<readonly Entity[], Set<Entity>>();

  constructor(private readonly sim: Simulation) {}

  has(group: string, entity: Entity): boolean {
    const members = this.sim.world.group(group);
    if (members.length < WORTH_INDEXING) return members.includes(entity);
    const index = this.indexes.get(members) ?? new Set(members);
    this.indexes.set(members, index);
    return index.has(entity);
  }
}
