import { describe, expect, test } from "vitest";
import * as core from "../../src/core";
import { blurFor } from "../../src/core/features/senses/hearing";
import { Rig } from "../support/rig";

const { define, vec3, CreatureMind } = core;

function rigWith(mind, seed = 1) {
  const rig = new Rig(seed);
  rig.configure(rig.mob, { species: "wolf", mind: define(CreatureMind, mind) });
  return rig;
}

const light = (rig, x, params) => rig.prop("Fire", vec3(x), params);

const turn = (rig) => rig.tick(20);
const kin = (rig, z = -3, species = "wolf") => rig.addMob("Kin", vec3(0, 0, z), { species });
const players = (rig, ...places) => places.map((z) => rig.player(vec3(0, 0, z)));
const foe = (rig) => rig.entity("Foe");

const AMOUNTS = [
  ["one small fire", "Fire", 5, (rig) => [light(rig, 3, {}), turn(rig)]],
  [
    "two raging fires",
    "Fire",
    30,
    (rig) => [light(rig, 1, { strength: 3 }), light(rig, -2, { strength: 3 }), turn(rig)],
  ],
  ["a torch", "Fire", 49, (rig) => [light(rig, 2, { isTorch: true }), turn(rig)]],
  [
    "a fire beyond 3 m, and one that is out",
    "Fire",
    0,
    (rig) => [light(rig, 3.1, {}), light(rig, 1, { lit: false }), turn(rig)],
  ],
  ["9 damage", "Hurt", 4, (rig) => rig.mob.hurt(9)],
  ["8 damage", "Hurt", 3, (rig) => rig.mob.hurt(8)],
  ["2 damage", "Hurt", 1, (rig) => rig.mob.hurt(2)],
  ["two players within 5 m", "HostileNearby", 10, (rig) => [players(rig, -3, -5, -5.1), turn(rig)]],
  [
    "a player behind it, and its own kin",
    "HostileNearby",
    0,
    (rig) => [players(rig, 4), kin(rig), turn(rig)],
  ],
  ["kin attacked", "FriendAttacked", 15, (rig) => kin(rig).hurt(1, foe(rig))],
  ["kin attacked out of sight", "FriendAttacked", 0, (rig) => kin(rig, 6).hurt(1, foe(rig))],
  [
    "another species attacked",
    "FriendAttacked",
    0,
    (rig) => kin(rig, -3, "deer").hurt(1, foe(rig)),
  ],
  ["kin killed", "FriendDied", 15, (rig) => kin(rig).hurt(99)],
  ["kin killed out of sight", "FriendDied", 0, (rig) => kin(rig, 6).hurt(99)],
  ["a volume of 20 at 8 m", "Sound", 12, (rig) => rig.sim.sounds.make(vec3(8), 20, null)],
  ["a volume of 8 at 8 m", "Sound", 0, (rig) => rig.sim.sounds.make(vec3(8), 8, null)],
  [
    "a volume of 20 at 8 m, with good hearing",
    "Sound",
    32,
    (rig) => rig.sim.sounds.make(vec3(8), 20, null),
    { hearing: "good" },
  ],
];

describe.each([
  ["angerTriggers", 1, 0],
  ["fearTriggers", 0, -1],
  ["placateTriggers", -1, 0],
])("in %s", (list, angerSign, moraleSign) => {
  test.each(AMOUNTS)("%s gives the %s trigger %d", (_, trigger, points, cause, mind = {}) => {
    const rig = rigWith({ ...mind, [list]: [define(core[`${trigger}Trigger`])] });
    cause(rig);
    expect([rig.mob.mood.anger, rig.mob.mood.morale]).toEqual([
      angerSign * points + 0,
      moraleSign * points + 0,
    ]);
  });

  test.each([
    [1, 160, 240],
    [0, 0, 0],
  ])("at anger %d, 4,000 turns of stalking give %d to %d", (anger, least, most) => {
    const { mob, signals } = rigWith({ anger, [list]: [define(core.StalkTrigger)] });
    for (let i = 0; i < 4000; i++) {
      mob.mood.state.anger = anger;
      mob.mood.takeTurn();
    }
    const points = signals.filter(([name]) => name === "mood_triggered").map((signal) => signal[3]);
    expect(points.filter((amount) => amount !== 1)).toEqual([]);
    expect(points.length).toBeGreaterThanOrEqual(least);
    expect(points.length).toBeLessThanOrEqual(most);
  });
});

