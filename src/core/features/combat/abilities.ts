import { copy, flatDistance, vec3, type ReadonlyVec3 } from "../../base/math/vec3";
import * as save from "../../base/schema";
import type { StopReason } from "../../kernel/behavior/status";
import { Component, type Fact } from "../../kernel/component";
import { Spots } from "../spots/spots";

export const ABILITIES = ["aim", "cover"] as const;
export type Ability = (typeof ABILITIES)[number];

/** A mob that has been in its cover and is now this far from it has left it. */
const COVER_RADIUS = 3;

/** Stances that outlive the behaviour which took them up. */
export class Abilities extends Component {
  static override section = "Body";
  static readonly saved = {
    abilities: save.group<Abilities>(
      save.inState({
        aim: save.flag,
        cover: save.flag,
        hideout: save.point,
        firingSpot: save.point,
        reachedCover: save.flag,
        coverIsStale: save.flag,
      }),
      {
        afterLoad(abilities) {
          abilities.mob.lookControl.facesTarget = abilities.state.aim;
          abilities.holdCover();
        },
      },
    ),
  };

  override readonly state = {
    /** It faces its target, whichever way it walks. */
    aim: false,
    /** It has a place to hide in, which no other mob will take. */
    cover: false,
    hideout: vec3(),
    /** Where it steps out to, to fire. */
    firingSpot: vec3(),
    reachedCover: false,
    /** Whether it has been there long enough to want another place. */
    coverIsStale: false,
  };

  isActive(ability: Ability): boolean {
    return this.state[ability];
  }

  /** Cover that is started like this is wherever the mob stands. */
  setActive(ability: Ability, active: boolean): void {
    const { position } = this.mob;
    if (this.state[ability] === active) return;
    if (ability === "cover" && active) return this.takeCover(position, position);
    this.change(ability, active);
  }

  takeCover(hideout: ReadonlyVec3, firingSpot: ReadonlyVec3): void {
    const { state } = this;
    copy(state.hideout, hideout);
    copy(state.firingSpot, firingSpot);
    state.reachedCover = state.coverIsStale = false;
    if (state.cover) this.holdCover();
    else this.change("cover", true);
  }

  /** For when no behaviour is left that would end them. */
  dropAll(): void {
    for (const ability of ABILITIES) this.setActive(ability, false);
  }

  override halt(reason: StopReason): void {
    if (reason === "removed" || reason === "suspended") this.dropAll();
  }

  override facts(): Fact[] {
    const facts: Fact[] = this.state.cover ? [["state", "in cover"]] : [];
    return this.mob.lookControl.isAiming ? [...facts, ["state", "aiming"]] : facts;
  }

  override afterTick(): void {
    const { mob, state } = this;
    if (state.aim && mob.dead) this.change("aim", false);
    if (!state.cover) return;
    const isThere = flatDistance(mob.position, state.hideout) <= COVER_RADIUS;
    const destination = mob.orders.current?.state.destination;
    const isOnItsWay =
      !state.reachedCover &&
      destination !== undefined &&
      flatDistance(destination, state.hideout) <= COVER_RADIUS;
    state.reachedCover ||= flatDistance(mob.position, state.hideout) < 1;
    if (mob.dead || !(isThere || isOnItsWay)) this.change("cover", false);
  }

  private holdCover(): void {
    const { mob, state } = this;
    if (state.cover) {
      mob.spots.hold("hideout", state.hideout, null);
      mob.spots.hold("firing spot", state.firingSpot, null);
    } else {
      mob.find(Spots)?.drop("hideout");
      mob.find(Spots)?.drop("firing spot");
    }
  }

  private change(ability: Ability, active: boolean): void {
    this.state[ability] = active;
    this.mob.lookControl.facesTarget = this.state.aim;
    this.mob.detail.course.end();
    if (ability === "cover") this.holdCover();
    this.mob.emit("ability_changed", ability, active);
  }
}
