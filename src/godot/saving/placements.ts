import { Engine, type Node } from "godot";
import { idOf, nodeFor, type ObjectId } from "../binding/variant_driver";
import { SceneFiles, type Blueprint } from "./scene_files";

const FIRST_SWEEP = 256;

interface Placement {
  readonly owner: ObjectId;
  readonly path: string;
}

export function nodeAtKey(key: string): Node | null {
  return Engine.get_main_loop().root.get_node_or_null(key || ".");
}

export function inTree(id: ObjectId | null | undefined): Node | null {
  const node = id ? nodeFor(id) : null;
  return node?.is_inside_tree() ? node : null;
}

/**
 * Remembers where scene files put Mobmind's nodes, and the scenes that hold those. That is how a save tells
 * a wall that was broken from one that a designer has added since, and a boss from a grunt that has its name.
 */
export class Placements {
  readonly files = new SceneFiles();
  /** The instances that came with one of Mobmind's nodes in them. */
  readonly scenes = new Set<ObjectId>();

  private readonly placed = new Map<ObjectId, Placement>();
  /** By outermost instance and then by path. */
  private readonly holders = new Map<ObjectId, Map<string, ObjectId>>();
  private sweepAt = FIRST_SWEEP;

  /** For a node that enters the tree. It keeps its first place, wherever it is moved. */
  note(node: Node): void {
    if (node.owner === null) return;
    const chain = [node];
    for (let one = node; one.owner?.is_ancestor_of(one) && one.owner.scene_file_path !== "";)
      chain.push((one = one.owner));
    const top = chain[chain.length - 1];
    const owner = idOf(top);
    if (top !== node && !this.holders.has(owner)) this.files.forget(top.scene_file_path);
    for (const one of chain) {
      if (one !== node) this.scenes.add(idOf(one));
      if (one === top || this.placed.has(idOf(one))) continue;
      const path = top.get_path_to(one).get_concatenated_names();
      // Code has given it an owner, and the name of a node that has gone.
      if (this.holderOf({ owner, path }) === undefined) this.assign(idOf(one), { owner, path });
    }
    if (this.placed.size >= this.sweepAt) this.sweep();
  }

  /** Has a node take a place over. */
  assign(id: ObjectId, placement: Placement): void {
    const paths = this.holders.get(placement.owner) ?? new Map<string, ObjectId>();
    this.holders.set(placement.owner, paths);
    this.placed.delete(paths.get(placement.path) ?? "");
    paths.set(placement.path, id);
    this.placed.set(id, placement);
  }

  /** Null for a node that code added, or that has outlived its scene. */
  originOf(id: ObjectId): Placement | null {
    const placement = this.placed.get(id);
    return placement !== undefined && this.blueprintAt(placement) !== null ? placement : null;
  }

  blueprintAt({ owner, path }: Placement): Blueprint | null {
    const scene = inTree(owner)?.scene_file_path;
    return scene === undefined ? null : this.files.find(scene, path);
  }

  /** The last node that had a place, which may have been freed. */
  holderOf({ owner, path }: Placement): ObjectId | undefined {
    return this.holders.get(owner)?.get(path);
  }

  departures(): Placement[] {
    return [...this.placed].flatMap(([id, placement]) =>
      inTree(id) === null && this.blueprintAt(placement) !== null ? placement : [],
    );
  }

  private sweep(): void {
    for (const [owner, paths] of this.holders) {
      if (nodeFor(owner) !== null) continue;
      this.holders.delete(owner);
      for (const id of paths.values()) this.placed.delete(id);
    }
    for (const id of this.scenes) if (nodeFor(id) === null) this.scenes.delete(id);
    this.sweepAt = Math.max(FIRST_SWEEP, 2 * this.placed.size);
  }
}
