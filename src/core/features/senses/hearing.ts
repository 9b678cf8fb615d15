import type { Entity } from "../../base/entity";
import { ZERO } from "../../base/math/scalar";
import { copy, distance, lerp, vec3, type ReadonlyVec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import { Component, type Fact } from "../../kernel/component";
import { MobEvent } from "../../kernel/mob_event";
import { Mood } from "../mind/mood";
import { keepInRoom, soundPathLength, type WaysRound } from "./earshot";
import { Memory } from "./memory";

export const GOOD_HEARING_GAIN = 2;
const GOOD_HEARING_PERSISTENCE = 6;
/** It places the sounds of a foe that it is listening for this much better than others. */
const ATTENTION = 4;

/** A sound has reached it, at this heard volume and from this source. */
export const soundHeard = new MobEvent<number, Entity | null>();

const guess = vec3();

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
      { unsaved: ["lastPlace"] },
    ),
  };

  override readonly state = {
    place: vec3(),
    /** As heard, so less what it lost on the way. */
    volume: ZERO,
    heardAt: -Infinity,
    until: ZERO,
    source: null as Entity | null,
    /** Goes up with each sound that it takes up. */
    count: 0,
  };

  /** @internal Where the latest sound seemed to be, for those who listen to `soundHeard`. */
  readonly lastPlace = vec3();

  get hasSound(): boolean {
    return !this.mob.clock.reached(this.state.until);
  }

  hear(
    place: ReadonlyVec3,
    volume: number,
    source: Entity | null,
    ways: WaysRound | null = null,
  ): void {
    const { mob, state } = this;
    const acuity = mob.params.mind?.params.hearing ?? "normal";
    const good = acuity === "good";
    if (acuity === "none" || source === mob) return;
    const reach = volume * (good ? GOOD_HEARING_GAIN : 1);
    const heard = reach - soundPathLength(mob, place, reach, ways);
    if (heard <= 0) return;
    mob.sim.schedule.catchUp(mob);
    const blur = blurFor(heard);
    copy(this.lastPlace, place);
    this.lastPlace.x += mob.random.range(-blur, blur);
    this.lastPlace.z += mob.random.range(-blur, blur);
    if (blur > 0) keepInRoom(mob, place, this.lastPlace);
    if (source !== null) this.locateFoe(source, place);
    soundHeard.emit(mob, heard, source);
    mob.find(Mood)?.trigger("sound", heard);
    const until = mob.now + heard * (good ? GOOD_HEARING_PERSISTENCE : 1);
    if (until < state.until) return;
    copy(state.place, this.lastPlace);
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

  /** A grenade's blast says nothing of where its thrower is. */
  private locateFoe(source: Entity, place: ReadonlyVec3): void {
    const memory = this.mob.find(Memory);
    if (memory?.beliefIn(source) === undefined || distance(place, source.position) > source.height)
      return;
    memory.noteAt(source, lerp(guess, place, this.lastPlace, 1 / ATTENTION));
  }
}
