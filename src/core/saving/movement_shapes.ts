import { clamp } from "../math/scalar";
import { vec3 } from "../math/vec3";
import type { Body } from "../movement/body";
import { GroundMoveControl } from "../movement/ground/ground_move_control";
import type { Neighbours } from "../movement/ground/neighbours";
import type { PathFollower } from "../movement/ground/path_follower";
import type { MoveOrder } from "../movement/move_orders";
import type { Slider } from "../movement/slider";
import { FlyingMoveControl } from "../movement/volume/flying_move_control";
import { SmoothSwimmingMoveControl } from "../movement/volume/smooth_swimming_move_control";
import type { VolumeMoveControl } from "../movement/volume/volume_move_control";
import type { Breach } from "../navigation/breach";
import type { GroundPath } from "../navigation/ground_path";
import { TargetRoute } from "../navigation/target_route";
import type { VolumePath } from "../navigation/volume_path";
import { Destructible } from "../props/destructible";
import type { Agent } from "../runtime/agent";
import {
  bystander,
  bystanders,
  entity,
  mapVersion,
  meshPoint,
  mobOf,
  owner,
  placeInQueue,
  requeue,
} from "./references";
import { at, computed, fields, ifKind, inState, listOf, optional, type Shape } from "./shape";
import {
  count,
  countOrNone,
  direction,
  duration,
  flag,
  layerMask,
  moment,
  number,
  oneOf,
  or,
  point,
  real,
  share,
  size,
  speed,
  velocity,
  whole,
} from "./values";

const PART = ["mob", "params", "definition"];

export const order = fields<MoveOrder>({
  ...inState({
    active: flag,
    owner,
    destination: point,
    followed: entity,
    speedModifier: speed,
    stopDistance: real,
    keepDry: flag,
    direct: flag,
    evenIfStunned: flag,
    travelling: flag,
    outcome: optional(oneOf(["arrived", "unreachable", "stuck", "cancelled"])),
    endedFor: point,
    signalled: flag,
    issuedAt: moment,
    repeated: flag,
    failures: count,
    retryAt: moment,
  }),
  departures: count,
});

const whoseOrder: Shape<MoveOrder | null> = optional<MoveOrder>({
  write: (value, saving) => (value === mobOf(saving).orders.fromGame ? "game" : "behavior"),
  check: (json) => oneOf(["game", "behavior"]).check(json),
  read: (json, _, loading) => mobOf(loading).orders[json === "game" ? "fromGame" : "fromBehavior"],
});

const slider = fields<Slider>(
  {
    active: flag,
    footing: meshPoint,
    leftAt: point,
    isMapCurrent: at("mapVersion", mapVersion),
    lift: real,
  },
  {
    unsaved: ["mob"],
    mend(slider, loading) {
      if (!loading.hasTriangle(slider["footing"])) slider["mapVersion"] = -1;
    },
  },
);

export const body = fields<Body>(
  {
    ...inState({ pitch: real, shove: velocity }),
    onFloor: flag,
    onWall: flag,
    wallNormal: direction,
    heading: direction,
    squeeze: share,
    waterDepth: size,
    hasMoved: flag,
    slider,
  },
  { unsaved: ["mob", "hasShape", "collisionMask"] },
);

export const leap = fields(
  inState({ active: flag, velocity, aimed: flag, landing: point, elapsed: duration, duration }),
  { unsaved: ["mob"] },
);

export const dash = fields(inState({ active: flag, owner, bearing: real, speedModifier: speed }));

const status = oneOf(["none", "pending", "ready", "failed"]);

const waypoint = fields(
  { x: real, y: real, z: real, viaLink: flag, beyond: size },
  { blank: () => ({ ...vec3(), viaLink: false, beyond: 0 }) },
);

