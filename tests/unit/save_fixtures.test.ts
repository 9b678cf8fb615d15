import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withNewPaths } from "../../src/upgrade/script_paths";
import { open } from "../support/saves";

// These files stand for players' saves. They are never written again: if one stops loading, the code is at fault.
const read = (name) => readFileSync(`tests/fixtures/v1/saves/${name}`, "utf8");
const LEVEL = withNewPaths(read("level.tscn"));

const signalsOf = (sandbox, name) =>
  sandbox.events.filter(({ mob }) => mob === name).map(({ signal }) => signal);

test.each(["mob.json", "mob_without_route.json"])(
  "version 1's %s loads, and the raider goes on shooting",
  async (name) => {
    const sandbox = await open(LEVEL);
    const raider = sandbox.mob("Raider");
    expect([raider.loadState(read(name)), sandbox.problems]).toEqual([true, []]);
    expect([raider.activity(), raider.target.name]).toEqual([["Hunt", "Shoot"], "Player"]);
    expect([raider.health.current, raider.inventory.held.name]).toEqual([19, "Rifle"]);
    expect(raider.blackboard.get("motto")).toBe("Straße");
    const { pose, parts } = JSON.parse(read(name));
    expect([raider.position, raider.random.state]).toEqual([pose.position, parts.random]);
    sandbox.run(2);
    expect([signalsOf(sandbox, "Raider").includes("fired"), sandbox.problems]).toEqual([true, []]);
  },
);

test("version 1's world.json loads, and its mobs, horde and acid carry on", async () => {
  const sandbox = await open(LEVEL);
  expect([sandbox.loadWorld(read("world.json")), sandbox.problems]).toEqual([true, []]);
  expect(sandbox.mobs.map((mob) => `${mob.name}: ${mob.activity()}`)).toEqual([
    "First: Hunt,Spit",
    "Zweiter Ü 狼: Hunt,Spit",
    "Raider: Hunt,Shoot",
    "Bat: Flit",
    "Dolphin: Swim",
    "Wolf: FollowSound",
    "Soldier: Hunt,Attack Movement,Attack Target",
    "Cow: ",
    "Zombie: Chase",
  ]);
  const { projectiles, scent } = sandbox.world.simulation;
  const horde = sandbox.entity("Horde");
  expect([sandbox.time, horde.count, horde.target.name]).toEqual([1.7, 6, "Player"]);
  expect([projectiles.flying.length, scent.cells.all.length > 0]).toEqual([1, true]);
  expect(sandbox.entity("Barrel").health).toBe(2);
  for (const gone of ["Wall", "Rifle", "Rival"])
    expect(() => sandbox.entity(gone)).toThrow("no node");
  const { name } = projectiles.flying[0].owner;
  sandbox.run(2);
  expect([signalsOf(sandbox, name).includes("projectile_landed"), sandbox.problems]).toEqual([
    true,
    [],
  ]);
});
