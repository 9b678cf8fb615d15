import type { Report } from "../../declaration/compile";
import type { Definition } from "../../declaration/definition";
import { names, resource, type Param } from "../../declaration/params";

export const RELATIONS = ["friendly", "neutral", "by_mood", "hostile"] as const;
export type Relation = (typeof RELATIONS)[number];

/** In a list of names, every faction that no list names. */
const EVERYONE_ELSE = "*";

export interface FactionParams {
  readonly parent: Definition<typeof Faction> | null;
  readonly friendly: readonly string[];
  readonly neutral: readonly string[];
  readonly byMood: readonly string[];
  readonly hostile: readonly string[];
}

/** The declaration of the Faction resource. Others are listed by name, as files cannot form a loop. */
export class Faction {
  static readonly specs: Readonly<Record<keyof FactionParams, Param>> = {
    parent: resource(() => Faction, { help: "It inherits this one's relations, and its enemies." }),
    friendly: names({ help: "Factions that it never attacks, and takes care not to hit." }),
    neutral: names({ help: "Factions that it leaves alone, however angry it is." }),
    byMood: names({ help: "Factions that it attacks at an anger of 10, unless it is afraid." }),
    hostile: names({ help: 'Factions that it attacks. In any list, "*" is everyone else.' }),
  };
  static readonly help = "A side. Its resource_name is what other factions list it by.";
  static readonly noLoops = "A faction cannot be its own ancestor";
  declare readonly params: FactionParams;

  static check({ name, params }: Definition<typeof Faction>, report: Report): void {
    if (name === "Faction") report("it has no name for others to list. Set its resource_name.");
    const listed = RELATIONS.flatMap((relation) => [...new Set(listFor(params, relation))]);
    for (const other of new Set(listed.filter((one, index) => listed.indexOf(one) < index))) {
      report(`"${other}" is in two of its lists. Keep it in one.`);
    }
  }
}

/** A faction's name, then its ancestors'. */
export function lineageOf(faction: Definition<typeof Faction> | null): string[] {
  return faction === null ? [] : [faction.name, ...lineageOf(faction.params.parent)];
}

/**
 * What `faction` thinks of someone with this lineage and side, or null if it has no view. Its own word comes
 * before its parent's, and a word on the other's own faction before one on that faction's parent.
 */
export function relationOf(
  faction: Definition<typeof Faction> | null,
  lineage: readonly string[],
  side: string | null,
): Relation | null {
  if (faction === null) return null;
  for (let own: typeof faction | null = faction; own !== null; own = own.params.parent) {
    for (let i = 0; i < lineage.length; i++) {
      const relation = listing(own.params, lineage[i]);
      if (relation !== null) return relation;
      if (own === faction && lineage[i] === faction.name) return "friendly";
    }
    const toSide = side === null ? null : listing(own.params, side);
    if (toSide !== null) return toSide;
  }
  for (let own: typeof faction | null = faction; own !== null; own = own.params.parent) {
    const relation = listing(own.params, EVERYONE_ELSE);
    if (relation !== null) return relation;
  }
  return null;
}

function listing(params: FactionParams, name: string): Relation | null {
  for (let i = 0; i < RELATIONS.length; i++) {
    if (listFor(params, RELATIONS[i]).includes(name)) return RELATIONS[i];
  }
  return null;
}

function listFor(params: FactionParams, relation: Relation): readonly string[] {
  return relation === "by_mood" ? params.byMood : params[relation];
}
