/**
 * 0, for a field of each mob that will hold fractions. V8 stores a plain 0 as a whole number. At the first
 * fraction it then rebuilds each such object, far from its neighbours, and recompiles all that reads one.
 */
export const ZERO: number = -0;

export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value;
}

/** Moves `value` toward `goal` by at most `maxChange`. */
export function approach(value: number, goal: number, maxChange: number): number {
  return value + clamp(goal - value, -maxChange, maxChange);
}
