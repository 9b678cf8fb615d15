import type { Health } from "../combat/health";
import type { CarriedWeapon } from "../combat/inventory";
import { BODY_PARTS } from "../combat/limbs";
import type { Claim } from "../combat/claim";
import type { Restraint } from "../combat/restraint";
import { Weapon, type WeaponStats } from "../combat/weapon";
import { resolveParams } from "../declaration/validate";
import { clamp } from "../math/scalar";
import { ATTITUDES, TEMPERAMENTS } from "../mind/attitude";
import { MOOD_LIMIT } from "../mind/creature_mind";
import type { Rider } from "../movement/rider";
import type { Agent } from "../runtime/agent";
import type { Blackboard } from "../runtime/blackboard";
import { TICK, type Clock } from "../runtime/clock";
import { isOfType } from "../runtime/variables";
import { Sighting } from "../senses/memory";
import { body, controls, dash, leap, order } from "./movement_shapes";
import { targetRoute } from "./path_shapes";
import { plainRecord } from "./plain_data";
import { aboutOthers, entity, mapVersion, mobOf, owner } from "./references";
import { BadValue, isRecord } from "./save_text";
import { at, computed, fields, group, inState, listOf, type Entries, type Shape } from "./shape";
import {
  amount,
  count,
  duration,
  flag,
  FURTHEST,
  moment,
  number,
  oneOf,
  point,
  real,
  share,
  text,
  velocity,
  whole,
} from "./values";

const OF_A_MOB = { unsaved: ["mob"] };
/** A minute's worth. */
const MOST_TICKS_OWED = 1200;

export const clock = fields<Clock>(
  {
    ...inState({ ticks: count, elapsed: number(-1, Number.MAX_SAFE_INTEGER) }),
    span: whole(1, MOST_TICKS_OWED),
    skipped: whole(0, MOST_TICKS_OWED),
  },
  {
    required: ["ticks", "elapsed"],
    check({ ticks, elapsed }) {
      if (Math.abs(Number(ticks) * TICK - Number(elapsed)) < 1 && Number(ticks) < 2 ** 40) return;
      throw new BadValue("has ticks and elapsed that disagree");
    },
  },
);

const blackboard = fields<Blackboard>(inState({ values: plainRecord }), {
  unsaved: ["declarers", "declared", "overrides", "report"],
  // A designer may have declared a variable since, or changed its type.
  mend(board) {
    for (const name of [...board["declared"].keys(), ...board["overrides"].keys()]) {
      const [value, type] = [board.get(name), board.declarationOf(name)?.type];
      if (value === undefined || (type !== undefined && !isOfType(type, value))) board.reset(name);
    }
  },
});

const health = fields<Health>(
  {
    ...inState({
      lost: number(-1e300, 1e300),
      hurtAt: moment,
      attacker: entity,
      culprit: entity,
      provocations: count,
      provokedAt: moment,
      stunnedUntil: moment,
      burning: flag,
    }),
    maximum: computed(
      number(0.01, 1e300),
      (health: Health) => health["mob"].params.maxHealth,
      (health, maximum) => health.changeMaximum(maximum, health["mob"].params.maxHealth),
    ),
  },
  {
    unsaved: ["mob", "forwarding", "followed"],
    mend(health, loading) {
      health.state.lost = clamp(health.state.lost, -1e300, mobOf(loading).params.maxHealth);
      // What a supplier says next is where it stands, not an injury.
      health["followed"] = false;
    },
  },
);

/** By the names of a Weapon's parameters. One that is missing or no good has its default. */
const weaponStats: Shape<WeaponStats> = {
  write: (stats) => ({ ...stats }),
  check(json) {
    if (!isRecord(json)) throw new BadValue("must be an object");
  },
  read(json) {
    const specs = Object.fromEntries(
      Object.entries(Weapon.specs).filter(([key]) => key !== "rangeCurve"),
    );
    const given = Object.entries(json as object).map(([key, value]: [string, unknown]) => [
      key,
      typeof value === "number" && key !== "damage" ? Math.min(value, FURTHEST) : value,
    ]);
    return resolveParams(specs, Object.fromEntries(given) as WeaponStats, () => {}) as WeaponStats;
  },
};

const weapon = fields<CarriedWeapon>(
  { name: text, stats: weaponStats, suits: listOf(share), loaded: count, reserve: count },
  {
    required: ["name", "stats", "suits", "loaded", "reserve"],
    check({ suits }) {
      if ((suits as unknown[]).length === 0) throw new BadValue("has no suits");
    },
  },
);

