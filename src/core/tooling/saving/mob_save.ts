import type { Entity } from "../../base/entity";
import * as save from "../../base/schema";
import type { Json, JsonRecord } from "../../base/schema/json";
import type { Shape } from "../../base/schema/shape";
import { Memory } from "../../features/senses/memory";
import { Agent } from "../../kernel/agent";
import { activation, type Lifecycle } from "../../kernel/behavior/lifecycle";
import { LoadContext, SaveContext } from "../../kernel/save_context";
import { behaviorTables, readBehaviors, writeBehaviors } from "./behavior_save";
import { checkComponents, readComponents, writeComponents } from "./component_save";
import { describeLosses, INSIDE_A_HOOK, MOB_FORMAT, parse, SaveError, stringify } from "./format";

/** With more entities than this, asking each mob about every other would take too long. */
const SMALL_WORLD = 100;

const parts: Shape<Agent> = {
  write: (mob, saving) => ({ ...Agent.saved.write(mob, saving), ...writeComponents(mob, saving) }),
  check(json) {
    Agent.saved.check(json);
    checkComponents(json);
  },
  read: (json, mob, loading) => Agent.saved.read(json, mob, loading),
};
const mobShape = save.fields<Agent>(
  { pose: save.at("", Agent.savedPose), parts: save.at("", parts) },
  { required: ["pose", "parts"] },
);
const behaviorsShape = save.fields(behaviorTables, { required: ["behaviors"] });

/** The mob as JSON text, or "" with an error logged if some state cannot be written. */
export function saveMob(mob: Agent): string {
  try {
    return stringify(MOB_FORMAT, () => ({
      navmesh: mob.sim.navigation.fingerprint,
      ...writeMob(mob, new SaveContext(mob.sim)),
    }));
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    mob.report(`it cannot be saved: ${error.message}.`);
    return "";
  }
}

/** Puts a mob back as it was saved. A save that is refused is reported and changes nothing. */
export function loadMob(mob: Agent, text: string): boolean {
  const { sim } = mob;
  let json: JsonRecord;
  try {
    if (activation !== null) throw new SaveError(INSIDE_A_HOOK);
    json = parse(MOB_FORMAT, text, checkMob);
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    sim.world.report(`${mob.place}: the save was refused: ${error.message}.`, "error");
    return false;
  }
  const loading = new LoadContext(sim);
  sim.atomically(() => {
    sim.navigation.compareWithSave(json.navmesh);
    const commands = setCommandsAside(mob);
    haltMob(mob);
    readMob(mob, json, loading, "");
    loading.requests.push(...commands);
    loading.releaseStoppedOwners();
    sim.paths.finishLoading();
  });
  if (loading.lost.size > 0)
    sim.world.report(`${mob.place}: ${describeLosses([...loading.lost])}`, "warning");
  return true;
}

export function writeMob(mob: Agent, saving: SaveContext): JsonRecord {
  saving.mob = mob;
  saving.acquaintances = acquaintancesOf(mob);
  const json = { ...mobShape.write(mob, saving), ...writeBehaviors(mob, saving) };
  saving.mob = null;
  return json;
}

export function checkMob(json: Json): void {
  mobShape.check(json);
  behaviorsShape.check(json);
}

/** Ends all that a mob is doing, ready for `readMob`. */
export function haltMob(mob: Agent): void {
  mob.halt("replaced");
  mob.components.run(mob.components.allStock, "beforeLoad");
}

/** `whose` goes before the id of a behaviour that is lost, where there are several mobs. */
export function readMob(mob: Agent, json: JsonRecord, loading: LoadContext, whose: string): void {
  const { targeting } = mob;
  const announced = targeting.announced;
  loading.mob = mob;
  const lose = (id: string): void => void loading.lost.add(`the state of ${whose}${id}`);
  mobShape.read(json, mob, loading);
  readComponents(mob, json.parts as JsonRecord, loading, lose);
  mob.sim.world.placeBody(mob);
  mob.sim.grid.update(mob);
  readBehaviors(mob, json, loading, lose);
  // If the save's own last word on the target is out of date, the next tick says so, as it would have.
  if (targeting.announced === announced) targeting.announced ??= targeting.target;
  const target = targeting.announced;
  if (target !== announced) mob.emit("target_changed", target?.present ? target : null);
  loading.mob = null;
}

/** What it has asked of other mobs is in their saves, not its own. So that stays, if the owner runs again. */
function setCommandsAside(mob: Agent): [Lifecycle, Agent][] {
  return mob.everyBehavior().flatMap((life) => {
    const others = [...(life.commanded ?? [])];
    life.commanded = null;
    return others.map((other): [Lifecycle, Agent] => [life, other]);
  });
}

function acquaintancesOf(mob: Agent): Entity[] {
  const { entities, persons } = mob.sim;
  const remembered = mob.find(Memory)?.state.sightings.map(({ who }) => who) ?? [];
  const everyone = entities.length <= SMALL_WORLD ? entities : persons.all;
  const known = new Set([mob, mob.target, ...remembered, ...everyone]);
  return [...known].filter((other) => other?.present === true) as Entity[];
}
