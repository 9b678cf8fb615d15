import { typeName } from "../declaration/definition";
import type { ReadonlyVec3 } from "../math/vec3";
import type { Prop, PropType } from "../props/prop";
import { Agent } from "../runtime/agent";
import type { Entity } from "../runtime/entity";
import type { Simulation } from "../runtime/simulation";
import type { Loading } from "./context";
import type { Shape } from "./shape";

/** What a world's save asks of an engine, beyond its World. Nodes go by their keys. */
export interface SaveHost {
  /** The level's file, and the key of its root. */
  readonly level: { readonly scene: string; readonly node: string };
  /** What else the host keeps in a save, under the key `sandbox`. */
  readonly extras?: Shape<SaveHost>;
  /** Where a scene file put a node, even if it has been moved since. Empty for one that code added. */
  originOf(entity: Entity): string;
  /** The origins of the nodes that a scene file put here, and that have left. */
  departed(): string[];
  /** The scene that a node is an instance of, or "". */
  sceneOf(entity: Entity): string;
  /** Whether it is about to be freed. */
  isDoomed(entity: Entity): boolean;
  /** Null if the scene or the parent is missing. It may get another name than the key says. */
  spawn(scene: string, key: string, position: ReadonlyVec3, yaw: number): Entity | null;
  /** Brings back one that has departed, as its scene file has it. Null for any other. */
  revive(origin: string): Entity | null;
  discard(entity: Entity): void;
  /** Once all nodes are in place, and before any is given its state. */
  finishCasting(added: readonly Entity[]): void;
}

/** Says which node a part of a save is for. */
export interface Role {
  readonly node: string;
  readonly kind: string;
  readonly scene: string;
  readonly origin: string;
  readonly position: ReadonlyVec3;
  readonly yaw: number;
}

export function kindOf(entity: Entity): string {
  return entity instanceof Agent ? "Mob" : (typeName(entity.constructor as PropType) ?? "");
}

/** The mobs and then the props, in an order that agrees with each of the simulation's lists. */
export function inhabitantsOf(sim: Simulation): (Agent | Prop)[] {
  const lists = [...sim.props["byType"].values()].sort((a, b) => b.length - a.length);
  return [...sim.agents, ...new Set(lists.flat())].filter(({ present }) => present);
}

/** Adds and removes nodes until the scene has those of the save. `gone` are origins that had departed. */
export function castRoles(
  roles: readonly Role[],
  gone: readonly string[],
  host: SaveHost,
  loading: Loading,
): Map<Role, Entity> {
  const { sim } = loading;
  const cast = new Map<Role, Entity>();
  const taken = new Set<Entity>();
  const added: Entity[] = [];
  const suits = (entity: Entity | null, { kind, origin, scene }: Role): entity is Entity =>
    entity !== null &&
    !taken.has(entity) &&
    kindOf(entity) === kind &&
    !host.isDoomed(entity) &&
    (origin !== "" || host.sceneOf(entity) === scene);

  for (const role of parentsFirst(roles)) {
    const [key, origin] = [loading.currentKey(role.node), loading.currentKey(role.origin)];
    const occupant = sim.world.entityAt(key);
    let entity = occupant ?? (origin === "" ? null : sim.world.entityAt(origin));
    if (!suits(entity, role)) {
      const isSpare = entity !== null && !taken.has(entity) && kindOf(entity) !== "";
      if (entity && isSpare && (host.isDoomed(entity) || host.originOf(entity) === ""))
        host.discard(entity);
      entity =
        origin === "" ? host.spawn(role.scene, key, role.position, role.yaw) : host.revive(origin);
      if (!suits(entity, role)) {
        if (entity !== null) host.discard(entity);
        loading.cast(role.node, null);
        loading.lost.add(`the node ${role.node}`);
        continue;
      }
      added.push(entity);
    }
    cast.set(role, entity);
    taken.add(entity);
    loading.cast(role.node, entity);
    loading.renamed.set(role.node, sim.world.keyOf(entity) ?? key);
  }

  // One that a scene file placed and the save knows nothing of was added by a designer, and stays.
  const departed = new Set(gone.map((origin) => loading.currentKey(origin)));
  for (const entity of inhabitantsOf(sim)) {
    if (taken.has(entity) || !entity.present) continue;
    const origin = host.originOf(entity);
    if (origin === "" || departed.has(origin)) host.discard(entity);
  }
  host.finishCasting(added);
  return cast;
}

function parentsFirst(roles: readonly Role[]): Role[] {
  // QuickJS's sort is not stable.
  return roles
    .map((role, index) => ({ role, index, depth: role.node.split("/").length }))
    .sort((a, b) => a.depth - b.depth || a.index - b.index)
    .map(({ role }) => role);
}
