/** A point of a Godot Curve, with its slope on either side. */
export interface CurvePoint {
  readonly x: number;
  readonly y: number;
  readonly left: number;
  readonly right: number;
}

const VALUES_PER_POINT = 5;

/** From a Curve's `_data`: for each point a position, two tangents and their two modes. */
export function readCurve(data: unknown): CurvePoint[] {
  const values = Array.isArray(data) ? (data as unknown[]) : [];
  return Array.from({ length: Math.floor(values.length / VALUES_PER_POINT) }, (_, index) => {
    const [position, left, right] = values.slice(index * VALUES_PER_POINT);
    const { x, y } = (position ?? {}) as Partial<CurvePoint>;
    return { x: Number(x), y: Number(y), left: Number(left), right: Number(right) };
  });
}

/** Level beyond its ends, and a cubic between each two points. */
export function sampleCurve(points: readonly CurvePoint[], x: number): number {
  let next = 0;
  while (next < points.length && points[next].x <= x) next++;
  if (next === 0 || next === points.length) return points[Math.max(next - 1, 0)].y;
  const a = points[next - 1];
  const b = points[next];
  const width = b.x - a.x;
  const t = (x - a.x) / width;
  const rest = 1 - t;
  const pulls = rest * (a.y + (width * a.right) / 3) + t * (b.y - (width * b.left) / 3);
  return rest ** 3 * a.y + 3 * rest * t * pulls + t ** 3 * b.y;
}
