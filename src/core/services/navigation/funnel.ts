import type { ReadonlyVec3 } from "../../base/math/vec3";

/** An opening by its two ends, in the same order for each along a route. One with a single end has to be touched. */
export type Gateway = readonly [left: ReadonlyVec3, right: ReadonlyVec3];

/** The shortest line, as seen from above, through gateways of which the first and the last are points. */
export function pullTaut(gateways: readonly Gateway[]): ReadonlyVec3[] {
  const points = [gateways[0][0]];
  const tips = [0, 0];
  for (let i = 1, apex = 0; i < gateways.length; i++) {
    const from = points[points.length - 1];
    let corner = -1;
    for (let side = 0; side < 2 && corner < 0; side++) {
      const sign = side === 0 ? 1 : -1;
      const next = gateways[i][side];
      if (tips[side] !== apex && sign * turn(from, gateways[tips[side]][side], next) < 0) continue;
      const far = 1 - side;
      if (tips[far] !== apex && sign * turn(from, gateways[tips[far]][far], next) > 0) corner = far;
      else tips[side] = i;
    }
    const isPoint = gateways[i][0] === gateways[i][1];
    if (corner < 0 && !isPoint) continue;
    if (corner >= 0) i = tips[corner];
    points.push(gateways[i][Math.max(corner, 0)]);
    tips[0] = tips[1] = apex = i;
  }
  return points;
}

/** Its sign says to which side of the line from `from` through `through` a point lies. */
function turn(from: ReadonlyVec3, through: ReadonlyVec3, point: ReadonlyVec3): number {
  return (through.x - from.x) * (point.z - from.z) - (through.z - from.z) * (point.x - from.x);
}