const sighting = fields(
  { who: entity, where: point, when: moment },
  { blank: () => new Sighting() },
);

const restraint = fields<Restraint>(inState({ victim: entity, spot: point, owner }), {
  ...OF_A_MOB,
  mend({ state: { victim } }, loading) {
    if (victim !== null) victim.heldBy = mobOf(loading);
  },
});

const rider = fields<Rider>(inState({ seat: entity }), {
  ...OF_A_MOB,
  mend(rider, loading) {
    const { seat } = rider.state;
    rider.state.seat = null;
    if (seat !== null && seat !== mobOf(loading)) rider.mount(seat);
  },
});

const feeling = number(-MOOD_LIMIT, MOOD_LIMIT);

const parts: Entries<Agent> = {
  clock,
  random: fields(inState({ seed: whole(0, 2 ** 32), draws: count })),
  blackboard,
  health,
  swing: fields(
    inState({
      phase: oneOf(["ready", "wind_up", "hit", "recovery"]),
      until: moment,
      recovery: duration,
      owner,
    }),
    OF_A_MOB,
  ),
  memory: fields(inState({ sightings: listOf(sighting, 1000) }), OF_A_MOB),
  target: at(
    "targeting",
    fields(
      { ...inState({ pinned: entity, chosen: entity, owner }), announced: entity },
      { unsaved: ["mob", "supposed"] },
    ),
  ),
  gameOrder: at("orders.fromGame", order),
  behaviorOrder: at("orders.fromBehavior", order),
  orders: fields({ isMapCurrent: at("mapVersion", mapVersion) }, OF_A_MOB),
  look: at(
    "lookControl",
    fields(
      inState({
        active: flag,
        owner,
        point,
        watched: entity,
        squareUp: flag,
        headYaw: real,
        headPitch: real,
      }),
      OF_A_MOB,
    ),
  ),
  jump: at("jumpControl", fields(inState({ wantedUntil: moment, owner }), OF_A_MOB)),
  body,
  leap: at("body.leap", leap),
  dash: at("body.dash", dash),
  ...controls,
  routes: aboutOthers(targetRoute),
  limbs: fields(inState(Object.fromEntries(BODY_PARTS.map((part) => [part, share]))), OF_A_MOB),
  inventory: fields(
    inState({ weapons: listOf(weapon, 1000), grenades: count, wanted: text, drawnAt: moment }),
    OF_A_MOB,
  ),
  restraint,
  claim: fields<Claim>(inState({ owner, thing: entity, spot: point }), {
    ...OF_A_MOB,
    mend: (claim) => claim.enlist(),
  }),
  rider,
  mood: fields(
    {
      ...inState({ anger: feeling, morale: feeling, temperament: oneOf(TEMPERAMENTS) }),
      announced: fields({ anger: feeling, morale: feeling }),
    },
    { unsaved: ["mob", "mind", "triggers"] },
  ),
  regard: fields(
    { announced: aboutOthers(oneOf(ATTITUDES)) },
    { unsaved: ["mob", "lineage", "traits"] },
  ),
  hearing: fields(
    inState({
      place: point,
      volume: amount,
      heardAt: moment,
      until: moment,
      source: entity,
      count,
    }),
    OF_A_MOB,
  ),
  smell: fields(inState({ onScent: flag }), OF_A_MOB),
  abilities: fields(
    inState({
      aim: flag,
      cover: flag,
      hideout: point,
      firingSpot: point,
      reachedCover: flag,
      coverIsStale: flag,
    }),
    OF_A_MOB,
  ),
};

/** What every Entity has from its node, or from being in the simulation. */
export const FROM_THE_SCENE = [
  "sim",
  "name",
  "place",
  "params",
  "radius",
  "height",
  "extent",
  "originHeight",
  "present",
  "reportedHealth",
  "takesRoom",
  "blocksRays",
  "cell",
  "heldBy",
  "paused",
  "remote",
];

/** All of a mob but its behaviours. */
export const mobEntries: Entries<Agent> = {
  pose: group(
    { position: point, velocity, yaw: real, dead: flag, suspended: flag },
    { required: ["position", "velocity", "yaw", "dead"] },
  ),
  parts: group(parts, {
    required: ["clock"],
    unsaved: [
      ...FROM_THE_SCENE,
      ...["scene", "acting", "supplier", "sight", "thinker", "moveControl"],
      // These mean something only among the other mobs, so only a world's save has them.
      ...["serial", "detail", "hostBody"],
    ],
  }),
};
