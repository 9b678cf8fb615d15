import type { Entity } from "../../base/entity";
import * as save from "../../base/schema";
import { under, type Json, type JsonRecord } from "../../base/schema/json";
import type { Shape } from "../../base/schema/shape";
import { Agent } from "../../kernel/agent";
import { activation } from "../../kernel/behavior/lifecycle";
import { LoadContext, SaveContext } from "../../kernel/save_context";
import type { Simulation } from "../../kernel/simulation";
import { Prop } from "../../services/prop";
import { describeLosses, INSIDE_A_HOOK, parse, SaveError, stringify, WORLD_FORMAT } from "./format";
import { checkMob, haltMob, readMob, writeMob } from "./mob_save";
import { inhabitantsOf, kindOf, matchNodes, type SavedNode, type SaveHost } from "./node_matching";
import { checkProp, mobInCrowd, shapeOf, sharedShape } from "./world_shapes";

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

const nodeHeaderEntries = {
  node: save.text,
  kind: save.text,
  scene: save.scenePath,
  origin: save.text,
  position: save.point,
  yaw: save.real,
};
const nodeHeader = save.fields<SavedNode>(nodeHeaderEntries, {
  required: Object.keys(nodeHeaderEntries),
});
const level = save.fields<SaveHost["level"]>(
  { scene: save.text, node: save.text },
  { required: ["scene", "node"] },
);

function checkedBy(check: (json: Json) => void): Shape<Json> {
  return { check, write: (json) => json, read: (json) => json };
}

const node = checkedBy((json) => {
  nodeHeader.check(json);
  if ((json as JsonRecord).kind !== "Mob") return checkProp(json);
  checkMob(json);
  mobInCrowd.check(json);
});

const nodes = save.listOf(node, MOST_NODES);

/** All of a simulation as JSON text, or "" with an error logged if some state cannot be written. */
export function saveWorld(sim: Simulation, host: SaveHost): string {
  sim.schedule.creditAll();
  try {
    return stringify(WORLD_FORMAT, () => writeWorld(host, new SaveContext(sim)));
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
  let json: JsonRecord;
  try {
    if (activation !== null) throw new SaveError(INSIDE_A_HOOK);
    json = parse(WORLD_FORMAT, text, (json) => checkWorld(json, host));
    checkLevel(json, sim, host);
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    sim.world.report(`${scene}: the save was refused: ${error.message}.`, "error");
    done({ refusal: error.message, lost: [] });
    return false;
  }
  whenSettled(sim, MOST_DELAYS, () => {
    const lost = [...readWorld(json, host, new LoadContext(sim))];
    if (lost.length > 0) sim.world.report(`${scene}: ${describeLosses(lost)}`, "warning");
    sim.callGame(() => done({ refusal: null, lost }));
  });
  return true;
}

/** Hits and frees that are still pending belong to the world that is being replaced. */
function whenSettled(sim: Simulation, delays: number, work: () => void): void {
  const place = sim.backlog;
  sim.callGame(() => {
    if (delays > 0 && sim.backlog > place + 1) whenSettled(sim, delays - 1, work);
    else work();
  });
}

function writeWorld(host: SaveHost, saving: SaveContext): JsonRecord {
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
        ...nodeHeader.write({ node: key, kind: kindOf(one), scene, origin, position, yaw }, saving),
        ...(one instanceof Agent
          ? { ...mobInCrowd.write(one, saving), ...writeMob(one, saving) }
          : shapeOf(one).write(one, saving)),
      });
    } catch (error) {
      throw under(key, error);
    }
  }
  return {
    level: level.write(host.level, saving),
    navmesh: sim.navigation.fingerprint,
    nodes: save.fields({ nodes }).write({ nodes: written }, saving).nodes,
    gone: gone.sort(),
    shared: sharedShape().write(sim, saving),
    ...(host.extras && { sandbox: host.extras.write(host, saving) }),
  };
}

function checkWorld(json: Json, { extras }: SaveHost): void {
  const entries = { level, nodes, gone: save.listOf(save.text), shared: sharedShape() };
  save
    .fields({ ...entries, ...(extras && { sandbox: extras }) }, { required: Object.keys(entries) })
    .check(json);
}

/** A level's file may have been renamed since, so it has to differ in its nodes too. */
function checkLevel(json: JsonRecord, sim: Simulation, host: SaveHost): void {
  const loading = new LoadContext(sim);
  const saved = level.read(json.level, undefined, loading);
  if (saved.scene === host.level.scene) return;
  loading.renamed.set(saved.node, host.level.node);
  const placed = (json.nodes as unknown as SavedNode[]).map(({ origin }) => origin);
  const origins = [...placed, ...(json.gone as string[])].filter((origin) => origin !== "");
  const here = new Set([
    ...host.departed(),
    ...inhabitantsOf(sim).map((one) => host.originOf(one)),
  ]);
  const shares = origins.filter((origin) => here.has(loading.currentKey(origin))).length;
  if (2 * shares > origins.length) return;
  throw new SaveError(`it is of another level; change to ${saved.scene} first`);
}

function readWorld(json: JsonRecord, host: SaveHost, loading: LoadContext): Set<string> {
  const { sim } = loading;
  const saved = new Map(
    (json.nodes as JsonRecord[]).map((item) => [nodeHeader.read(item, undefined, loading), item]),
  );
  const headers = [...saved.keys()];
  loading.renamed.set(level.read(json.level, undefined, loading).node, host.level.node);
  const matched = matchNodes(headers, json.gone as string[], host, loading);
  // Finding these has the host start tracking them, which has to be over before the lists are sorted.
  save.bystanders.read((json.shared as JsonRecord).entities ?? [], undefined, loading);
  sim.atomically(() => {
    const present = headers
      .map((one) => [matched.get(one), one] as const)
      .filter(([one]) => one?.present);
    sim.navigation.compareWithSave(json.navmesh);
    for (const [one] of present) if (one instanceof Agent) haltMob(one);
    if (json.sandbox !== undefined) host.extras?.read(json.sandbox, host, loading);
    for (const [one, header] of present) {
      const item = saved.get(header) as JsonRecord;
      if (one instanceof Prop) shapeOf(one).read(item, one, loading);
      if (!(one instanceof Agent)) continue;
      mobInCrowd.read(item, one, loading);
      readMob(one, item, loading, `${header.node}'s `);
    }
    const order = present.map(([one]) => one as Entity);
    sim.props.reorder(order);
    sharedShape().read(json.shared, sim, loading);
    loading.releaseStoppedOwners();
    sim.paths.finishLoading();
  });
  return loading.lost;
}