test.each([
  [2.5, 15],
  [2.6, 0],
])("with melee_only, an attack on kin from %d m gives %d", (range, points) => {
  const rig = rigWith({ angerTriggers: [define(core.FriendAttackedTrigger, { meleeOnly: true })] });
  kin(rig).hurt(1, rig.player(vec3(range, 0, -3)));
  expect(rig.mob.mood.anger).toBe(points);
});

test.each([
  [15, 1 / 8],
  [16, 1 / 4],
  [-16, 1 / 4],
])("%d from its baseline, a feeling moves 1 toward it with chance %d", (away, chance) => {
  const { mood } = rigWith({ anger: 5, morale: 5 }).mob;
  let moved = 0;
  for (let i = 0; i < 4000; i++) {
    mood.state.anger = mood.state.morale = 5 + away;
    mood.takeTurn();
    moved += (2 * (5 + away) - mood.anger - mood.morale) * Math.sign(away);
  }
  expect(Math.abs(moved / 8000 - chance)).toBeLessThan(0.015);
});

test("anger and morale stay within 100 either way", () => {
  const hurt = [define(core.HurtTrigger, { multiplier: 500 })];
  const { mob } = rigWith({ angerTriggers: hurt, fearTriggers: hurt });
  mob.hurt(1);
  expect([mob.mood.anger, mob.mood.morale]).toEqual([100, -100]);
});

test("the game's own event and a user's own trigger move the mood, and a broken one is reported once", () => {
  class Moon extends core.MoodTrigger {
    eachTurn() {
      return 7;
    }
  }
  class Broken extends core.MoodTrigger {
    eachTurn() {
      throw new Error("boom");
    }
  }
  const rig = rigWith({
    angerTriggers: [define(Broken, {}, "Broken"), define(Moon)],
    placateTriggers: [define(core.EventTrigger, { event: "fed", points: 2 })],
  });
  turn(rig);
  rig.mob.mood.trigger("fed", 2);
  rig.mob.mood.trigger("petted");
  expect(rig.mob.mood.anger).toBe(3);
  turn(rig);
  expect(rig.problems).toEqual([expect.stringMatching(/^Cow > mind > Broken: it threw "boom"/)]);
});

test("a bad anger or temperament is reported and changes nothing", () => {
  const { mob, problems } = rigWith({ anger: 3 });
  mob.mood.setAnger(NaN);
  mob.mood.setTemperament("feral");
  expect([mob.mood.state, problems.length]).toEqual([
    { anger: 3, morale: 0, temperament: "wild" },
    2,
  ]);
});

test("an edited mind keeps how far the mood had moved, and a save keeps the mood", () => {
  const rig = rigWith({ anger: 3 });
  rig.mob.mood.setAnger(13);
  rig.mob.mood.setTemperament("tame");
  const save = rig.mob.saveState();
  rig.configure(rig.mob, { mind: define(CreatureMind, { anger: 5 }) });
  expect(rig.mob.mood.state).toEqual({ anger: 15, morale: 0, temperament: "tame" });
  const other = rigWith({ anger: 3 });
  other.mob.loadState(save);
  expect(other.mob.mood.state).toEqual({ anger: 13, morale: 0, temperament: "tame" });
});

test.each([
  [1.9, 10],
  [2, 5],
  [4.9, 5],
  [5, 3],
  [9.9, 3],
  [10, 1],
  [19.9, 1],
  [20, 0],
])(
  "a sound heard at %d is placed up to %d m off, and followed for that many turns",
  (heard, blur) => {
    const { mob } = new Rig();
    const errors = Array.from({ length: 200 }, () => {
      mob.hearing.hear(vec3(), heard, null);
      return Math.max(Math.abs(mob.hearing.state.place.x), Math.abs(mob.hearing.state.place.z));
    });
    expect([blurFor(heard), Math.round(Math.max(...errors)), mob.hearing.state.until]).toEqual([
      blur,
      blur,
      heard,
    ]);
  },
);

test("good hearing follows a sound six times as long, and a fainter sound does not displace it", () => {
  const { mob } = rigWith({ hearing: "good" });
  mob.hearing.hear(vec3(10), 20, null);
  mob.hearing.hear(vec3(-10), 10, null);
  expect([mob.hearing.state.until, mob.hearing.state.place.x]).toEqual([180, 10]);
});
