import { action, blockWall, condition, duel, weapon } from "../support/enemies";
import { Level } from "../support/level";
import { at, checkEqual, node, scenario } from "../support/stage";

const open = () => new Level().floor(40);
const hurtPart = (part, amount) => (stage) => stage.call("Mob", "hurt_part", part, amount);
const pickup = (level, name, position) =>
  level.thing(name, "WeaponPickup", "Node3D", position, { weapon: weapon(name) });
const night = (level) => ({
  level: open().thing("Sky", "Daylight", "Node3D", [0, 0, 0], { level }),
});

/** Each case is [whether it passes, its properties, the situation]. The player is 6 m ahead. */
function table(name, cases) {
  return scenario(`${name}Condition`, function* (stage) {
    for (const [index, [passes, properties, situation = () => ({})]] of cases.entries()) {
      const { then = () => {}, ...setup } = situation();
      const guarded = action("Guarded", "MoveToTarget", {
        speed_modifier: 0,
        considerations: [condition(name, properties)],
      });
      yield* duel(stage, [guarded], [0, 0, -6], { level: open(), ...setup });
      then(stage);
      yield* stage.wait(0.7);
      checkEqual(
        stage.isDoing("Mob", "Guarded"),
        passes,
        `case ${index}: ${stage.call("Mob", "explain")}`,
      );
    }
  });
}

const armed = (name) => () => ({ weapons: [weapon(name)] });
const after =
  (...steps) =>
  () => ({
    max_health: 100,
    part_health_share: 0.1,
    then: (stage) => steps.forEach((step) => step(stage)),
  });
const walled = (halfLength) => () => ({ level: open().wall([-halfLength, -3], [halfLength, -3]) });

function corridor(breakable) {
  return () => ({
    level: new Level()
      .floor(4, 20)
      .box([0, 1, -3], [4, 2, 1], breakable ? { script: "Destructible" } : {}),
  });
}

export const considerations = [
  table("TargetInRange", [
    [true, { distance: 6.1 }],
    [false, { distance: 5.9 }],
    [true, { distance: 5.9, comparison: "beyond" }],
    [false, { distance: 6.1, comparison: "beyond" }],
    [true, { distance: 5.9, invert: true }],
    [true, { distance: 4, daytime_multiplier: 2 }],
    [true, { distance: 4, daytime_multiplier: 2 }, () => night(0.6)],
    [false, { distance: 4, daytime_multiplier: 2 }, () => night(0.4)],
    [true, { distance: 1, use_weapon_range: true }, armed("rifle")],
    [false, { distance: 9, use_weapon_range: true }, armed("machete")],
  ]),
  table("DirectLineOfSight", [
    [true, {}, () => ({ yaw: 180 })],
    [false, {}, walled(2)],
  ]),
  table("EmptyHand", [
    [true, {}],
    [false, {}, armed("machete")],
  ]),
  table("AmmoCount", [
    [true, { amount: 4 }, armed("rifle")],
    [false, { amount: 5 }, armed("rifle")],
    [false, { amount: 5, comparison: "below" }, armed("rifle")],
    [true, { amount: 6, comparison: "below" }, armed("rifle")],
    [true, { amount: 9, include_reserve: true }, armed("rifle")],
    [false, {}, armed("machete")],
  ]),
  table("WeaponType", [
    [true, {}, armed("machete")],
    [false, {}, armed("rifle")],
    [true, { type: "ranged" }, armed("rifle")],
    [false, {}],
    [true, { fists_are_melee: true }],
  ]),
  table("ItemToPick", [
    [true, {}, () => ({ level: pickup(open(), "pistol", [8, 0, 0]) })],
    [false, { search_radius: 7 }, () => ({ level: pickup(open(), "pistol", [8, 0, 0]) })],
    [
      false,
      { priorities: [weapon("rifle")], only_listed: true },
      () => ({ level: pickup(open(), "pistol", [8, 0, 0]) }),
    ],
    [false, {}, () => ({ level: pickup(open().box([8, 2, 0], [4, 4, 4]), "pistol", [8, 4, 0]) })],
  ]),
  table("ArmBreak", [
    [true, {}, after(hurtPart("left_arm", 10))],
    [false, {}, after(hurtPart("left_arm", 9), hurtPart("left_leg", 10))],
    [true, { arm: "left" }, after(hurtPart("left_arm", 10))],
    [false, { arm: "right" }, after(hurtPart("left_arm", 10))],
    [false, { arm: "both" }, after(hurtPart("left_arm", 10))],
    [true, { arm: "both" }, after(hurtPart("left_arm", 10), hurtPart("right_arm", 10))],
  ]),
  table("Crippled", [
    [true, {}, after(hurtPart("right_leg", 10))],
    [false, {}, after(hurtPart("right_leg", 9), hurtPart("left_arm", 10))],
    [false, {}, after(hurtPart("right_leg", 10), (stage) => stage.call("Mob", "heal", 5))],
  ]),
  table("Injury", [
    [true, {}, after(hurtPart("torso", 4))],
    [false, {}, after(hurtPart("torso", 2))],
    [true, { parts: 1 }, after(hurtPart("head", 4))],
    [false, { parts: 1 }, after(hurtPart("torso", 9))],
  ]),
  table("LowHealth", [
    [true, {}, after((stage) => stage.call("Mob", "hurt", 76))],
    [false, {}, after((stage) => stage.call("Mob", "hurt", 75))],
  ]),
  table("DetourDistance", [
    [false, {}, walled(3)],
    [true, {}, walled(7)],
    [false, { ratio: 4 }, walled(7)],
    [false, {}, corridor(true)],
  ]),
  table("ObstacleInTheWay", [
    [true, {}, corridor(true)],
    [false, {}, corridor(false)],
    [false, {}, () => ({ level: blockWall(open(), 0, -3, -3) })],
  ]),
  table("IsOnVehicle", [
    [false, {}],
    [
      true,
      {},
      () => ({
        level: open().node("Seat", "Node3D", ".", {}),
        then: (stage) => stage.call("Mob", "mount", node("Seat")),
      }),
    ],
  ]),

  scenario(
    "a rider goes where its seat goes, shoots from it, and walks again once it is off",
    function* (stage) {
      yield* duel(stage, [action("Shoot", "ZombieAttack", { attack_type: "gun" })], [0, 0, -8], {
        level: open().node("Seat", "Node3D", ".", {}),
      });
      stage.call("Mob", "mount", node("Seat"));
      yield* stage.wait(3, () => stage.place("Seat", at(Math.round(stage.time * 60) / 64, 1, 0)));
      yield;
      checkEqual(stage.position("Mob"), stage.position("Seat"), "the rider's place");
      checkEqual(stage.signals("Mob", "fired").length, 3, "shots");
      stage.call("Mob", "dismount");
      checkEqual((yield* stage.travel("Mob", at(8, 0, 4), 4)).outcome, "arrived", "a walk");
    },
  ),
];
