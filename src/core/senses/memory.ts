import { copy, vec3, type ReadonlyVec3 } from "../math/vec3";
import type { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";

const CAPACITY = 8;

export class Sighting {
  who: Entity | null = null;
  readonly where = vec3();
  when = -Infinity;
}

/** Where and when a mob last knew a few others to be. The oldest gives way to the newest. */
export class Memory {
  readonly state = { sightings: [] as Sighting[] };

  constructor(private readonly mob: Agent) {}

  note(who: Entity): void {
    const sighting = this.find(who) ?? this.makeRoom();
    sighting.who = who;
    sighting.when = this.mob.now;
    copy(sighting.where, who.position);
  }

  /** Seconds since `who` was last noticed, or Infinity if it is forgotten. */
  ageOf(who: Entity): number {
    const age = this.mob.now - (this.find(who)?.when ?? -Infinity);
    return age <= this.mob.params.memoryDuration ? age : Infinity;
  }

  placeOf(who: Entity): ReadonlyVec3 | null {
    return this.ageOf(who) === Infinity ? null : (this.find(who)?.where ?? null);
  }

  /** The living enemy that it noticed last, unless it has forgotten them all. */
  lastEnemy(): Entity | null {
    let last: Sighting | null = null;
    const { sightings } = this.state;
    for (let i = 0; i < sightings.length; i++) {
      const { who, when } = sightings[i];
      if (!who?.alive || this.ageOf(who) === Infinity || when <= (last?.when ?? -Infinity))
        continue;
      if (this.mob.regard.couldBeEnemy(who)) last = sightings[i];
    }
    return last?.who ?? null;
  }

  forget(who: Entity): void {
    const sighting = this.find(who);
    if (sighting !== undefined) sighting.when = -Infinity;
  }

  private find(who: Entity): Sighting | undefined {
    const { sightings } = this.state;
    for (let i = 0; i < sightings.length; i++) if (sightings[i].who === who) return sightings[i];
    return undefined;
  }

  private makeRoom(): Sighting {
    const { sightings } = this.state;
    if (sightings.length < CAPACITY) {
      sightings.push(new Sighting());
      return sightings[sightings.length - 1];
    }
    const { target } = this.mob;
    let oldest = sightings[sightings[0].who === target ? 1 : 0];
    for (let i = 0; i < CAPACITY; i++) {
      if (sightings[i].when < oldest.when && sightings[i].who !== target) oldest = sightings[i];
    }
    return oldest;
  }
}
