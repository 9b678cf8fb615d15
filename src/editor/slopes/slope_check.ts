import type { NavigationRegion3D } from "godot";
import { DEGREES } from "../../core/base/math/angles";
import { formatPoint } from "../../core/base/math/vec3";
import { Coverage } from "./coverage";
import { sampleSlopes, type Sample } from "./slope_samples";
import type { TrialBakeDriver } from "./trial_bake_driver";

/** Less than this many m² is the noise between two bakes. */
const LEAST_AREA = 0.5;
/** The lowest climb that gains this share of what the highest gains is the one to set. */
const ENOUGH = 0.9;
const MOST_CLIMBS = 4;

/**
 * What to tell the designer, or "". A slope may be missing for many reasons, such as a low roof, so the
 * climb is blamed only if a trial bake with a higher one has the slope. It yields while one is baking.
 */
export function* checkSlopes(
  driver: TrialBakeDriver,
  region: NavigationRegion3D,
): Generator<void, string> {
  driver.take(region);
  const [cellSize, cellHeight, radius, climb, maxSlope] = [
    "cell_size",
    "cell_height",
    "agent_radius",
    "agent_max_climb",
    "agent_max_slope",
  ].map((name) => driver.setting(name));
  const baked = driver.triangles();
  if (baked.length === 0) return "";

  // Recast weighs the rise across two cells against the climb, which it takes in whole cell heights.
  const cells = Math.floor(climb / cellHeight + 1e-4);
  // No more than the least climb is counted on, as the mesh may be from before that was raised.
  const safeSlope = Math.atan((Math.min(cells, 1) * cellHeight) / (2 * cellSize));
  const slopes = sampleSlopes(driver.parse(region), safeSlope, maxSlope * DEGREES);
  // Any mesh stops this far short of a wall or a drop.
  const rim = radius + 1.5 * cellSize;
  const own = new Coverage(baked, rim);
  const missing = slopes.filter(({ at }) => !own.has(at));
  if (areaOf(missing) < LEAST_AREA) return "";

  const steepest = missing.reduce((most, { slope }) => Math.max(most, slope), 0);
  const mostCells = Math.ceil((2 * cellSize * Math.tan(steepest)) / cellHeight) + 1;
  const trials: { climb: number; gained: Sample[] }[] = [];
  for (const tried of [climb, ...climbsBetween(cells, mostCells, cellHeight)]) {
    driver.startBake(tried);
    while (driver.isBaking) yield;
    const trial = new Coverage(driver.triangles(), 0);
    const gained = missing.filter(({ at }) => trial.has(at));
    trials.push({ climb: tried, gained });
    if (gained.length >= ENOUGH * missing.length) break;
  }
  const most = Math.max(...trials.map(({ gained }) => areaOf(gained)));
  const best = trials.find(({ gained }) => areaOf(gained) >= ENOUGH * most);
  if (best === undefined || most < LEAST_AREA) return "";
  const fix =
    best.climb === climb
      ? "A bake with its present settings has them, so bake it again."
      : `Its agent_max_climb of ${rounded(climb)} is too low for them. Set that to ${best.climb} ` +
        "on the NavigationMesh, under Agents, and bake again.";
  return `${describe(best.gained)} ${fix}`;
}

/** Whole numbers of cell heights, above `from` and up to `to`. */
function climbsBetween(from: number, to: number, cellHeight: number): number[] {
  const count = Math.min(to - from, MOST_CLIMBS);
  return Array.from({ length: count }, (_, index) =>
    rounded((from + Math.ceil(((index + 1) * (to - from)) / count)) * cellHeight),
  );
}

function describe(slopes: readonly Sample[]): string {
  const steepest = slopes.reduce((most, { slope }) => Math.max(most, slope), 0);
  const place = formatPoint(slopes[slopes.length >> 1].at);
  return (
    `Mobs cannot walk ${Math.ceil(areaOf(slopes))} m² of slopes of up to ${Math.round(steepest / DEGREES)}°, ` +
    `as at ${place} in this region: the navmesh lacks them, though agent_max_slope allows them.`
  );
}

function areaOf(samples: readonly Sample[]): number {
  return samples.reduce((sum, { area }) => sum + area, 0);
}

function rounded(metres: number): number {
  return Number(metres.toFixed(4));
}
