import type { Entity } from "../base/entity";
import type { Simulation } from "../kernel/simulation";
import type { System } from "../kernel/system";

export const PERSON_GROUPS = ["players", "npcs"] as const;

/** The players and NPCs: those who leave a scent, and toward whom creatures have seven attitudes. */
export class Persons implements System {
  /** The living, each once, the players first. */
  readonly all: Entity[] = [];

  constructor(private readonly sim: Simulation) {}

  /** Asking for the groups also makes the host track their members, so they can be bumped and hit. */
  prepare(): void {
    if (this.sim.isIdle) return;
    let count = 0;
    for (let group = 0; group < PERSON_GROUPS.length; group++) {
      const members = this.sim.world.group(PERSON_GROUPS[group]);
      for (let i = 0; i < members.length; i++) {
        const isListed = group > 0 && this.groupOf(members[i]) !== PERSON_GROUPS[group];
        if (members[i].alive && !isListed) this.all[count++] = members[i];
      }
    }
    this.all.length = count;
  }

  groupOf(entity: Entity): string | null {
    for (let group = 0; group < PERSON_GROUPS.length; group++) {
      if (this.sim.groups.has(PERSON_GROUPS[group], entity)) return PERSON_GROUPS[group];
    }
    return null;
  }
}
