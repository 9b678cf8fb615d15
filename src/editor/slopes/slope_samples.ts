import {
  addScaled,
  flatLength,
  length,
  set,
  subtract,
  vec3,
  type Vec3,
} from "../../core/base/math/vec3";

/** Three numbers for each vertex, and three indices for each triangle, anticlockwise from above. */
export interface Geometry {
  readonly vertices: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
}

export interface Sample {
  readonly at: Vec3;
  /** How much ground it stands for, in m². */
  readonly area: number;
  /** In radians. */
  readonly slope: number;
}

const MOST_SAMPLES = 20_000;
const LEAST_AREA = 0.05;
/** Steps that spread points evenly over a square, however many are taken. */
const SPREAD = [0.7548776662, 0.569840291];

/** Points spread evenly over the faces whose slope is between two angles, in radians. */
export function sampleSlopes(geometry: Geometry, least: number, most: number): Sample[] {
  const face = new Face(geometry);
  const fits = (): boolean => face.slope > least && face.slope <= most;
  const count = geometry.indices.length / 3;
  let total = 0;
  for (let index = 0; index < count; index++) {
    face.read(index);
    if (fits()) total += face.area;
  }
  const area = Math.max(total / MOST_SAMPLES, LEAST_AREA);
  const samples: Sample[] = [];
  for (let index = 0, owed = 0; index < count; index++) {
    face.read(index);
    if (!fits()) continue;
    for (owed += face.area; owed >= area; owed -= area) {
      const [u, v] = SPREAD.map((step) => (samples.length * step) % 1);
      samples.push({ at: face.pointAt(u, v), area, slope: face.slope });
    }
  }
  return samples;
}

/** One triangle at a time, as a level may have millions. */
class Face {
  area = 0;
  slope = 0;
  private readonly corner = vec3();
  private readonly first = vec3();
  private readonly second = vec3();
  private readonly normal = vec3();

  constructor(private readonly geometry: Geometry) {}

  read(triangle: number): void {
    const { corner, first: a, second: b, normal } = this;
    this.vertex(triangle * 3, corner);
    subtract(a, this.vertex(triangle * 3 + 1, a), corner);
    subtract(b, this.vertex(triangle * 3 + 2, b), corner);
    set(normal, a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    this.area = length(normal) / 2;
    this.slope = Math.atan2(flatLength(normal), normal.y);
  }

  /** Folds a point of the unit square onto it. */
  pointAt(u: number, v: number): Vec3 {
    const isOutside = u + v > 1;
    const point = addScaled(vec3(), this.corner, this.first, isOutside ? 1 - u : u);
    return addScaled(point, point, this.second, isOutside ? 1 - v : v);
  }

  private vertex(index: number, out: Vec3): Vec3 {
    const { vertices, indices } = this.geometry;
    const at = indices[index] * 3;
    return set(out, vertices[at], vertices[at + 1], vertices[at + 2]);
  }
}
