import { clamp } from "./scalar";
import { flatDistance, set, type ReadonlyVec3, type Vec3 } from "./vec3";

// Angles follow Godot: radians, yaw 0 faces -Z, and positive pitch looks up.

export const DEGREES = Math.PI / 180;
export const FULL_TURN = 2 * Math.PI;

/** The shortest signed turn that takes `from` to `to`. */
export function angleBetween(from: number, to: number): number {
  const turn = to - from;
  return turn - FULL_TURN * Math.round(turn / FULL_TURN);
}

export function turnToward(angle: number, goal: number, maxTurn: number): number {
  return angleBetween(0, angle + clamp(angleBetween(angle, goal), -maxTurn, maxTurn));
}

export function yawOf(direction: ReadonlyVec3): number {
  return Math.atan2(-direction.x, -direction.z);
}

export function yawToward(from: ReadonlyVec3, to: ReadonlyVec3): number {
  return Math.atan2(from.x - to.x, from.z - to.z);
}

export function pitchToward(from: ReadonlyVec3, to: ReadonlyVec3): number {
  return Math.atan2(to.y - from.y, flatDistance(from, to));
}

export function directionOf(out: Vec3, yaw: number, pitch = 0): Vec3 {
  const level = Math.cos(pitch);
  return set(out, -Math.sin(yaw) * level, Math.sin(pitch), -Math.cos(yaw) * level);
}

/** The point `reach` metres from `from` in the direction of `yaw`, at the same height. */
export function pointAhead(out: Vec3, from: ReadonlyVec3, yaw: number, reach: number): Vec3 {
  return set(out, from.x - Math.sin(yaw) * reach, from.y, from.z - Math.cos(yaw) * reach);
}
