import { Behavior } from "../behavior/behavior";
import { Lifecycle } from "../behavior/lifecycle";
import { Part } from "../declaration/part";
import { GroundPath } from "../navigation/ground_path";
import { VolumePath } from "../navigation/volume_path";
import type { Agent } from "./agent";

type Fields = Record<string, unknown>;

/** How many lists, records and helpers may lie between a part and one that it holds. */
const DEEPEST = 6;
const NOTHING: readonly unknown[] = [];

/**
 * Cuts the links of a part and of the parts inside it, or of all of a mob's. Only parts and what is
 * tied to their lifecycles are changed, as anything else may be shared.
 */
export function dismantle(top: Part | Agent, blank: Agent): void {
  const mob = top instanceof Part ? top.mob : top;
  const search = new PartSearch(mob, top !== mob);
  const { thinker, moveControl, mood } = mob;
  if (top instanceof Part) search.take(top);
  // Several mobs share the blank's parts.
  else if (thinker !== blank.thinker) search.look([thinker.roots, moveControl, mood], -1);
  // The list grows as it is walked, which spends no stack on a deep brain.
  for (let i = 0; i < search.found.length; i++) {
    const part = search.found[i] as unknown as Fields;
    const keys = Object.keys(part);
    for (let k = 0; k < keys.length; k++) {
      const key = keys[k];
      const value = part[key];
      if (typeof value === "object" ? value === null : typeof value !== "function") continue;
      if (key === "mob" || key === "params" || key === "definition" || key === "state") continue;
      if (key === "life" && (value as Lifecycle).behavior === search.found[i]) {
        search.lives.push(value as Lifecycle);
        const { children } = value as Lifecycle;
        for (let c = 0; c < children.length; c++) search.take(children[c].behavior);
      } else {
        search.look(value, 0);
        Reflect.set(part, key, null);
      }
    }
  }
  for (const life of search.lives) {
    life.parent = life.next = life.first = null;
    life.children.length = 0;
    (life as unknown as Fields).behavior = blank.thinker.goalSelector;
  }
}

class PartSearch {
  readonly found: Part[] = [];
  readonly lives: Lifecycle[] = [];
  private readonly seen = new Set<unknown>();

  /** With `livesOn`, what the mob still uses is left out. */
  constructor(
    private readonly mob: Agent,
    private readonly livesOn: boolean,
  ) {
    if (livesOn) for (const own of Object.values(mob)) this.seen.add(own);
  }

  take(part: Part): void {
    if (this.seen.has(part)) return;
    this.seen.add(part);
    if (this.isOver(part)) this.found.push(part);
  }

  /** `instanceof` is slow on QuickJS, so it is asked only of what has the right fields. */
  look(value: unknown, depth: number): void {
    if (typeof value !== "object" || value === null || !Object.isExtensible(value)) return;
    const { mob, life, behavior, status, x } = value as Fields;
    const isVector = x !== undefined && mob === undefined;
    if (isVector || this.seen.has(value)) return;
    if (behavior !== undefined && value instanceof Lifecycle) return this.look(behavior, depth);
    if (mob !== undefined && value instanceof Part) {
      this.take(value);
    } else if (
      status !== undefined &&
      (value instanceof GroundPath || value instanceof VolumePath)
    ) {
      // It may be waiting in the queue.
      value.status = "none";
      if (value instanceof VolumePath) value.aim(value.destination);
    } else if (depth < DEEPEST) {
      if (life !== undefined) this.untie(value as Fields);
      const items = this.contentsOf(value);
      for (let i = 0; i < items.length; i++)
        if (typeof items[i] === "object") this.look(items[i], depth + 1);
    }
  }

  /** What the whole simulation shares is large, and has no field for one mob or behaviour. */
  private contentsOf(value: object): readonly unknown[] {
    if (Array.isArray(value)) return typeof value[0] === "object" ? value : NOTHING;
    const { mob, life } = value as Fields;
    if (mob === this.mob || life !== undefined || value.constructor === Object)
      return Object.values(value);
    return value instanceof Map || value instanceof Set ? [...value.values()] : NOTHING;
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
