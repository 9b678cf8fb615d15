import type { Lifecycle } from "../behavior/lifecycle";
import { copy, isFiniteVec3, type Vec3 } from "../math/vec3";
import { Agent } from "../runtime/agent";
import { TICK } from "../runtime/clock";
import { Simulation } from "../runtime/simulation";
import { Codec, isRecord, SaveError, type Json } from "./codec";

const FORMAT = "mobmind-mob";
const VERSION = 1;
const LONGEST_SAVE = 4_000_000;

type State = Record<string, unknown>;

interface MobSave {
  readonly pose: { position: Vec3; velocity: Vec3; yaw: number; dead: boolean };
  readonly parts: Record<string, State | undefined>;
  readonly behaviors: Record<
    string,
    { running: boolean; failed?: unknown; stoppedAt?: unknown; state: State } | undefined
  >;
}

/** The mob as JSON text, or "" with an error logged if some state cannot be written. */
export function saveMob(mob: Agent): string {
  const behaviors = behaviorsOf(mob);
  const codec = new Codec(mob, behaviors);
  const { position, velocity, yaw, dead } = mob;
  try {
    const parts: Record<string, Json> = {};
    for (const [name, state] of Object.entries(partsOf(mob)))
      parts[name] = codec.encode(state, name);
    const entries = [...behaviors].map(([id, { running, behavior, stoppedAt, stopReason }]) => [
      id,
      {
        running,
        ...(stopReason !== null && {
          stoppedAt: codec.encode(stoppedAt, id),
          failed: stopReason === "failed",
        }),
        state: codec.encode(behavior.state, `${id}: state`),
      },
    ]);
    const pose = { position, velocity, yaw, dead };
    const saved = Object.fromEntries(entries) as Json;
    return JSON.stringify({ format: FORMAT, version: VERSION, pose, parts, behaviors: saved });
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    mob.report(`it cannot be saved: ${error.message}.`);
    return "";
  }
}

/** Puts a mob back as it was saved. A save that is refused is reported and changes nothing. */
export function loadMob(mob: Agent, text: string): boolean {
  const codec = new Codec(mob, behaviorsOf(mob));
  let save: MobSave;
  try {
    if (mob.acting !== null) throw new SaveError("it was given inside a behaviour's hook");
    save = check(codec.decode(parse(text)), mob);
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    mob.sim.world.report(`${mob.place}: the save was refused: ${error.message}.`, "error");
    return false;
  }
  const lost = [...codec.missing].map((key) => `the node ${key}`);
  mob.sim.atomically(() => lost.push(...restore(mob, save, codec)));
  if (lost.length > 0) {
    mob.sim.world.report(
      `${mob.place}: the save was loaded without ${lost.join(", ")}.`,
      "warning",
    );
  }
  return true;
}

function partsOf(mob: Agent): Record<string, State> {
  return {
    clock: mob.clock.state,
    random: mob.random.state,
    blackboard: mob.blackboard.state,
    health: mob.health.state,
    swing: mob.swing.state,
    memory: mob.memory.state,
    target: mob.targeting.state,
    gameOrder: mob.orders.fromGame.state,
    behaviorOrder: mob.orders.fromBehavior.state,
    look: mob.lookControl.state,
    jump: mob.jumpControl.state,
    body: mob.body.state,
    leap: mob.body.leap.state,
    dash: mob.body.dash.state,
    limbs: mob.limbs.state,
    inventory: mob.inventory.state,
    restraint: mob.restraint.state,
    claim: mob.claim.state,
    rider: mob.rider.state,
    mood: mob.mood.state,
    hearing: mob.hearing.state,
    smell: mob.smell.state,
    abilities: mob.abilities.state,
  };
}

function behaviorsOf(mob: Agent): Map<string, Lifecycle> {
  return new Map(mob.thinker.everyBehavior().map((life) => [life.id, life]));
}

