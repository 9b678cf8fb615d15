import { Behavior } from "../behavior/behavior";
import { Lifecycle } from "../behavior/lifecycle";
import { Part } from "../declaration/part";
import { GroundPath } from "../navigation/ground_path";
import { VolumePath } from "../navigation/volume_path";
import type { Agent } from "./agent";
import { Entity } from "./entity";

type Fields = Record<string, unknown>;

/** How many lists, records and helpers may lie between a part and one that it holds. */
const DEEPEST = 6;

/**
 * Cuts the links of a part and of the parts inside it, or of all of a mob's. Only parts and what is
 * tied to their lifecycles are changed, as anything else may be shared.
 */
export function dismantle(top: Part | Agent, blank: Agent): void {
  const mob = top instanceof Part ? top.mob : top;
  const search = new PartSearch(mob, top !== mob);
  const { thinker, moveControl, mood } = mob;
  if (top !== mob) search.look(top, 0);
  // Several mobs share the blank's parts.
  else if (thinker !== blank.thinker) search.look([thinker.roots, moveControl, mood], -1);
  // The list grows as it is walked, which spends no stack on a deep brain.
  for (let i = 0; i < search.found.length; i++) {
    const part = search.found[i] as unknown as Fields;
    for (const key of Object.keys(part)) {
      const value = part[key];
      if (value === null || (typeof value !== "object" && typeof value !== "function")) continue;
      if (key === "mob" || key === "params" || key === "definition" || key === "state") continue;
      if (key === "life") {
        search.look((value as Lifecycle).children, 0);
      } else {
        search.look(value, 0);
        Reflect.set(part, key, null);
      }
    }
  }
  for (const part of search.found) if (part instanceof Behavior) cutLoose(part.life, blank);
}

class PartSearch {
  readonly found: Part[] = [];
  private readonly seen = new Set<unknown>();

  /** With `livesOn`, what the mob still uses is left out. */
  constructor(
    private readonly mob: Agent,
    private readonly livesOn: boolean,
  ) {
    if (livesOn) for (const own of Object.values(mob)) this.seen.add(own);
  }

  look(value: unknown, depth: number): void {
    if (typeof value !== "object" || value === null || this.seen.has(value)) return;
    if (value instanceof Lifecycle) return this.look(value.behavior, depth);
    if (value instanceof Part) {
      this.seen.add(value);
      if (this.isOver(value)) this.found.push(value);
    } else if (value instanceof GroundPath || value instanceof VolumePath) {
      // It may be waiting in the queue.
      value.status = "none";
      if (value instanceof VolumePath) value.aim(value.destination);
    } else if (depth < DEEPEST && this.mayHoldParts(value)) {
      this.untie(value as Fields);
      const items = value instanceof Map || value instanceof Set ? value.values() : null;
      for (const item of items ?? Object.values(value)) this.look(item, depth + 1);
    }
  }

  /** What the whole simulation shares is large, and has no field for one mob or behaviour. */
  private mayHoldParts(value: object): boolean {
    if (Array.isArray(value)) return typeof value[0] === "object" && !Object.isFrozen(value);
    if (value instanceof Entity || Object.isFrozen(value)) return false;
    const { mob, life } = value as Fields;
    return (
      mob === this.mob ||
      life instanceof Lifecycle ||
      value instanceof Map ||
      value instanceof Set ||
      (Object.getPrototypeOf(value) === Object.prototype && !Object.hasOwn(value, "x"))
    );
  }

  /** A behaviour's helper may have callbacks that close over itself. */
  private untie(helper: Fields): void {
    const { life } = helper;
    if (!(life instanceof Lifecycle) || !this.isOver(life.behavior)) return;
    for (const key of Object.keys(helper))
      if (typeof helper[key] === "function") Reflect.set(helper, key, null);
  }

  private isOver(part: Part): boolean {
    return part.mob === this.mob && !(this.livesOn && this.isInUse(part));
  }

  private isInUse(part: Part): boolean {
    if (!(part instanceof Behavior)) return false;
    let { life } = part;
    while (life.parent?.children.includes(life)) life = life.parent;
    return this.mob.thinker.roots.includes(life);
  }
}

function cutLoose(life: Lifecycle, blank: Agent): void {
  const fields = life as unknown as Fields;
  for (const key of Object.keys(fields)) if (fields[key] instanceof Lifecycle) fields[key] = null;
  life.children.length = 0;
  fields.behavior = blank.goalSelector;
}