const groundPath = fields<GroundPath>(
  {
    status,
    placeInQueue,
    points: computed(
      listOf(waypoint),
      (path: GroundPath) => path.points.slice(0, path.count),
      (path, points) => {
        path.count = points.length;
        points.forEach((point, index) => (path.points[index] = point as GroundPath["end"]));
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

const progress = fields(
  { stalled: duration, gained: real, best: real, waypoint: point, gap: or(size, NaN) },
  { unsaved: ["measure"] },
);

function nextCorner({ next, path }: { next: number; path: GroundPath }): number {
  return clamp(next, 0, Math.max(0, path.count - 1));
}

const follower = fields<PathFollower>(
  {
    path: groundPath,
    next: computed(
      count,
      (follower: PathFollower) => nextCorner({ next: follower["next"], path: follower.path }),
      (follower, next) => (follower["next"] = next),
    ),
    direction,
    cornerDistance: size,
    remaining: size,
    shared: fields(
      { inUse: flag, corner: optional(point), footing: meshPoint, askedAt: moment },
      { unsaved: ["mob", "layers", "found"] },
    ),
    revision: count,
    departures: countOrNone,
    order: whoseOrder,
    requestedAt: moment,
    checkedTick: countOrNone,
    outdated: flag,
    direct: flag,
    stretchedTo: point,
  },
  {
    unsaved: ["mob", "layers", "next"],
    mend(follower) {
      follower["next"] = nextCorner({ next: follower["next"], path: follower.path });
    },
  },
);

const neighbours = fields<Neighbours>(
  {
    nearest: computed(
      bystanders,
      ({ list, count }: Neighbours) => list.slice(0, count),
      (neighbours, nearest) => {
        neighbours.count = nearest.length;
        nearest.forEach((other, index) => (neighbours.list[index] = other));
      },
    ),
    oncomingTraffic: flag,
    sensedTick: countOrNone,
    range: or(size, Infinity),
  },
  { unsaved: ["mob", "list", "count"] },
);

const obstacles = fields(
  {
    blockedFor: duration,
    blockedAt: point,
    blockedWay: direction,
    clearFor: duration,
    climbHeight: or(real, NaN),
    climbStart: point,
    climbTime: duration,
    side: whole(-1, 1),
    sideBlocked: duration,
  },
  { unsaved: ["mob", "limits"] },
);

const walking = fields<GroundMoveControl>(
  {
    follower,
    avoidance: fields(
      { neighbours, deflected: flag, touching: flag, swerve: number(-2, 2) },
      { unsaved: ["mob"] },
    ),
    obstacles,
    progress,
    footing: fields({ onMesh: meshPoint }, { unsaved: ["mob", "params"] }),
    speed,
    waited: duration,
    heldUpByOthers: duration,
    retried: flag,
    linkJudged: flag,
    wasTravelling: flag,
  },
  { unsaved: PART },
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

const volumeEntries = {
  path: volumePath,
  waypoint: point,
  remaining: real,
  waypointDistance: size,
  progress,
  next: count,
  revision: count,
  order: at("departure.order", whoseOrder),
  departures: at("departure.count", count),
  checkedTick: countOrNone,
  retried: flag,
  wasTravelling: flag,
};

const volumeRules = {
  unsaved: PART,
  mend(control: VolumeMoveControl): void {
    const { length } = control.path.points;
    if (length > 0 && control.path.revision === control["revision"])
      control.next = Math.min(control.next, length - 1);
  },
};

/** One entry for each kind of move control, so that a mob which has been given another starts afresh. */
export const controls = {
  walking: ifKind(
    ({ moveControl }: Agent) => moveControl instanceof GroundMoveControl && moveControl,
    walking,
  ),
  flying: ifKind(
    ({ moveControl }: Agent) => moveControl instanceof FlyingMoveControl && moveControl,
    fields<VolumeMoveControl>(volumeEntries, volumeRules),
  ),
  swimming: ifKind(
    ({ moveControl }: Agent) => moveControl instanceof SmoothSwimmingMoveControl && moveControl,
    fields<VolumeMoveControl>({ ...volumeEntries, speed }, volumeRules),
  ),
};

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
