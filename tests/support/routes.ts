import { pointList, raw, vector } from "./level";

export const nodePath = (path) => raw(`NodePath("${path}")`);

/** Each marker is [position, yaw in degrees, wait]. */
export function addMarkers(level, parent, markers) {
  markers.forEach(([position, yaw = 0, wait = undefined], index) =>
    level.node(`${parent.split("/").at(-1)}${index}`, "Marker3D", parent, {
      position: vector(position),
      rotation: vector([0, (yaw * Math.PI) / 180, 0]),
      ...(wait !== undefined && { "metadata/wait": wait }),
    }),
  );
  return level;
}

export function addBeat(level, name, markers, properties = {}) {
  return addMarkers(level.node(name, "Node3D", ".", properties), name, markers);
}

/** Each point is [position, handle in, handle out]. */
export function addPath(level, name, points, { closed = false, ...properties } = {}) {
  const none = [0, 0, 0];
  const list = pointList(
    ...points.flatMap(([at, before = none, after = none]) => [before, after, at]),
  );
  const tilts = `PackedFloat32Array(${points.map(() => 0)})`;
  const _data = raw(`{ "points": ${list.raw}, "tilts": ${tilts} }`);
  const curve = { type: "Curve3D", properties: { closed, _data, point_count: points.length } };
  return level.node(name, "Path3D", ".", { curve, ...properties });
}

/** A blank Mob whose one goal is a patrol. */
export function addGuard(level, properties, at = [0, 0, 0], name = "Guard") {
  return level.mob(name, "blank", at).goals(name, [["Patrol", "PatrolGoal", properties]]);
}

/** The path that the inspector writes from a guard's goal to a child of the level. */
export const routeTo = (name) => nodePath(`../../../${name}`);
