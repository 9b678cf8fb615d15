import { NOBODY_NEAR } from "./life";
import { open } from "./saves";
import { at } from "./stage";

/** A sandbox under other crowd settings. */
export async function openWith(level, settings = NOBODY_NEAR) {
  const sandbox = await open(level);
  const { simulation } = sandbox.world;
  simulation.budget = { ...simulation.budget, ...settings };
  return sandbox;
}

/** A camera that sees all beyond an x. */
export const seeingBeyond = (x) => [
  { position: at(0, 9, 0), planes: [-1, 0, 0, -x], pixel: 0.01, pixelPerMetre: 0 },
];
