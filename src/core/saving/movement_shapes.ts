import { clamp } from "../math/scalar";
import type { Body } from "../movement/body";
import { GroundMoveControl } from "../movement/ground/ground_move_control";
import type { Neighbours } from "../movement/ground/neighbours";
import type { PathFollower } from "../movement/ground/path_follower";
import type { MoveOrder } from "../movement/move_orders";
import type { Slider } from "../movement/slider";
import { FlyingMoveControl } from "../movement/volume/flying_move_control";
import { SmoothSwimmingMoveControl } from "../movement/volume/smooth_swimming_move_control";
import type { VolumeMoveControl } from "../movement/volume/volume_move_control";
import type { GroundPath } from "../navigation/ground_path";
import type { Agent } from "../runtime/agent";
import { groundPath, volumePath } from "./path_shapes";
import { bystanders, entity, mapVersion, meshPoint, mobOf, owner } from "./references";
import { at, computed, fields, ifKind, inState, optional, type Shape } from "./shape";
import {
  count,
  countOrNone,
  direction,
  duration,
  flag,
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
