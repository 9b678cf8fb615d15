import type { Entity } from "../../base/entity";
import type { ReadonlyVec3 } from "../../base/math/vec3";
import type { Shape } from "../../base/schema/shape";
import { typeName } from "../../declaration/definition";
import { Agent } from "../../kernel/agent";
import type { LoadContext } from "../../kernel/save_context";
import type { Simulation } from "../../kernel/simulation";
import type { Prop, PropType } from "../../services/prop";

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
  /** The one that a scene file put there, wherever it has been moved to. */
  placedAt?(origin: string): Entity | null;
  /** Moves one that is in another world beneath the parent that its key names. */
  fetch?(entity: Entity, key: string): void;
  discard(entity: Entity): void;
  /** Once all nodes are in place, and before any is given its state. */
  finishMatching(added: readonly Entity[]): void;
}

/** Says which node a part of a save is for. */
export interface SavedNode {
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
  return [...sim.agents, ...sim.props.everyProp()].filter(({ present }) => present);
}

/** Adds and removes nodes until the scene has those of the save. `gone` are origins that had departed. */
export function matchNodes(
  headers: readonly SavedNode[],
  gone: readonly string[],
  host: SaveHost,
  loading: LoadContext,
): Map<SavedNode, Entity> {
  const { sim } = loading;
  const matched = new Map<SavedNode, Entity>();
  const taken = new Set<Entity>();
  const added: Entity[] = [];
  const suits = (entity: Entity | null, { kind, origin, scene }: SavedNode): entity is Entity =>
    entity !== null &&
    !taken.has(entity) &&
    kindOf(entity) === kind &&
    !host.isDoomed(entity) &&
    (origin !== "" || host.sceneOf(entity) === scene);

  for (const nodeHeader of parentsFirst(headers)) {
    const [key, origin] = [
      loading.currentKey(nodeHeader.node),
      loading.currentKey(nodeHeader.origin),
    ];
    const occupant = sim.world.entityAt(key);
    let entity =
      occupant ??
      (origin === "" ? null : (sim.world.entityAt(origin) ?? host.placedAt?.(origin) ?? null));
    if (suits(entity, nodeHeader) && entity.home !== sim) host.fetch?.(entity, key);
    if (!suits(entity, nodeHeader) || entity.home !== sim) {
      const isSpare =
        entity !== null && entity.home === sim && !taken.has(entity) && kindOf(entity) !== "";
      if (entity && isSpare && (host.isDoomed(entity) || host.originOf(entity) === ""))
        host.discard(entity);
      entity =
        origin === ""
          ? host.spawn(nodeHeader.scene, key, nodeHeader.position, nodeHeader.yaw)
          : host.revive(origin);
      if (!suits(entity, nodeHeader)) {
        if (entity !== null) host.discard(entity);
        loading.match(nodeHeader.node, null);
        loading.lost.add(`the node ${nodeHeader.node}`);
        continue;
      }
      added.push(entity);
    }
    matched.set(nodeHeader, entity);
    taken.add(entity);
    loading.match(nodeHeader.node, entity);
    loading.renamed.set(nodeHeader.node, sim.world.keyOf(entity) ?? key);
  }

  // One that a scene file placed and the save knows nothing of was added by a designer, and stays.
  const departed = new Set(gone.map((origin) => loading.currentKey(origin)));
  for (const entity of inhabitantsOf(sim)) {
    if (taken.has(entity) || !entity.present) continue;
    const origin = host.originOf(entity);
    if (origin === "" || departed.has(origin)) host.discard(entity);
  }
  host.finishMatching(added);
  return matched;
}

function parentsFirst(headers: readonly SavedNode[]): SavedNode[] {
  const depthOf = ({ node }: SavedNode): number => node.split("/").length;
  return [...headers].sort((a, b) => depthOf(a) - depthOf(b));
}
