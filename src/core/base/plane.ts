// The core sees a 2D game as a flat world in metres. The screen's x is x, its y is z, and the floor is at 0.
import { angleBetween } from "./math/angles";
import { set, type ReadonlyVec3, type Vec3 } from "./math/vec3";

export const PIXELS_SETTING = "mobmind/pixels_per_metre";
export const DEFAULT_PIXELS_PER_METRE = 16;
/** How tall every body is taken to be, in metres. */
export const FLAT_BODY_HEIGHT = 1.8;
/** How deep all water is taken to be: enough to wade in. */
export const FLAT_WATER_DEPTH = 0.6;
/** What brings a leap or a grenade down, in m/s². */
export const FLAT_GRAVITY = 9.8;

export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

export function isFiniteVec2(value: unknown): value is Vec2 {
  if (typeof value !== "object" || value === null || "z" in value) return false;
  const { x, y } = value as Partial<Vec2>;
  return Number.isFinite(x) && Number.isFinite(y);
}

export function fromPixels(out: Vec3, { x, y }: Vec2, pixelsPerMetre: number): Vec3 {
  return set(out, x / pixelsPerMetre, 0, y / pixelsPerMetre);
}

export function toPixels({ x, z }: ReadonlyVec3, pixelsPerMetre: number): Vec2 {
  return { x: x * pixelsPerMetre, y: z * pixelsPerMetre };
}

/** A rotation of 0 faces right, and grows clockwise. */
export function yawOfRotation(rotation: number): number {
  return angleBetween(0, -rotation - Math.PI / 2);
}

export function rotationOfYaw(yaw: number): number {
  return angleBetween(0, -yaw - Math.PI / 2);
}

const SPATIAL_NAMES =
  /\b(?:(?:Node|Path|Marker|Area|Label|MultiMeshInstance|(?:Static|Character)Body|(?:Collision|Capsule|Box)Shape|Navigation(?:Region|Link|Obstacle))3D|(?:Packed)?Vector3(?:Array)?)s?\b/g;
/** What a message quotes from the game: a name, a path, or what its code threw. */
const QUOTED = /("[^"]*"|(?<= at )\S+|\S*\/\S*|(?<= threw )[^]*)/;

/** A message or a line of help, with the engine's 3D classes changed for their 2D ones. */
export function wordedFor2D(text: string): string {
  const reword = (name: string): string => name.replace("3", "2").replace("Box", "Rectangle");
  return text
    .split(QUOTED)
    .map((piece, index) => (index % 2 === 0 ? piece.replace(SPATIAL_NAMES, reword) : piece))
    .join("");
}
