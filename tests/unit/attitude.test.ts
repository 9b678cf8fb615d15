import { expect, test } from "vitest";
import * as core from "../../src/core";
import { Rig } from "../support/rig";

const { define, vec3, CreatureMind, Faction, TargetTrait } = core;
const faction = (name, params = {}) => define(Faction, params, name);

function attitudeToPlayer(mind, groups = [], more = {}) {
  const rig = new Rig();
  rig.configure(rig.mob, { mind: define(CreatureMind, mind), ...more });
  return rig.mob.relations.attitudeTo(rig.player(vec3(), groups));
}

test.each([
  [0, 0, "ignore"],
  [-5, 50, "ignore"],
  [0.01, 0, "follow"],
  [9.99, 0, "follow"],
  [10, 0, "hostile"],
  [10, -0.01, "follow"],
  [0, -0.01, "flee"],
  [10, -9.99, "follow"],
  [10, -10, "flee"],
])("anger %d and morale %d make %s", (anger, morale, attitude) => {
  expect(attitudeToPlayer({ anger, morale })).toBe(attitude);
});

test.each([
  ["pacified", "enslaved"],
  ["docile", "passive"],
  ["tame", "friendly"],
])("a %s creature is %s in any mood", (temperament, attitude) => {
  for (const morale of [-100, 100])
    expect(attitudeToPlayer({ temperament, anger: 100, morale })).toBe(attitude);
});

test.each([
  ["terrifying", { anger: 10, morale: 10 }, "hostile"],
  ["terrifying", { anger: 10, morale: 9 }, "follow"],
  ["terrifying", { anger: 5, morale: 5 }, "flee"],
  ["animal_empathy", { anger: 10, isAnimal: true }, "ignore"],
  ["animal_empathy", { anger: 9, isAnimal: true }, "follow"],
  ["animal_empathy", { anger: 20, isAnimal: true }, "hostile"],
  ["animal_empathy", { anger: 20, morale: -1, isAnimal: true }, "follow"],
  ["animal_empathy", { morale: -5, isAnimal: true }, "ignore"],
  ["animal_empathy", { morale: -6, isAnimal: true }, "flee"],
  ["animal_empathy", { anger: 10 }, "hostile"],
  ["smelly", { traits: [define(TargetTrait, { group: "smelly", angerChange: 10 })] }, "hostile"],
  ["terrifying", { traits: [define(TargetTrait, { group: "terrifying" })] }, "ignore"],
])("toward a %s player, %j is %s", (group, mind, attitude) => {
  expect(attitudeToPlayer(mind, [group])).toBe(attitude);
});

const animals = faction("animals", { hostile: ["undead"], neutral: ["birds"] });
const undead = faction("undead");
const FACTIONS = {
  animals,
  undead,
  ghouls: faction("ghouls", { parent: undead }),
  wolves: faction("wolves", { parent: animals, byMood: ["deer"], friendly: ["ghouls"] }),
  deer: faction("deer", { parent: animals }),
  birds: faction("birds"),
  demons: faction("demons", { hostile: ["*"], neutral: [" birds "] }),
};

function attitudeBetween(own, other, mind = {}, otherMind = {}) {
  const rig = new Rig();
  rig.configure(rig.mob, { faction: FACTIONS[own] ?? null, mind: define(CreatureMind, mind) });
  const params = {
    species: "other",
    faction: FACTIONS[other] ?? null,
    mind: define(CreatureMind, otherMind),
  };
  return rig.mob.relations.attitudeTo(rig.addMob("Other", vec3(), params));
}

test.each([
  ["animals", "undead", {}, "hostile"],
  ["undead", "animals", {}, "neutral"],
  ["wolves", "undead", {}, "hostile"],
  ["deer", "ghouls", {}, "hostile"],
  ["wolves", "ghouls", {}, "friendly"],
  ["wolves", "wolves", {}, "friendly"],
  ["wolves", "birds", { anger: 100 }, "neutral"],
  ["wolves", "deer", { anger: 10 }, "hostile"],
  ["wolves", "deer", { anger: 9.99 }, "neutral"],
  ["wolves", "deer", { anger: 100, morale: -0.01 }, "neutral"],
  ["demons", "none", {}, "hostile"],
  ["demons", "birds", {}, "neutral"],
  ["demons", "demons", {}, "friendly"],
  ["none", "undead", { temperament: "tame", morale: -100 }, "hostile"],
  ["animals", "undead", { temperament: "docile" }, "neutral"],
  ["animals", "undead", { temperament: "pacified" }, "neutral"],
])("%s to %s, with %j: %s", (own, other, mind, attitude) => {
  expect(attitudeBetween(own, other, mind)).toBe(attitude);
});

test("pets are friends, and an angry creature attacks them", () => {
  const tame = { temperament: "tame" };
  expect(
    [tame, { anger: 10 }, {}].map((mind) => attitudeBetween("none", "none", mind, tame)),
  ).toEqual(["friendly", "hostile", "neutral"]);
});

test("a faction with no name, or one that lists another twice, is refused", () => {
  expect(() => define(Faction)).toThrow("Set its resource_name");
  expect(() => faction("a", { friendly: ["b"], hostile: ["b"] })).toThrow(
    '"b" is in two of its lists',
  );
});

test.each([
  ["Anger", {}, (mob) => mob.mood.setAnger(10)],
  ["Morale", {}, (mob) => mob.mood.setMorale(-1)],
  ["Temperament", { temperament: "tame" }, (mob) => mob.mood.setTemperament("tame")],
  ["Attitude", { attitude: "follow" }, (mob) => mob.mood.setAnger(1)],
  ["Attitude", { attitude: "flee", group: "players" }, (mob) => mob.mood.setMorale(-1)],
  [
    "FactionRelation",
    { relation: "hostile" },
    (mob, rig) => rig.configure(mob, { faction: FACTIONS.demons }),
  ],
  ["HeardSound", { minVolume: 5, within: 1 }, (mob) => mob.hearing.hear(vec3(), 5, null)],
  ["Scent", {}, (mob) => (mob.sim.scent.strengthAt = () => 10)],
  ["Light", { where: "target" }, (_, rig) => rig.prop("Fire", vec3(0, 0, -3))],
  ["FireNearby", {}, (_, rig) => rig.prop("Fire", vec3(3))],
])("the %s condition with %j turns true", (name, params, change) => {
  const rig = new Rig();
  rig.configure(rig.mob, { mind: define(CreatureMind, { smell: "normal" }) });
  rig.prop("Daylight", vec3(), { level: 0 });
  rig.mob.setTarget(rig.player(vec3(0, 0, -3)));
  const condition = new core[`${name}Condition`](rig.mob, params);
  const before = condition.score();
  change(rig.mob, rig);
  expect([before, condition.score()]).toEqual([0, 1]);
});
