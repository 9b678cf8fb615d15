import type { Agent } from "../runtime/agent";
import { behaviorsOf, behaviorTables, readBehaviors, writeBehaviors } from "./behavior_save";
import { fingerprintOf, Loading, Saving } from "./context";
import { mobEntries } from "./mob_shapes";
import {
  describeLosses,
  INSIDE_A_HOOK,
  MOB_FORMAT,
  parse,
  SaveError,
  stringify,
  type Json,
  type JsonRecord,
} from "./save_text";
import { fields } from "./shape";

const mobShape = fields(mobEntries, { required: ["pose", "parts"] });
const behaviorsShape = fields(behaviorTables, { required: ["behaviors"] });

/** The mob as JSON text, or "" with an error logged if some state cannot be written. */
export function saveMob(mob: Agent): string {
  try {
    return stringify(MOB_FORMAT, () => ({
      navmesh: fingerprintOf(mob.sim.navigation.mesh),
      ...writeMob(mob, new Saving(mob.sim)),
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
  let save: JsonRecord;
  try {
    if (mob.acting !== null) throw new SaveError(INSIDE_A_HOOK);
    save = parse(MOB_FORMAT, text, checkMob);
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    sim.world.report(`${mob.place}: the save was refused: ${error.message}.`, "error");
    return false;
  }
  const loading = new Loading(sim);
  sim.atomically(() => {
    loading.compareMesh(save.navmesh);
    haltMob(mob);
    readMob(mob, save, loading, "");
    loading.restoreQueue();
  });
  if (loading.lost.size > 0)
    sim.world.report(`${mob.place}: ${describeLosses([...loading.lost])}`, "warning");
  return true;
}

export function writeMob(mob: Agent, saving: Saving): JsonRecord {
  saving.turnTo(mob);
  const json = { ...mobShape.write(mob, saving), ...writeBehaviors(mob, saving) };
  saving.turnTo(null);
  return json;
}

export function checkMob(json: Json): void {
  mobShape.check(json);
  behaviorsShape.check(json);
}

/** Ends all that a mob is doing, ready for `readMob`. */
export function haltMob(mob: Agent): void {
  mob.thinker.stopAll("replaced");
  mob.orders.cancelGameOrder();
  mob.restraint.letGo();
  mob.moveControl.forgetRoute();
  mob.body.slider.active = false;
}

/** `whose` goes before the id of a behaviour that is lost, where there are several mobs. */
export function readMob(mob: Agent, save: JsonRecord, loading: Loading, whose: string): void {
  const { targeting } = mob;
  const announced = targeting["announced"];
  loading.mob = mob;
  loading.behaviors = behaviorsOf(mob);
  loading.owners.clear();
  mobShape.read(save, mob, loading);
  mob.sim.world.placeBody(mob);
  mob.sim.grid.update(mob);
  readBehaviors(mob, save, loading, (id) => loading.lost.add(`the state of ${whose}${id}`));
  // If the save's own last word on the target is out of date, the next tick says so, as it would have.
  if (targeting["announced"] === announced) targeting["announced"] ??= targeting.target;
  const target = targeting["announced"];
  if (target !== announced) mob.emit("target_changed", target?.present ? target : null);
  for (const life of loading.owners) if (!life.running) mob.releaseRequests(life);
  loading.mob = null;
}