function parse(text: unknown): unknown {
  if (typeof text !== "string") throw new SaveError("pass the text that save_state() returned");
  if (text.length > LONGEST_SAVE) throw new SaveError(`it is over ${LONGEST_SAVE} characters`);
  let json: unknown;
  try {
    json = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    throw new SaveError("it is not JSON, or was cut short");
  }
  if (!isRecord(json) || json.format !== FORMAT)
    throw new SaveError("it is not a Mobmind mob save");
  if (json.version === VERSION) return json;
  throw new SaveError(
    `its version is ${JSON.stringify(json.version)}, and this Mobmind reads ${VERSION}; update the addon`,
  );
}

function check(save: unknown, mob: Agent): MobSave {
  const { pose, parts, behaviors } = save as State;
  const sound =
    isRecord(pose) &&
    isFiniteVec3(pose.position) &&
    isFiniteVec3(pose.velocity) &&
    Number.isFinite(pose.yaw) &&
    typeof pose.dead === "boolean" &&
    isRecord(parts) &&
    isRecord(behaviors) &&
    Object.values(behaviors).every((entry) => isRecord(entry) && isRecord(entry.state));
  if (!sound) throw new SaveError("it is damaged");
  // A new mob's parts show which fields may be null: those that are.
  for (const [name, blank] of Object.entries(
    partsOf(new Agent(new Simulation(mob.sim.world, 0))),
  )) {
    const saved = parts[name] as State;
    if (
      name in parts &&
      !(
        fits(blank, saved) &&
        Object.keys(blank).every((key) => saved[key] !== null || blank[key] === null)
      )
    )
      throw new SaveError(`its ${name} is damaged`);
  }
  const clock = parts.clock as Agent["clock"]["state"] | undefined;
  if (!(Math.abs((clock?.ticks ?? NaN) * TICK - (clock?.elapsed ?? NaN)) < 1)) {
    throw new SaveError("its clock is damaged");
  }
  return save as MobSave;
}

/** Whether saved data has the shape that the code now expects. A field may be missing or extra. */
function fits(current: unknown, saved: unknown, nested = false): boolean {
  if (isFiniteVec3(current) && nested) return isFiniteVec3(saved) || saved === null;
  if (isRecord(current)) {
    if (!isRecord(saved)) return nested && saved === null;
    return Object.keys(current).every(
      (key) => !(key in saved) || fits(current[key], saved[key], true),
    );
  }
  if (current === null || current === undefined || saved === null) return true;
  if (Number.isNaN(saved)) return Number.isNaN(current);
  return Array.isArray(current) ? Array.isArray(saved) : typeof current === typeof saved;
}

/** Returns what could not be restored. */
function restore(mob: Agent, save: MobSave, codec: Codec): string[] {
  const { behaviors } = codec;
  mob.thinker.stopAll("replaced");
  mob.orders.cancelGameOrder();
  copy(mob.position, save.pose.position);
  copy(mob.velocity, save.pose.velocity);
  mob.yaw = save.pose.yaw;
  mob.dead = save.pose.dead;
  for (const [name, state] of Object.entries(partsOf(mob))) assign(state, save.parts[name] ?? {});
  mob.sim.world.placeBody(mob);
  mob.moveControl.forgetRoute();

  const lost = Object.keys(save.behaviors).filter((id) => !behaviors.has(id));
  for (const [id, life] of behaviors) {
    const saved = Object.hasOwn(save.behaviors, id) ? save.behaviors[id] : undefined;
    life.recallStop(saved?.stoppedAt, saved?.failed === true);
    if (saved === undefined) continue;
    if (!fits(life.behavior.state, saved.state)) {
      lost.push(id);
      continue;
    }
    assign(life.behavior.state as State, saved.state);
    if (saved.running && life.parent?.running !== false) life.resume("it was running when saved");
  }
  for (const life of codec.owners) if (!life.running) mob.releaseRequests(life);
  mob.targeting.update();
  return lost.map((id) => `the state of ${id}`);
}

function assign(state: State, saved: State): void {
  for (const key of Object.keys(state)) if (key in saved) state[key] = saved[key];
}
