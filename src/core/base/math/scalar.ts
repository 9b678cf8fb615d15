export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value;
}

/** Moves `value` toward `goal` by at most `maxChange`. */
export function approach(value: number, goal: number, maxChange: number): number {
  return value + clamp(goal - value, -maxChange, maxChange);
}
