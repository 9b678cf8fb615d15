import type { Breach } from "../navigation/breach";
import { Waypoint, type GroundPath } from "../navigation/ground_path";
import { TargetRoute } from "../navigation/target_route";
import type { VolumePath } from "../navigation/volume_path";
import { Destructible } from "../props/destructible";
import { bystander, mapVersion, mobOf, placeInQueue, requeue } from "./references";
import { at, computed, fields, listOf, optional } from "./shape";
import {
  count,
  countOrNone,
  flag,
  layerMask,
  moment,
  oneOf,
  point,
  real,
  size,
  whole,
} from "./values";

const status = oneOf(["none", "pending", "ready", "failed"]);

const waypoint = fields(
  { x: real, y: real, z: real, viaLink: flag, beyond: size },
  { blank: () => new Waypoint() },
);

export const groundPath = fields<GroundPath>(
  {
    status,
    placeInQueue,
    points: computed(
      listOf(waypoint),
      (path: GroundPath) => path.points.slice(0, path.count),
      (path, points) => {
        path.count = points.length;
        points.forEach((point, index) => (path.points[index] = point));
      },
    ),
    revision: count,
    destination: point,
    isMapCurrent: at("mapVersion", mapVersion),
    complete: flag,
    shutOut: flag,
    layers: layerMask,
    wanted: point,
  },
  { unsaved: ["mob", "points", "count"], mend: requeue },
);

export const volumePath = fields<VolumePath>(
  {
    status,
    placeInQueue,
    points: listOf(point),
    revision: count,
    complete: flag,
    destination: point,
    startedAt: point,
    slices: whole(0, 10_000),
  },
  {
    unsaved: ["medium", "search"],
    mend(path, loading) {
      path["search"] = null;
      requeue(path, loading);
    },
  },
);

const breach = fields<Breach>(
  { obstacle: bystander, point, stand: point },
  { required: ["obstacle", "point", "stand"] },
);

export const targetRoute = fields<TargetRoute>(
  {
    path: groundPath,
    askedFrom: point,
    askedAt: moment,
    breachRevision: countOrNone,
    breach: at("knownBreach", optional(breach)),
  },
  {
    unsaved: ["mob"],
    blank: (loading) => new TargetRoute(mobOf(loading)),
    mend(route) {
      route["path"].complete &&= route["path"].count > 0;
      const known = route["knownBreach"];
      if (known === null || known.obstacle instanceof Destructible) return;
      route["knownBreach"] = null;
      route["breachRevision"] = -1;
    },
  },
);
