import { file, Level, resource } from "./level";
import { node } from "./stage";

export const weapon = (name) => file(`res://addons/mobmind/presets/weapons/${name}.tres`);
export const condition = (name, properties = {}) => resource(`${name}Condition`, properties);
export const action = (name, type, properties = {}) =>
  resource(`${type}Action`, { resource_name: name, ...properties });
export const controller = (...actions) => resource("AIController", { actions });

/** Loads a level with a blank Mob at the origin that runs `actions` against the Player. */
export function* duel(
  stage,
  actions,
  playerAt,
  { level = new Level().floor(60), ...properties } = {},
) {
  yield* stage.load(
    level
      .player(playerAt)
      .mob("Mob", "blank", [0, 0, 0], { brain: controller(...actions), ...properties }),
  );
  stage.call("Mob", "set_target", node("Player"));
}

/** A wall of metre blocks, two high, along z at `x`. They are named Block_z_row. */
export function blockWall(level, x, fromZ, toZ, health = 20) {
  for (let z = fromZ; z <= toZ; z++) {
    for (const row of [0, 1])
      level.box([x, row + 0.5, z], [1, 1, 1], {
        name: `Block_${z}_${row}`,
        script: "Destructible",
        health,
      });
  }
  return level;
}

export const argsOf = (stage, mob, signal) => stage.signals(mob, signal).map(({ args }) => args);
export const stops = (stage, mob) => argsOf(stage, mob, "behavior_stopped");
export const broken = (stage) =>
  stage.events
    .filter(({ signal }) => signal === "destroyed")
    .map(({ mob }) => mob)
    .sort();
