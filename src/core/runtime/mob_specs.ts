import { Decider } from "../behavior/decider";
import { Weapon } from "../combat/weapon";
import {
  bool,
  float,
  inGroup,
  int,
  layers,
  list,
  metres,
  nodePath,
  resource,
  seconds,
  text,
  type ParamValues,
} from "../declaration/params";
import { CreatureMind } from "../mind/creature_mind";
import { Faction } from "../mind/faction";
import { MoveControl } from "../movement/move_control";
import { BlackboardVariable } from "./variables";

export const mobSpecs = {
  speed: float(3, { min: 0, unit: "m/s", help: "Its pace at a speed modifier of 1." }),
  maxHealth: float(20, { min: 0.01, help: "The health that it starts with." }),
  brain: resource(() => Decider, { help: "What decides for it, besides any goals beneath it." }),
  mind: resource(() => CreatureMind, { help: "Its senses and mood, for whichever brain it has." }),
  faction: resource(() => Faction, { help: "Its side, which says whom it may attack." }),
  moveControl: resource(() => MoveControl, {
    help: "How it travels: walking, flying or swimming.",
  }),
  intentOnly: bool(false, {
    help: "Leaves moving it to your script or root motion. Read get_wanted_velocity().",
  }),
  species: text("", { help: "Mobs of one species are kin. If empty, those of one scene are." }),
  alwaysFullDetail: bool(false, {
    help: "Keeps it on full physics and thinking, however far off or crowded it is.",
  }),
  footstepVolume: float(6, { min: 0, help: "How many metres its steps carry at 3 m/s." }),
  variables: list(() => BlackboardVariable, {
    help: "Its own first values for its tree's variables, and any further variables.",
  }),
  ...inGroup("Combat", {
    weapons: list(() => Weapon, { help: "What it starts with. The first is in its hands." }),
    dropsSpentWeapons: bool(true, {
      help: "Turn off if it can find more ammo for a gun that has none.",
    }),
    grenades: int(0, { min: 0, help: "How many grenades it starts with." }),
    partHealthShare: float(0.4, {
      min: 0.01,
      help: "The damage that breaks a body part, as a share of max_health.",
    }),
    hitsOnAnimation: bool(false, {
      help: "Makes each attack's hit wait for a call to animation_hit().",
    }),
    animationTimeout: seconds(2, "How long it waits for that call before it hits anyway."),
    supplier: nodePath({
      help: "A node whose script supplies health, ammo or firing in place of Mobmind's.",
    }),
  }),
  ...inGroup("Sight", {
    sightRange: metres(24, "How far it can see."),
    fieldOfView: float(160, { min: 0, max: 360, unit: "°", help: "The width of its sight cone." }),
    awarenessRadius: metres(2, "Within this it notices things outside its cone too."),
    sightMask: layers(1, { help: "The physics layers that block its sight and its blows." }),
    memoryDuration: seconds(20, "How long it remembers where it saw someone."),
  }),
  ...inGroup("Look", {
    head: nodePath({ help: "A child Node3D that is turned to where the mob looks." }),
    model: nodePath({ help: "A child Node3D that is pitched as the mob dives, climbs or leaps." }),
    headTurnSpeed: float(360, { min: 1, unit: "°/s", help: "How fast its gaze turns." }),
    headTurnLimit: float(70, {
      min: 0,
      max: 180,
      unit: "°",
      help: "How far its head turns before its body has to.",
    }),
  }),
};

export type MobParams = ParamValues<typeof mobSpecs>;
