import type { Entity } from "../../base/entity";
import { copy, distance, vec3, type ReadonlyVec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import { Component, type Fact } from "../../kernel/component";
import { Mood } from "../mind/mood";

export const GOOD_HEARING_GAIN = 2;
const GOOD_HEARING_PERSISTENCE = 6;

/** How far off, each way along the ground, a sound of this heard volume may seem. */
export function blurFor(heard: number): number {
  return heard < 2 ? 10 : heard < 5 ? 5 : heard < 10 ? 3 : heard < 20 ? 1 : 0;
}

/** The one sound that a mob has in mind. A new one replaces it if it is at least as loud as that is by now. */
export class Hearing extends Component {
  /** @internal */
  static readonly saved = {
    hearing: save.group(
      save.inState({
        place: save.point,
        volume: save.amount,
        heardAt: save.moment,
        until: save.moment,
        source: save.entity,
        count: save.count,
      }),
    ),
  };

  override readonly state = {
    place: vec3(),
    /** As heard, so less the distance. */
    volume: 0,
    heardAt: -Infinity,
    until: 0,
    source: null as Entity | null,
    /** Goes up with each sound that it takes up. */
    count: 0,
  };

  get hasSound(): boolean {
    return !this.mob.clock.reached(this.state.until);
  }

  hear(place: ReadonlyVec3, volume: number, source: Entity | null): void {
    const { mob, state } = this;
    const acuity = mob.params.mind?.params.hearing ?? "normal";
    const good = acuity === "good";
    const heard = volume * (good ? GOOD_HEARING_GAIN : 1) - distance(mob.position, place);
    if (heard <= 0 || acuity === "none" || source === mob) return;
    mob.find(Mood)?.trigger("sound", heard);
    const until = mob.now + heard * (good ? GOOD_HEARING_PERSISTENCE : 1);
    if (until < state.until) return;
    const blur = blurFor(heard);
    copy(state.place, place);
    state.place.x += mob.random.range(-blur, blur);
    state.place.z += mob.random.range(-blur, blur);
    state.volume = heard;
    state.heardAt = mob.now;
    state.until = until;
    state.source = source;
    state.count++;
    mob.emit("sound_heard", { ...state.place }, heard);
  }

  forget(): void {
    this.state.until = 0;
  }

  /** @internal */
  override facts(): Fact[] {
    if (!this.hasSound) return [["heard", "nothing"]];
    const { source, volume, heardAt } = this.state;
    const age = (this.mob.now - heardAt).toFixed(1);
    return [["heard", `${source?.name ?? "a sound"} at volume ${volume.toFixed(1)}, ${age} s ago`]];
  }
}
