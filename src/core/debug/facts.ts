import { formatNumber } from "../behavior/note";
import { distance, isFiniteVec3, length } from "../math/vec3";
import type { Agent } from "../runtime/agent";
import type { PlainValue } from "../runtime/blackboard";
import { Entity } from "../runtime/entity";

// These read stored state only. Looking, sniffing or asking for an attitude would change the run.

export type Fact = readonly [name: string, value: string];

const LONGEST_LIST = 8;
const DEEPEST_NESTING = 3;
const LONGEST_TEXT = 200;

export function bodyFacts(mob: Agent): Fact[] {
  const { health, target, orders } = mob;
  const conditions = Object.entries({
    dead: mob.dead,
    suspended: mob.suspended,
    paused: mob.paused,
    stunned: health.stunned,
    burning: health.state.burning,
    "in cover": mob.abilities.state.cover,
    aiming: mob.abilities.isAiming,
  }).flatMap(([name, holds]) => (holds ? name : []));
  const facts: Fact[] = [
    ["health", `${formatNumber(health.current)}/${mob.params.maxHealth}`],
    ["target", target === null ? "none" : `${target.name}, ${metresTo(mob, target)}`],
    ["speed", `${length(mob.velocity).toFixed(1)} m/s`],
    ["move", describeOrder(orders.current?.state)],
  ];
  if (mob.inventory.held !== null) facts.push(["weapon", mob.inventory.held.name]);
  if (conditions.length > 0) facts.push(["state", conditions.join(", ")]);
  return facts;
}

export function moodFacts({ mood }: Agent): Fact[] {
  if (mood.mind === null && mood.anger === 0 && mood.morale === 0 && mood.temperament === "wild")
    return [];
  return [
    ["anger", formatNumber(mood.anger)],
    ["morale", formatNumber(mood.morale)],
    ["temperament", mood.temperament],
  ];
}

export function senseFacts(mob: Agent): Fact[] {
  const { hearing, memory, smell, now } = mob;
  const sightings = memory.state.sightings.flatMap(({ who, when }): Fact[] =>
    who?.present && memory.ageOf(who) < Infinity
      ? [["noticed", `${who.name} ${(now - when).toFixed(1)} s ago`]]
      : [],
  );
  const { source, volume, heardAt } = hearing.state;
  const sound = `${source?.name ?? "a sound"} at volume ${volume.toFixed(1)}`;
  return [
    ...(sightings.length > 0 ? sightings : [["noticed", "nobody"] as const]),
    ["heard", hearing.hasSound ? `${sound}, ${(now - heardAt).toFixed(1)} s ago` : "nothing"],
    ...(smell.works ? [["smells", smell.state.onScent ? "a trail" : "nothing"] as const] : []),
  ];
}

export function blackboardFacts({ blackboard }: Agent): Fact[] {
  return Object.entries(blackboard.state.values).map(([name, value]) => [name, show(value)]);
}

function describeOrder(order: Agent["orders"]["fromGame"]["state"] | undefined): string {
  if (order === undefined) return "none";
  const goal = order.followed?.name ?? show(order.destination);
  const progress = order.travelling ? "to" : `${order.outcome ?? "waiting"}:`;
  return `${progress} ${goal}, for ${order.owner?.name ?? "the game"}`;
}

function metresTo(mob: Agent, other: Entity): string {
  return `${distance(mob.position, other.position).toFixed(1)} m`;
}

/** Cut short, as a game may keep anything on a blackboard. */
function show(value: PlainValue, depth = 0): string {
  if (typeof value === "number") return formatNumber(value);
  if (typeof value === "string")
    return `"${value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value}"`;
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Entity) return value.present ? value.name : `${value.name} (gone)`;
  if (isFiniteVec3(value))
    return `(${[value.x, value.y, value.z].map((axis) => axis.toFixed(1)).join(", ")})`;
  if (depth === DEEPEST_NESTING) return "…";
  const isList = Array.isArray(value);
  const entries = Object.entries(value as Record<string, PlainValue>);
  const items = entries
    .slice(0, LONGEST_LIST)
    .map(([key, item]) => `${isList ? "" : `${key}: `}${show(item, depth + 1)}`);
  if (entries.length > LONGEST_LIST) items.push(`${entries.length - LONGEST_LIST} more`);
  return isList ? `[${items.join(", ")}]` : `{${items.join(", ")}}`;
}
