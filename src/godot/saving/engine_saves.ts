import { Engine, Node3D, type InstanceId, type Node } from "godot";
import type { Entity } from "../../core/base/entity";
import { copy, type ReadonlyVec3 } from "../../core/base/math/vec3";
import { isKindOf } from "../../core/declaration/definition";
import { Destructible } from "../../core/features/combat/props/destructible";
import { Agent } from "../../core/kernel/agent";
import type { Simulation } from "../../core/kernel/simulation";
import { Prop } from "../../core/services/prop";
import type { SaveHost } from "../../core/tooling/saving/node_matching";
import { loadScene, loadSceneAfresh } from "../binding/scenes";
import { nodeInTree, toEngine } from "../binding/values";
import { declaredTypeOf } from "../declared_types";
import { childrenOf } from "../engine_source";
import type { GodotWorld } from "../world/godot_world";
import { keyOf, type Departure } from "./placements";

/** Adds and removes nodes for one save or load of the world. */
export class EngineSaves implements SaveHost {
  readonly level: SaveHost["level"];
  /** Out of the tree: a new instance of each scene that a node is to be taken from. */
  private readonly donors = new Map<InstanceId, Node | null>();
  private residents: Map<string, InstanceId> | null = null;
  private departures: Map<string, Departure> | null = null;

  constructor(
    readonly world: GodotWorld,
    level: Node,
    private readonly announce: (spawned: Node3D) => void,
  ) {
    this.level = { scene: level.scene_file_path, node: keyOf(level) };
  }

  originOf(entity: Entity): string {
    const node = this.world.entities.nodeOf(entity);
    return node === null ? "" : this.world.entities.placements.originOf(node);
  }

  departed(): string[] {
    return [...this.world.entities.placements.departures().keys()];
  }

  sceneOf(entity: Entity): string {
    return this.world.entities.nodeOf(entity)?.scene_file_path ?? "";
  }

  isDoomed(entity: Entity): boolean {
    if (entity instanceof Prop && entity.dead) return true;
    return this.world.entities.nodeOf(entity)?.is_queued_for_deletion() !== false;
  }

  spawn(scene: string, key: string, position: ReadonlyVec3, yaw: number): Entity | null {
    const node = parentAt(key) && (loadScene(scene)?.instantiate() ?? null);
    if (node === null) return null;
    node.set_name(key.slice(key.lastIndexOf("/") + 1));
    const entity = this.add(node, key);
    if (entity === null) return null;
    (node as Node3D).global_rotation = toEngine(0, (entity.yaw = yaw), 0);
    copy(entity.position, position);
    this.world.placeBody(entity);
    return entity;
  }

  revive(origin: string): Entity | null {
    const { placements } = this.world.entities;
    const departure = (this.departures ??= placements.departures()).get(origin);
    const donor = departure && parentAt(origin) && this.donorFor(departure.owner);
    const node = donor?.get_node_or_null(departure?.path ?? "");
    if (!departure || !node) return null;
    const owned = descendantsOf(node).filter(({ owner }) => owner === donor);
    for (const one of owned) one.owner = null;
    node.get_parent()?.remove_child(node);
    const entity = this.add(node, origin);
    if (entity === null) return null;
    for (const one of owned) one.owner = departure.owner;
    for (const one of descendantsOf(node).filter(isInhabitant)) {
      const before = this.departures.get(keyOf(one));
      if (before !== undefined) placements.forget(before.id);
      placements.note(one);
    }
    return entity;
  }

  placedAt(origin: string): Entity | null {
    const { entities } = this.world;
    const id = (this.residents ??= entities.placements.residents()).get(origin);
    return entities.entityOf(id === undefined ? null : nodeInTree(id));
  }

  fetch(entity: Entity, key: string): void {
    const parent = parentAt(key);
    if (parent !== null) this.world.entities.nodeOf(entity)?.call("reparent", parent);
  }

  discard(entity: Entity): void {
    const node = this.world.entities.nodeOf(entity);
    if (node === null) return;
    if (entity.blocksRays) this.world.rebaker.noteChange(node);
    node.queue_free();
    node.get_parent()?.remove_child(node);
    this.departures = null;
  }

  finishMatching(added: readonly Entity[]): void {
    for (const donor of this.donors.values()) donor?.queue_free();
    this.donors.clear();
    for (const entity of added) {
      const node = this.world.entities.nodeOf(entity);
      if (node !== null && entity.present) this.announce(node);
    }
  }

  /** A Destructible's health is a property of its node too. */
  showHealth(sim: Simulation): void {
    for (const wall of sim.props.all(Destructible)) {
      if (wall.health !== wall.params.health)
        this.world.entities.nodeOf(wall)?.set("health", wall.health);
    }
  }

  /** Anything but a mob or a prop is freed before its scripts have run in the tree. */
  private add(node: Node, key: string): Entity | null {
    if (!isInhabitant(node)) {
      node.queue_free();
      return null;
    }
    parentAt(key)?.add_child(node, true);
    if (!node.is_inside_tree()) {
      node.queue_free();
      return null;
    }
    const entity = this.world.entities.entityOf(node);
    if (entity?.blocksRays) this.world.rebaker.noteChange(node);
    return entity;
  }

  private donorFor(owner: Node): Node | null {
    const id = owner.get_instance_id();
    if (!this.donors.has(id))
      this.donors.set(id, loadSceneAfresh(owner.scene_file_path)?.instantiate() ?? null);
    return this.donors.get(id) ?? null;
  }
}

function parentAt(key: string): Node | null {
  const cut = key.lastIndexOf("/");
  return Engine.get_main_loop().root.get_node_or_null(cut > 0 ? key.slice(0, cut) : ".");
}

function isInhabitant(node: Node): boolean {
  const type = declaredTypeOf(node);
  return node instanceof Node3D && (isKindOf(type, Agent) || isKindOf(type, Prop));
}

function descendantsOf(top: Node): Node[] {
  const nodes = [top];
  for (let i = 0; i < nodes.length; i++) nodes.push(...childrenOf(nodes[i]));
  return nodes;
}
