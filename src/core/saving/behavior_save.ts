import { Gate } from "../behavior/gate";
import type { Lifecycle } from "../behavior/lifecycle";
import type { Part } from "../declaration/part";
import { typeName } from "../declaration/definition";
import { Parallel } from "../deciders/tree/parallels";
import { Sequence } from "../deciders/tree/sequences";
import { UtilityDecider } from "../deciders/utility/utility_decider";
import type { Agent } from "../runtime/agent";
import type { Loading, Saving } from "./context";
import { fillState, plainRecord } from "./plain_data";
import { aboutOthers } from "./references";
import { isRecord, own, under, type JsonRecord } from "./save_text";
import { fields, listOf, tableOf } from "./shape";
import { canRunOn } from "./stock_states";
import { flag, moment, share, text } from "./values";

/** What each consideration of a gate scored last, which it keeps to while it waits for an answer. */
const scores = aboutOthers(listOf(share));

const entry = fields<{
  type?: string;
  running?: boolean;
  stoppedAt?: number;
  failed?: boolean;
  state: Record<string, unknown>;
}>(
  { type: text, running: flag, stoppedAt: moment, failed: flag, state: plainRecord },
  { required: ["state"] },
);

const gateEntry = fields(
  { considerations: listOf(text), scores },
  { required: ["considerations", "scores"] },
);

/** What a mob's behaviours add to its save. Each table is by id, so that their order is free to change. */
export const behaviorTables = {
  behaviors: tableOf(entry),
  gates: tableOf(gateEntry),
  states: tableOf(plainRecord),
};

export function behaviorsOf(mob: Agent): Map<string, Lifecycle> {
  return new Map(mob.thinker.everyBehavior().map((life) => [life.id, life]));
}

export function writeBehaviors(mob: Agent, saving: Saving): JsonRecord {
  const lives = behaviorsOf(mob);
  const gates = gatesOf(lives);
  return {
    behaviors: tabulate(lives, ({ behavior, running, stopReason, stoppedAt }) => {
      const stop = stopReason === null ? {} : { stoppedAt, failed: stopReason === "failed" };
      const state = behavior.state as Record<string, unknown>;
      return entry.write(
        { type: typeName(behavior.definition.type), running, ...stop, state },
        saving,
      );
    }),
    gates: tabulate(gates, (gate) =>
      gateEntry.write({ considerations: idsOf(gate), scores: gate["lastScores"] }, saving),
    ),
    states: tabulate(
      otherStatesOf(mob, gates),
      (state) => plainRecord.write(state, saving) as JsonRecord,
    ),
  };
}

/** The behaviours have all been stopped. Those that were running carry on, with no call to `start`. */
export function readBehaviors(
  mob: Agent,
  save: JsonRecord,
  loading: Loading,
  lose: (id: string) => void,
): void {
  const { behaviors } = loading;
  const table = save.behaviors as JsonRecord;
  for (const id of Object.keys(table)) if (!behaviors.has(id)) lose(id);
  const restored = new Set<Lifecycle>();
  for (const [id, life] of behaviors) {
    const json = own(table, id);
    const saved = json === undefined ? null : entry.read(json, undefined, loading);
    life.recallStop(saved?.stoppedAt, saved?.failed === true);
    if (saved === null) continue;
    const type = typeName(life.behavior.definition.type);
    const isSameType = (saved.type ?? type) === type;
    if (
      !isSameType ||
      !canRunOn(life, saved.state) ||
      !fillState(life.behavior.state, saved.state)
    ) {
      lose(id);
      continue;
    }
    restored.add(life);
    if (saved.running && life.parent?.running !== false) life.resume("it was running when saved");
  }
  for (const life of restored) realign(life, restored);

  const gates = gatesOf(behaviors);
  for (const [id, gate] of gates)
    readGate(gate, own((save.gates ?? {}) as JsonRecord, id), loading);
  const states = otherStatesOf(mob, gates);
  for (const [id, json] of Object.entries(save.states ?? {})) {
    const state = states.get(id);
    if (!state || !fillState(state, plainRecord.read(json as JsonRecord, undefined, loading)))
      lose(id);
  }
}

/** Composites keep their children by position, and a designer may have moved those. */
function realign(
  { behavior, children, running }: Lifecycle,
  restored: ReadonlySet<Lifecycle>,
): void {
  if (behavior instanceof Parallel && running) {
    behavior.state.finished = children.map((child) => restored.has(child) && !child.running);
  } else if (behavior instanceof Sequence) {
    const { state } = behavior;
    const isWhole =
      state.order?.length === children.length &&
      children.every((_, index) => state.order.includes(index));
    if (!isWhole) state.order = [];
    const index = children.findIndex((child) => child.running);
    if (running) state.place = Math.max(0, isWhole ? state.order.indexOf(index) : index);
  }
}

function readGate(gate: Gate, json: unknown, loading: Loading): void {
  const saved =
    isRecord(json) && JSON.stringify(json.considerations) === JSON.stringify(idsOf(gate));
  const lastScores = scores.read(saved ? (json as JsonRecord).scores : [], undefined, loading);
  Object.assign(gate, { lastScores });
}

function idsOf(gate: Gate): string[] {
  return gate.considerations.map(({ definition }) => definition.id);
}

/** By their behaviour's id and their role there. */
function gatesOf(lives: ReadonlyMap<string, Lifecycle>): Map<string, Gate> {
  const gates = new Map<string, Gate>();
  const add = (id: string, gate: unknown): void => {
    if (gate instanceof Gate && gate.considerations.length > 0) gates.set(id, gate);
  };
  for (const [id, { behavior }] of lives) {
    for (const field of Object.values(behavior)) add(id, field);
    for (const option of behavior instanceof UtilityDecider ? behavior.options : []) {
      add(`${option.life.id}:scores`, option.scorers);
      add(`${option.life.id}:filters`, option["filters"]);
    }
  }
  return gates;
}

/** A user's move control, mood trigger or consideration may have a `state` too. */
function otherStatesOf(
  mob: Agent,
  gates: ReadonlyMap<string, Gate>,
): Map<string, Record<string, unknown>> {
  const states = new Map<string, Record<string, unknown>>();
  const add = (place: string, part: Part): void => {
    const { state } = part as { state?: unknown };
    if (!isRecord(state) || Object.keys(state).length === 0) return;
    const wanted = `${place}/${part.definition.id}`;
    let id = wanted;
    for (let n = 2; states.has(id); n++) id = `${wanted}#${n}`;
    states.set(id, state);
  };
  add("move_control", mob.moveControl);
  for (const { effect, trigger } of mob.mood["triggers"]) add(`mind/${effect}`, trigger);
  for (const [id, gate] of gates)
    for (const consideration of gate.considerations) add(id, consideration);
  return states;
}

function tabulate<Item>(
  items: ReadonlyMap<string, Item>,
  write: (item: Item) => JsonRecord,
): JsonRecord {
  const rows = [...items].map(([id, item]) => {
    try {
      return [id, write(item)] as const;
    } catch (error) {
      throw under(id, error);
    }
  });
  return Object.fromEntries(rows);
}
