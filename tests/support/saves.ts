import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { Destructible } from "../../src/core/props/destructible";
import { Sandbox } from "../../src/sandbox";
import { scratchFolder, testProject } from "./engine";
import { file, Level, resource } from "./level";
import { at } from "./stage";

export const PRESET_FOLDER = "res://addons/mobmind/presets";

export const PRESETS = readdirSync("addons/mobmind/presets")
  .filter((name) => name.endsWith(".tscn"))
  .map((name) => name.replace(".tscn", ""));

let project;

/** A sandbox that is closed when the test ends. */
export async function open(level, { seed = 1, scene = "level.tscn" } = {}) {
  if (project === undefined)
    cpSync(testProject(), (project = scratchFolder()), { recursive: true });
  writeFileSync(join(project, scene), String(level));
  const sandbox = await Sandbox.open(`res://${scene}`, { project, seed });
  onTestFinished(() => sandbox.close());
  return sandbox;
}

/** Two of a preset, among a player, a rival, water, walls that break and things to pick up. */
export function arenaFor(preset) {
  const level = new Level()
    .floor(36)
    .wall([-5, -3], [-1, -3])
    .box([3, 1, -4], [3, 2, 0.5], { name: "Wall", script: "Destructible", health: 8 })
    .box([-4, 0.5, -9], [0.8, 1, 0.8], { name: "Barrel", script: "Explosive" })
    .water([11, 2, 9], [12, 4, 16])
    .thing("Rifle", "WeaponPickup", "Node3D", [-3, 0, 5], {
      weapon: file(`${PRESET_FOLDER}/weapons/rifle.tres`),
    })
    .thing("Medkit", "HealthPickup", "Node3D", [-7, 0, 1])
    .player([2, 0, -8]);
  if (preset === "horde")
    return level.mob("First", "horde", [0, 0, 0], { promote_distance: 6, max_mobs: 3 });
  const [x, y, z] = preset === "dolphin" ? [10, 2, 8] : [0, 0, 3];
  return level
    .mob("First", preset, [x, y, z])
    .mob("Zweiter Ü 狼", preset, [x + 2, y, z + 1])
    .mob("Rival", "zombie", [-8, 0, -8], {
      faction: resource("Faction", { resource_name: "red" }),
    });
}

/** One step of a game in the arena. It depends on nothing but the time, so a loaded run can carry on with it. */
export function play(sandbox) {
  const step = Math.round(sandbox.time * sandbox.stepsPerSecond);
  const [player, first] = [sandbox.entity("Player"), sandbox.entity("First")];
  const angle = step / 150;
  if (player.heldBy === null)
    sandbox.place("Player", at(2 + 4 * Math.sin(angle), 0, -11 + 3 * Math.cos(angle)));
  if (first.swarm !== undefined) {
    if (step === 0) first.setTarget(player);
    if (step < 60) first.spawn(at((step % 10) - 5, 0, 2 + step / 10));
    if (step % 100 === 99) first.hurtArea(at(0, 1, -2), 2, 12);
    if (step === 330) first.promotions.mobs[0]?.hurt(100);
  } else {
    const hasNoBrain = first.thinker.everyBehavior().length === 2;
    if (step === 20 && hasNoBrain) first.moveTo(at(-12, 0, -14));
    if (step === 100) first.hurt(4, player);
    if (step === 130) sandbox.spawn(`${PRESET_FOLDER}/wolf.tscn`, at(-10, 0, 6));
    if (step === 260) sandbox.free("Rival");
  }
  sandbox.step();
  if (step === 200) first.sim.props.all(Destructible)[0]?.hurt(100);
}

/** An arena for a preset after some steps of play. */
export async function inMidAction(preset, steps) {
  const sandbox = await open(arenaFor(preset));
  for (let step = 0; step < steps; step++) play(sandbox);
  return sandbox;
}

/** More zombies than may have full detail, and enough to share a route field, among many pillars. */
export async function openCrowd(seed = 1) {
  const level = new Level().floor(50).player([0, 0, -20]);
  for (let i = 0; i < 36; i++)
    level.box([(i % 6) * 6 - 15, 1, Math.floor(i / 6) * 5 - 14], [1, 2, 1]);
  for (let i = 0; i < 30; i++)
    level.mob(`Z${i}`, "zombie", [(i % 10) * 1.5 - 7, 0, 13 + Math.floor(i / 10) * 1.5]);
  const sandbox = await open(level, { seed });
  const { simulation } = sandbox.world;
  const limits = {
    smallCrowd: 0,
    fullCount: 5,
    reducedCount: 15,
    thinksPerStep: 1,
    pathsPerStep: 1,
  };
  simulation.budget = { ...simulation.budget, ...limits };
  return sandbox;
}

export function playCrowd(sandbox) {
  const player = sandbox.entity("Player");
  if (sandbox.time === 0) for (const mob of sandbox.mobs) mob.setTarget(player);
  sandbox.place("Player", at(15 * Math.sin(sandbox.time / 2), 0, -20));
  sandbox.step();
}
