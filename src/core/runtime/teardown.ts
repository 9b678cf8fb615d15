import { Agent } from "./agent";
import { dismantle } from "./dismantle";
import type { Part } from "../declaration/part";
import { Entity } from "./entity";
import type { Inhabitant } from "./inhabitant";
import type { Simulation } from "./simulation";

type InhabitantType = new (sim: Simulation) => Inhabitant;

/** What a dropped mob or prop keeps, besides its numbers and text. None of it leads back to it. */
const KEPT = new Set([...Object.keys(new Entity()), "sim", "params", "clock", "detail"]);

/**
 * Takes apart what is no longer needed. QuickJS under GodotJS frees an object only when nothing
 * refers to it, so a mob and its parts, which refer to one another, would stay for good.
 */
export class Teardown {
  private parts: Part[] = [];
  private dropped: Inhabitant[] = [];
  private readonly blanks = new Map<unknown, Inhabitant>();

  constructor(private readonly sim: Simulation) {}

  /** For a brain, goal or control that has been replaced. One made in code is its maker's to reuse. */
  retire(part: Part | null): void {
    if (part !== null && Object.isFrozen(part.definition)) this.parts.push(part);
  }

  /** For a mob or prop that is out of the scene for good. */
  drop(inhabitant: Inhabitant): void {
    this.dropped.push(inhabitant);
  }

  /** Call between ticks, when nothing that was deferred can still need them. */
  step(): void {
    if (this.parts.length + this.dropped.length === 0) return;
    const { parts, dropped } = this;
    this.parts = [];
    this.dropped = [];
    const blank = this.blankOf(Agent) as Agent;
    for (const part of parts) dismantle(part, blank);
    for (const inhabitant of dropped) {
      if (this.isStillAtWork(inhabitant)) this.dropped.push(inhabitant);
      else this.hollow(inhabitant);
    }
  }

  /** Whom a projectile spares depends on its owner's side and mood. */
  private isStillAtWork(inhabitant: Inhabitant): boolean {
    return this.sim.projectiles.flying.some(({ owner }) => owner === inhabitant);
  }

  /** Others may still hold it, so it is given the parts of a blank, which are safe to read and call. */
  private hollow(inhabitant: Inhabitant): void {
    const blank = this.blankOf(inhabitant.constructor as InhabitantType);
    if (inhabitant instanceof Agent) dismantle(inhabitant, blank as Agent);
    inhabitant.heldBy = null;
    const fields = inhabitant as unknown as Record<string, unknown>;
    for (const key of Object.keys(fields)) {
      if (Object(fields[key]) === fields[key] && !KEPT.has(key))
        fields[key] = Reflect.get(blank, key);
    }
  }

  private blankOf(type: InhabitantType): Inhabitant {
    let blank = this.blanks.get(type);
    if (blank !== undefined) return blank;
    blank = type === Agent ? deadAgent(this.sim) : new type(this.sim);
    this.blanks.set(type, blank);
    return blank;
  }
}

function deadAgent(sim: Simulation): Agent {
  // Taking a serial would shift the random streams of the mobs that come after it.
  const agent = new Agent(sim, 0);
  agent.dead = true;
  agent.health.state.lost = agent.params.maxHealth;
  return agent;
}
