/** A point or direction in metres. Plain data, so that it can sit in a behaviour's state. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export type ReadonlyVec3 = Readonly<Vec3>;

export function vec3(x = 0, y = 0, z = 0): Vec3 {
  return { x, y, z };
}

export function set(out: Vec3, x: number, y: number, z: number): Vec3 {
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

export function copy(out: Vec3, from: ReadonlyVec3): Vec3 {
  // Not through `set`: QuickJS inlines nothing, and this is the commonest call of all.
  out.x = from.x;
  out.y = from.y;
  out.z = from.z;
  return out;
}

export function raise(out: Vec3, from: ReadonlyVec3, height: number): Vec3 {
  return set(out, from.x, from.y + height, from.z);
}

export function addScaled(out: Vec3, from: ReadonlyVec3, step: ReadonlyVec3, scale: number): Vec3 {
  return set(out, from.x + step.x * scale, from.y + step.y * scale, from.z + step.z * scale);
}

export function subtract(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3): Vec3 {
  return set(out, a.x - b.x, a.y - b.y, a.z - b.z);
}

export function lerp(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3, t: number): Vec3 {
  return set(out, a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t);
}

export function length(v: ReadonlyVec3): number {
  return Math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

export function flatLength(v: ReadonlyVec3): number {
  return Math.sqrt(v.x * v.x + v.z * v.z);
}

/** Scales `v` to the given length. A zero vector stays zero. */
export function resize(v: Vec3, newLength: number): Vec3 {
  const scale = newLength / (length(v) || 1);
  return set(v, v.x * scale, v.y * scale, v.z * scale);
}

export function distance(a: ReadonlyVec3, b: ReadonlyVec3): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  return Math.sqrt(x * x + y * y + z * z);
}

/** Distance as seen from above. */
export function flatDistance(a: ReadonlyVec3, b: ReadonlyVec3): number {
  const x = a.x - b.x;
  const z = a.z - b.z;
  return Math.sqrt(x * x + z * z);
}

/** How far along `a` to `b`, from 0 to 1, the nearest point to `p` lies as seen from above. */
export function flatProjection(p: ReadonlyVec3, a: ReadonlyVec3, b: ReadonlyVec3): number {
  const x = b.x - a.x;
  const z = b.z - a.z;
  const t = ((p.x - a.x) * x + (p.z - a.z) * z) / (x * x + z * z || 1);
  return t < 0 ? 0 : t > 1 ? 1 : t;
}

export function isFiniteVec3(value: unknown): value is Vec3 {
  const v = value as Partial<Vec3> | null | undefined;
  return Number.isFinite(v?.x) && Number.isFinite(v?.y) && Number.isFinite(v?.z);
}

export function formatPoint({ x, y, z }: ReadonlyVec3): string {
  return `(${[x, y, z].map((axis) => axis.toFixed(1)).join(", ")})`;
}
