import { distance } from "../../base/math/vec3";
import { findsCandidates } from "../../deciders/utility/option";
import {
  float,
  inGroup,
  layers,
  metres,
  seconds,
  type ParamValues,
} from "../../declaration/params";
import { signal } from "../../declaration/signals";
import type { Feature } from "../../kernel/feature";
import { noticed } from "../../kernel/mob_event";
import { targetLapses } from "../../kernel/targeting";
import { died, wasAttacked } from "../health/health";
import { AvoidEntityGoal } from "./behaviors/avoid_entity_goal";
import { HurtByTargetGoal } from "./behaviors/hurt_by_target_goal";
import { InvestigateSoundAction } from "./behaviors/investigate_sound_action";
import { LookAtPlayerGoal } from "./behaviors/look_at_player_goal";
import { NearestAttackableTargetGoal } from "./behaviors/nearest_attackable_target_goal";
import { SearchAction } from "./behaviors/search_action";
import { TrackScentAction } from "./behaviors/track_scent_action";
import { listCandidates } from "./candidates";
import {
  AttitudeCondition,
  FireNearbyCondition,
  HeardSoundCondition,
  LightCondition,
  ScentCondition,
  WasHurtCondition,
} from "./conditions";
import { Daylight } from "./daylight";
import { Fire } from "./fire";
import { Hearing } from "./hearing";
import { Memory } from "./memory";
import { Scent } from "./scent";
import { Sight } from "./sight";
import { Smell } from "./smell";
import { SoundEmitter } from "./sound_emitter";
import { Sounds } from "./sounds";
import {
  DirectLineOfSightCondition,
  TargetInGroupCondition,
  TargetSeenCondition,
} from "./target_conditions";
import { FireTrigger, HostileNearbyTrigger } from "./triggers";
import { alertWitnesses } from "./witnesses";

const specs = {
  footstepVolume: float(6, { min: 0, help: "How many metres its steps carry at 3 m/s." }),
  ...inGroup("Sight", {
    sightRange: metres(24, "How far it can see."),
    fieldOfView: float(160, { min: 0, max: 360, unit: "°", help: "The width of its sight cone." }),
    awarenessRadius: metres(2, "Within this it notices things outside its cone too."),
    sightMask: layers(1, { help: "The physics layers that block its sight and its blows." }),
    memoryDuration: seconds(20, "How long it remembers where it saw someone."),
  }),
};

const signals = {
  sound_heard: signal("It has heard a sound, at the place where it thinks that was.", {
    place: "vector",
    volume: "float",
  }),
  scent_found: signal("It has picked up a scent."),
  scent_lost: signal("It has lost the scent."),
};

declare module "../../kernel/agent" {
  interface MobParams extends ParamValues<typeof specs> {}
  interface MobSignals extends Readonly<typeof signals> {}
  interface Agent {
    readonly sight: Sight;
    readonly memory: Memory;
    readonly hearing: Hearing;
    readonly smell: Smell;
  }
}

declare module "../../kernel/simulation" {
  interface Simulation {
    readonly sounds: Sounds;
    /** @internal */
    readonly scent: Scent;
  }
}

export const senses: Feature = {
  specs,
  signals,
  components: { sight: Sight, memory: Memory, hearing: Hearing, smell: Smell },
  systems: { sounds: Sounds, scent: Scent },
  nodes: {
    Node3D: { Daylight, Fire, SoundEmitter },
    Node: { AvoidEntityGoal, HurtByTargetGoal, LookAtPlayerGoal, NearestAttackableTargetGoal },
  },
  resources: {
    InvestigateSoundAction,
    SearchAction,
    TrackScentAction,
    FireTrigger,
    HostileNearbyTrigger,
    AttitudeCondition,
    DirectLineOfSightCondition,
    FireNearbyCondition,
    HeardSoundCondition,
    LightCondition,
    ScentCondition,
    TargetInGroupCondition,
    TargetSeenCondition,
    WasHurtCondition,
  },
  listen() {
    noticed.on((mob, other) => mob.memory.note(other));
    targetLapses.on((mob, target) => mob.memory.ageOf(target) === Infinity);
    findsCandidates.on(listCandidates);
    wasAttacked.on((mob, attacker) =>
      alertWitnesses(mob, "friend_attacked", distance(mob.position, attacker.position)),
    );
    died.on((mob) => alertWitnesses(mob, "friend_died"));
  },
};
