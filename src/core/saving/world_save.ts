import { Prop } from "../props/prop";
import { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";
import type { Simulation } from "../runtime/simulation";
import { castRoles, inhabitantsOf, kindOf, type Role, type SaveHost } from "./cast";
import { fingerprintOf, Loading, Saving } from "./context";
import { reorder } from "./crowd_shapes";
import { checkMob, haltMob, readMob, writeMob } from "./mob_save";
import {
  describeLosses,
  INSIDE_A_HOOK,
  parse,
  SaveError,
  stringify,
  under,
  WORLD_FORMAT,
  type Json,
  type JsonRecord,
} from "./save_text";
import { bystanders } from "./references";
import { fields, listOf, type Shape } from "./shape";
import { point, real, scenePath, text } from "./values";
import { mobInCrowd, prop, shared } from "./world_shapes";

const MOST_NODES = 50_000;
/** How often a load that was asked for in a signal's handler lets what is pending go first. */
const MOST_DELAYS = 16;

/** What became of a load. */
export interface LoadOutcome {
  /** Why it was refused, or null. */
  readonly refusal: string | null;
  /** What it could not restore. */
  readonly lost: readonly string[];
}

const roleEntries = {
  node: text,
  kind: text,
  scene: scenePath,
  origin: text,
  position: point,
  yaw: real,
};
const role = fields<Role>(roleEntries, { required: Object.keys(roleEntries) });
const level = fields<SaveHost["level"]>(
  { scene: text, node: text },
  { required: ["scene", "node"] },
);

function checkedBy(check: (json: Json) => void): Shape<Json> {
  return { check, write: (json) => json, read: (json) => json };
}

const node = checkedBy((json) => {
  role.check(json);
  if ((json as JsonRecord).kind !== "Mob") return prop.check(json);
  checkMob(json);
  mobInCrowd.check(json);
});

const nodes = listOf(node, MOST_NODES);

/** All of a simulation as JSON text, or "" with an error logged if some state cannot be written. */
export function saveWorld(sim: Simulation, host: SaveHost): string {
  sim.scheduler.rota.creditAll();
  try {
    return stringify(WORLD_FORMAT, () => writeWorld(host, new Saving(sim)));
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    sim.report(`${host.level.scene}: the world cannot be saved: ${error.message}.`);
    return "";
  }
}

/**
 * Puts a simulation back as it was saved, and logs what went wrong. A save that is refused changes nothing.
 * `done` is called at once, or inside a signal's handler once the other signals have been sent.
 */
export function loadWorld(
  sim: Simulation,
  host: SaveHost,
  text: string,
  done: (outcome: LoadOutcome) => void = () => {},
): boolean {
  const { scene } = host.level;
  let save: JsonRecord;
  try {
    if (sim.agents.some(({ acting }) => acting !== null)) throw new SaveError(INSIDE_A_HOOK);
    save = parse(WORLD_FORMAT, text, (json) => checkWorld(json, host));
    checkLevel(save, sim, host);
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    sim.world.report(`${scene}: the save was refused: ${error.message}.`, "error");
    done({ refusal: error.message, lost: [] });
    return false;
  }
  whenSettled(sim, MOST_DELAYS, () => {
    const lost = [...readWorld(save, host, new Loading(sim))];
    if (lost.length > 0) sim.world.report(`${scene}: ${describeLosses(lost)}`, "warning");
    sim.callGame(() => done({ refusal: null, lost }));
  });
  return true;
}

/** Hits and frees that are still pending belong to the world that is being replaced. */
function whenSettled(sim: Simulation, delays: number, work: () => void): void {
  const deferred = sim["deferred"];
  const place = deferred.length;
  sim.callGame(() => {
    if (delays > 0 && deferred.length > place + 1) whenSettled(sim, delays - 1, work);
    else work();
  });
}

function writeWorld(host: SaveHost, saving: Saving): JsonRecord {
  const { sim } = saving;
  const gone = host.departed();
  const written: Json[] = [];
  for (const one of inhabitantsOf(sim)) {
    const [key, origin] = [saving.keyOf(one), host.originOf(one)];
    if (key === null || host.isDoomed(one)) {
      if (origin !== "") gone.push(origin);
      continue;
    }
    try {
      if (one instanceof Agent) sim.world.readBody(one);
      const { position, yaw } = one;
      const scene = host.sceneOf(one);
      written.push({
        ...role.write({ node: key, kind: kindOf(one), scene, origin, position, yaw }, saving),
        ...(one instanceof Agent
          ? { ...mobInCrowd.write(one, saving), ...writeMob(one, saving) }
          : prop.write(one, saving)),
      });
    } catch (error) {
      throw under(key, error);
    }
  }
  return {
    level: level.write(host.level, saving),
    navmesh: fingerprintOf(sim.navigation.mesh),
    nodes: fields({ nodes }).write({ nodes: written }, saving).nodes,
    gone: gone.sort(),
    shared: shared.write(sim, saving),
    ...(host.extras && { sandbox: host.extras.write(host, saving) }),
  };
}

function checkWorld(json: Json, { extras }: SaveHost): void {
  const entries = { level, nodes, gone: listOf(text), shared };
  fields(
    { ...entries, ...(extras && { sandbox: extras }) },
    { required: Object.keys(entries) },
  ).check(json);
}

/** A level's file may have been renamed since, so it has to differ in its nodes too. */
function checkLevel(save: JsonRecord, sim: Simulation, host: SaveHost): void {
  const loading = new Loading(sim);
  const saved = level.read(save.level, undefined, loading);
  if (saved.scene === host.level.scene) return;
  loading.renamed.set(saved.node, host.level.node);
  const placed = (save.nodes as unknown as Role[]).map(({ origin }) => origin);
  const origins = [...placed, ...(save.gone as string[])].filter((origin) => origin !== "");
  const here = new Set([
    ...host.departed(),
    ...inhabitantsOf(sim).map((one) => host.originOf(one)),
  ]);
  const shares = origins.filter((origin) => here.has(loading.currentKey(origin))).length;
  if (2 * shares > origins.length) return;
  throw new SaveError(`it is of another level; change to ${saved.scene} first`);
}

function readWorld(save: JsonRecord, host: SaveHost, loading: Loading): Set<string> {
  const { sim } = loading;
  const saved = new Map(
    (save.nodes as JsonRecord[]).map((json) => [role.read(json, undefined, loading), json]),
  );
  const roles = [...saved.keys()];
  loading.renamed.set(level.read(save.level, undefined, loading).node, host.level.node);
  const cast = castRoles(roles, save.gone as string[], host, loading);
  // Finding these has the host start tracking them, which has to be over before the lists are sorted.
  bystanders.read((save.shared as JsonRecord).entities ?? [], undefined, loading);
  sim.atomically(() => {
    const present = roles
      .map((one) => [cast.get(one), one] as const)
      .filter(([one]) => one?.present);
    loading.compareMesh(save.navmesh);
    for (const [one] of present) if (one instanceof Agent) haltMob(one);
    if (save.sandbox !== undefined) host.extras?.read(save.sandbox, host, loading);
    for (const [one, itsRole] of present) {
      const json = saved.get(itsRole) as JsonRecord;
      if (one instanceof Prop) prop.read(json, one, loading);
      if (!(one instanceof Agent)) continue;
      mobInCrowd.read(json, one, loading);
      readMob(one, json, loading, `${itsRole.node}'s `);
    }
    const order = present.map(([one]) => one as Entity);
    for (const list of sim.props["byType"].values()) reorder<Entity>(list, order);
    shared.read(save.shared, sim, loading);
    loading.restoreQueue();
  });
  return loading.lost;
}
