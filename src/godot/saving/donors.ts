import { Callable, type Node } from "godot";
import type { Origin } from "../../core/tooling/saving/save_host";
import { sceneDriver, type Link } from "../binding/scene_driver";
import { idOf, nodeFor, variantDriver, type ObjectId } from "../binding/variant_driver";
import { childrenOf } from "../engine_source";
import { inTree, type Placements } from "./placements";

interface Donor {
  readonly root: Node;
  /** The path that each of its nodes had, before any was taken. */
  readonly paths: ReadonlyMap<ObjectId, string>;
  readonly byPath: ReadonlyMap<string, ObjectId>;
  links: readonly Link[];
}

/** Brings back nodes that a scene file placed, by taking them from a new instance that is not in the tree. */
export class Donors {
  private readonly donors = new Map<ObjectId, Donor | null>();

  constructor(private readonly placements: Placements) {}

  /** `add` puts the node into the tree. By then it has the scene's connections, to it and from it. */
  take({ owner, path }: Origin<ObjectId>, add: (node: Node) => boolean): Node | null {
    const donor = this.donorFor(owner);
    const node = donor && nodeFor(donor.byPath.get(path) ?? "0");
    if (!donor || !node || !donor.root.is_ancestor_of(node)) return null;

    const taken = this.claim(node, owner, donor);
    const outsiders = taken.flatMap((one) =>
      one.owner === null || isWithin(one.owner, node) ? [] : { one, was: idOf(one.owner) },
    );
    for (const { one } of outsiders) one.owner = null;
    node.get_parent()?.remove_child(node);
    variantDriver().hold(node);
    this.relink(new Set(taken.map(idOf)), owner, donor);
    // Its scripts may look for a unique name as it enters.
    const adopt = (): void => {
      for (const { one, was } of outsiders) {
        const live = this.counterpartOf(was, owner, donor);
        if (live?.is_ancestor_of(one)) one.owner = live;
      }
    };
    const adoption = Callable.create(adopt);
    node.connect("tree_entered", adoption);
    const isAdded = add(node);
    node.call("disconnect", "tree_entered", adoption);
    return isAdded ? node : null;
  }

  release(): void {
    if (this.donors.size > 0) sceneDriver().release();
  }

  /** Gives a node and those beneath it their places. One whose original lives on elsewhere is dropped. */
  private claim(top: Node, owner: ObjectId, { paths }: Donor): Node[] {
    const taken: Node[] = [];
    for (const queue = [top]; queue.length > 0;) {
      const node = queue.pop() as Node;
      const placement = { owner, path: paths.get(idOf(node)) ?? "" };
      const holder = this.placements.holderOf(placement);
      if (node !== top && inTree(holder) !== null) {
        node.get_parent()?.remove_child(node);
        variantDriver().hold(node);
        continue;
      }
      if (holder !== undefined) this.placements.assign(idOf(node), placement);
      taken.push(node);
      queue.push(...childrenOf(node));
    }
    return taken;
  }

  /** A link to a node that is not back yet is left as it is, for when that is taken too. */
  private relink(taken: ReadonlySet<ObjectId>, owner: ObjectId, donor: Donor): void {
    const endFor = (id: ObjectId): Node | null =>
      taken.has(id) ? nodeFor(id) : this.counterpartOf(id, owner, donor);
    donor.links = donor.links.filter((link) => {
      if (taken.has(link.from) === taken.has(link.to)) return true;
      const [from, to] = [endFor(link.from), endFor(link.to)];
      if (from === null || to === null) return true;
      sceneDriver().relink(link, from, to);
      return false;
    });
  }

  /** The node in the game that stands where one of the donor's does. */
  private counterpartOf(id: ObjectId, owner: ObjectId, { paths }: Donor): Node | null {
    const path = paths.get(id) ?? "";
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      const holder = this.placements.holderOf({ owner, path: path.slice(0, end) });
      const top = holder === undefined ? undefined : nodeFor(holder);

      if (top !== undefined)
        return (top?.is_inside_tree() && top.get_node_or_null(path.slice(end + 1) || ".")) || null;
    }
    return path === "" ? null : (inTree(owner)?.get_node_or_null(path) ?? null);
  }

  private donorFor(owner: ObjectId): Donor | null {
    if (!this.donors.has(owner)) {
      const root = variantDriver().instantiate(inTree(owner)?.scene_file_path ?? "");
      this.donors.set(owner, root && describe(root));
    }
    return this.donors.get(owner) ?? null;
  }
}

function describe(root: Node): Donor {
  const paths = new Map([[idOf(root), "."]]);
  for (const [id, path] of paths) {
    for (const [name, child] of sceneDriver().childrenOf(id))
      paths.set(child, path === "." ? name : `${path}/${name}`);
  }
  const byPath = new Map([...paths].map(([id, path]) => [path, id]));
  return { root, paths, byPath, links: sceneDriver().linksIn(root) };
}

function isWithin(node: Node, top: Node): boolean {
  return node === top || top.is_ancestor_of(node);
}
