import type { Entity } from "../../base/entity";
import { copy, vec3, type ReadonlyVec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import { Component, type Fact } from "../../kernel/component";

const CAPACITY = 8;

export class Sighting {
  who: Entity | null = null;
  readonly where = vec3();
  when = -Infinity;
}

const savedSighting = save.fields(
  { who: save.entity, where: save.point, when: save.moment },
  { blank: () => new Sighting() },
);

/** Where and when a mob last knew a few others to be. The oldest gives way to the newest. */
export class Memory extends Component {
  /** @internal */
  static readonly saved = {
    memory: save.group(save.inState({ sightings: save.listOf(savedSighting, 1000) })),
  };

  override readonly state = { sightings: [] as Sighting[] };

  note(who: Entity): void {
    const sighting = this.find(who) ?? this.makeRoom();
    sighting.who = who;
    sighting.when = this.mob.now;
    copy(sighting.where, who.position);
  }

  /** Seconds since `who` was last noticed, or Infinity if it is forgotten. */
  ageOf(who: Entity): number {
    const age = this.mob.now - (this.find(who)?.when ?? -Infinity);
    return age <= this.mob.params.memoryDuration && !this.mob.isApartFrom(who) ? age : Infinity;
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
      if (this.mob.relations.couldBeEnemy(who)) last = sightings[i];
    }
    return last?.who ?? null;
  }

  forget(who: Entity): void {
    const sighting = this.find(who);
    if (sighting !== undefined) sighting.when = -Infinity;
  }

  /** @internal */
  override facts(): Fact[] {
    const known = this.state.sightings.flatMap(({ who, when }): Fact[] =>
      who?.present && this.ageOf(who) < Infinity
        ? [["noticed", `${who.name} ${(this.mob.now - when).toFixed(1)} s ago`]]
        : [],
    );
    return known.length > 0 ? known : [["noticed", "nobody"]];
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
