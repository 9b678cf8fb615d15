import { is_instance_id_valid, type InstanceId, type Node } from "godot";
import { nodeInTree } from "../binding/values";

const FIRST_SWEEP = 256;

interface Placement {
  readonly owner: InstanceId;
  readonly path: string;
}

/** A placed node that has left, and the instance of the scene that had it. */
export interface Departure {
  readonly id: InstanceId;
  readonly owner: Node;
  readonly path: string;
}

/** The path from the tree's root, by which a save knows a node. */
export function keyOf(node: Node): string {
  return node.get_tree().root.get_path_to(node).get_concatenated_names();
}

/**
 * Remembers where scene files put their mobs and props. That is how a save tells a wall that was broken
 * from one that a designer has added since.
 */
export class Placements {
  private readonly placed = new Map<InstanceId, Placement>();
  private sweepAt = FIRST_SWEEP;

  /** For a mob or prop that enters the tree. It keeps its first place, wherever it is moved. */
  note(node: Node): void {
    const { owner } = node;
    const id = node.get_instance_id();
    if (!owner?.is_ancestor_of(node) || this.placed.has(id)) return;
    const path = owner.get_path_to(node).get_concatenated_names();
    this.placed.set(id, { owner: owner.get_instance_id(), path });
    if (this.placed.size >= this.sweepAt) this.sweep();
  }

  forget(id: InstanceId): void {
    this.placed.delete(id);
  }

  /** Empty for a node that code added, or that has outlived its scene. */
  originOf(node: Node): string {
    const placement = this.placed.get(node.get_instance_id());
    const owner = placement && nodeInTree(placement.owner);
    return owner ? `${keyOf(owner)}/${placement.path}` : "";
  }

  /** Those that are in the tree, by origin. */
  residents(): Map<string, InstanceId> {
    const nodes = [...this.placed.keys()].flatMap((id) => nodeInTree(id) ?? []);
    return new Map(nodes.map((node) => [this.originOf(node), node.get_instance_id()]));
  }

  /** By origin. */
  departures(): Map<string, Departure> {
    const departures = new Map<string, Departure>();
    for (const [id, { owner: ownerId, path }] of this.placed) {
      const owner = nodeInTree(id) === null ? nodeInTree(ownerId) : null;
      if (owner !== null) departures.set(`${keyOf(owner)}/${path}`, { id, owner, path });
    }
    return departures;
  }

  private sweep(): void {
    for (const [id, { owner }] of this.placed) if (!is_instance_id_valid(owner)) this.forget(id);
    this.sweepAt = Math.max(FIRST_SWEEP, 2 * this.placed.size);
  }
}
