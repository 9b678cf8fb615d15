import type { Entity } from "../runtime/entity";
import type { Groups } from "../runtime/groups";
import type { World } from "../runtime/world";

export const PERSON_GROUPS = ["players", "npcs"] as const;

/** The players and NPCs: those who leave a scent, and toward whom creatures have seven attitudes. */
export class Persons {
  /** The living, each once, the players first. */
  readonly all: Entity[] = [];

  constructor(
    private readonly world: World,
    private readonly groups: Groups,
  ) {}

  /** Asking for the groups also makes the host track their members, so they can be bumped and hit. */
  update(): void {
    let count = 0;
    for (let group = 0; group < PERSON_GROUPS.length; group++) {
      const members = this.world.group(PERSON_GROUPS[group]);
      for (let i = 0; i < members.length; i++) {
        const isListed = group > 0 && this.groupOf(members[i]) !== PERSON_GROUPS[group];
        if (members[i].alive && !isListed) this.all[count++] = members[i];
      }
    }
    this.all.length = count;
  }

  groupOf(entity: Entity): string | null {
    for (let group = 0; group < PERSON_GROUPS.length; group++) {
      if (this.groups.has(PERSON_GROUPS[group], entity)) return PERSON_GROUPS[group];
    }
    return null;
  }
}
