import type { Entity } from "../../base/entity";
import { resource, text, type ParamValues } from "../../declaration/params";
import { signal } from "../../declaration/signals";
import { Agent } from "../../kernel/agent";
import type { Feature } from "../../kernel/feature";
import { targetLapses } from "../../kernel/targeting";
import { wasHurt } from "../health/health";
import {
  AngerCondition,
  FactionRelationCondition,
  MoraleCondition,
  TemperamentCondition,
} from "./conditions";
import { CreatureMind } from "./creature_mind";
import { Faction } from "./faction";
import { AngerInput, MoraleInput } from "./inputs";
import { Mood } from "./mood";
import { MoodTrigger } from "./mood_trigger";
import { Relations } from "./relations";
import { TargetTrait } from "./target_trait";
import {
  EventTrigger,
  FriendAttackedTrigger,
  FriendDiedTrigger,
  HurtTrigger,
  SoundTrigger,
  StalkTrigger,
} from "./triggers";

const specs = {
  mind: resource(() => CreatureMind, { help: "Its senses and mood, for whichever brain it has." }),
  faction: resource(() => Faction, { help: "Its side, which says whom it may attack." }),
  species: text("", { help: "Mobs of one species are kin. If empty, those of one scene are." }),
};

const signals = {
  mood_triggered: signal("One of its mood triggers has fired.", {
    trigger: "text",
    effect: "text",
    points: "float",
  }),
  mood_changed: signal("Its anger or its morale has moved.", { anger: "float", morale: "float" }),
  attitude_changed: signal("Its attitude to someone has changed.", {
    person: "entity",
    attitude: "text",
  }),
  temperament_changed: signal("It has been given another temperament.", { temperament: "text" }),
};

declare module "../../kernel/agent" {
  interface MobParams extends ParamValues<typeof specs> {}
  interface MobSignals extends Readonly<typeof signals> {}
  interface Agent {
    readonly mood: Mood;
    /** What it makes of others. */
    readonly relations: Relations;
    readonly species: string;
    isKin(other: Entity): other is Agent;
  }
}

export const mind: Feature = {
  specs,
  signals,
  components: { mood: Mood, relations: Relations },
  members: {
    get species(): string {
      return this.params.species || this.scene;
    },
    isKin(other): other is Agent {
      return other instanceof Agent && other !== this && other.species === this.species;
    },
  },
  resources: {
    CreatureMind,
    Faction,
    TargetTrait,
    MoodTrigger,
    EventTrigger,
    FriendAttackedTrigger,
    FriendDiedTrigger,
    HurtTrigger,
    SoundTrigger,
    StalkTrigger,
    AngerCondition,
    FactionRelationCondition,
    MoraleCondition,
    TemperamentCondition,
    AngerInput,
    MoraleInput,
  },
  listen() {
    wasHurt.on((mob, amount) => mob.find(Mood)?.trigger("hurt", amount));
    targetLapses.on((mob, target) => !mob.relations.mayTarget(target));
  },
};
