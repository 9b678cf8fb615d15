import type { LoadContext } from "../../kernel/save_context";
import { unitsOf, type Origin, type SavedNode, type SaveHost } from "./save_host";

/** A unit waits for its parent and its owner, so each round gets one such link further. */
const MOST_ROUNDS = 16;

/** Adds, moves and removes units until the scene has those of a save. */
export class NodeMatching<Node> {
  readonly matched = new Map<SavedNode, Node>();

  private readonly byKey: Map<string, SavedNode>;
  private readonly taken = new Set<Node>();
  /** The scenes that the matched came with. They stay, whether or not they were units at the save. */
  private readonly owners = new Set<Node>();
  private readonly placed = new Set<SavedNode>();
  private readonly added: Node[] = [];

  /** `gone` are the origins that had departed, and `levelKey` is the level's key in the save. */
  constructor(
    private readonly nodes: readonly SavedNode[],
    private readonly gone: readonly string[],
    private readonly levelKey: string,
    private readonly host: SaveHost<Node>,
    private readonly loading: LoadContext,
  ) {
    this.byKey = new Map(nodes.map((saved) => [saved.node, saved]));
  }

  /** In the level that was saved, a unit that only has the path of a saved one is another. */
  run(isSameLevel: boolean): void {
    const { host, loading } = this;
    const nodes = [...this.nodes].sort(
      (a, b) => depthOf(a) - depthOf(b) || (a.index ?? 0) - (b.index ?? 0),
    );
    for (const saved of nodes)
      if (saved.origin === "") this.take(saved, host.withId(saved.id ?? -1));
    inRounds(nodes, (saved) => this.find(saved, !isSameLevel));
    this.discardStrangers();

    for (const saved of inRounds(nodes, (saved) => this.place(saved))) {
      // One that has nowhere to go back to gets its state where it is.
      const unit = this.matched.get(saved);
      if (unit !== undefined) loading.renamed.set(saved.node, host.keyOf(unit) ?? saved.node);
      const isOrphan = this.nodeFor(parentKeyOf(saved)) === null;
      const node = `the node ${saved.node}${isOrphan ? ", whose parent is missing" : ""}`;
      loading.lost.add(unit === undefined ? node : `the parent of ${saved.node}`);
    }
    // What has been added brought nodes of its own, and what has been removed may have left some behind.
    this.discardStrangers();

    for (const saved of nodes) {
      const unit = this.matched.get(saved);
      const isHere = unit !== undefined && host.keyOf(unit) !== null;
      if (isHere && saved.id !== undefined) host.giveId(unit, saved.id);
      if (isHere && saved.index !== undefined) host.setIndex(unit, saved.index);
      if (saved.kind !== "Scene") loading.match(saved.node, isHere ? host.entityOf(unit) : null);
    }
    host.finishMatching(this.added);
  }

  /** Looks for the unit among those in the scene. */
  private find(saved: SavedNode, byPath: boolean): boolean {
    const { host } = this;
    if (this.matched.has(saved)) return true;
    if (saved.origin !== "")
      return this.originsFor(saved.origin).some((origin) =>
        this.take(saved, host.placedAt(origin)),
      );
    const parent = byPath ? this.nodeFor(parentKeyOf(saved)) : null;
    return parent !== null && this.take(saved, host.nodeAt(nameOf(saved), parent));
  }

  private take(saved: SavedNode, unit: Node | null): boolean {
    const { host } = this;
    if (
      unit === null ||
      this.taken.has(unit) ||
      host.isDoomed(unit) ||
      host.kindOf(unit) !== saved.kind
    )
      return false;
    const [origin, { scene, script }] = [host.originOf(unit), host.recipeOf(unit)];
    if (saved.origin === "" && (origin !== null || scene !== saved.scene)) return false;
    if (this.loading.version > 1 && script !== saved.script) return false;
    if (origin !== null) this.owners.add(origin.owner);
    this.matched.set(saved, unit);
    this.taken.add(unit);
    return true;
  }

  /** Puts the unit under its parent, and makes it if need be. False if it has to wait, or cannot be made. */
  private place(saved: SavedNode): boolean {
    const { host } = this;
    const parent = this.nodeFor(parentKeyOf(saved), true);
    if (parent === null) return false;
    const name = nameOf(saved);
    const occupant = host.nodeAt(name, parent);
    // Only what has just been added can have come between, with nodes from its scene or its script.
    if (saved.origin !== "" || occupant !== null) this.find(saved, true);
    let unit: Node | null = this.matched.get(saved) ?? null;
    if (occupant !== null && occupant !== unit) this.displace(occupant, parent, name);
    if (unit === null) unit = this.make(saved, parent, name);
    else if (occupant !== unit) host.move(unit, parent, name);
    if (unit === null) return false;
    this.placed.add(saved);
    this.loading.renamed.set(saved.node, host.keyOf(unit) ?? saved.node);
    return true;
  }

  /** A unit of the save that has another's name will get its own in its turn. */
  private displace(occupant: Node, parent: Node, name: string): void {
    const { host } = this;
    const origin = host.originOf(occupant);
    const isUnit = host.kindOf(occupant) !== "";
    if (
      isUnit &&
      (this.taken.has(occupant) || origin === null || this.added.includes(origin.owner))
    )
      host.move(occupant, parent, `${name}_moved`);
  }

  private make(saved: SavedNode, parent: Node, name: string): Node | null {
    const { host } = this;
    for (const origin of saved.origin === "" ? [null] : this.originsFor(saved.origin)) {
      const unsuited = origin && host.placedAt(origin);
      if (unsuited !== null && this.taken.has(unsuited)) continue;
      if (unsuited !== null && host.kindOf(unsuited) === saved.kind) this.discard([unsuited]);
      const unit = host.add(saved, origin, parent, name);
      if (unit === null) continue;
      this.matched.set(saved, unit);
      this.taken.add(unit);
      this.added.push(unit);
      return unit;
    }
    return null;
  }

  /** One that a scene file placed and the save knows nothing of was added by a designer, and stays. */
  private discardStrangers(): void {
    const { host, loading } = this;
    // The simulation lists a mob only once what is pending has been done.
    loading.sim.flush();
    const departed = new Set(
      this.gone.flatMap((text) => this.originsFor(text).map((origin) => host.placedAt(origin))),
    );
    const strangers = unitsOf(loading.sim, host).filter((unit) => {
      if (this.taken.has(unit) || this.owners.has(unit)) return false;
      // Version 1 saved only mobs and props.
      if (loading.version === 1 && host.entityOf(unit) === null) return false;
      return host.isDoomed(unit) || departed.has(unit) || host.originOf(unit) === null;
    });
    this.discard(strangers);
  }

  /** Those of the save that lie beneath them are moved out first. */
  private discard(units: readonly Node[]): void {
    const { host } = this;
    if (units.length === 0) return;
    const doomed = new Set(units.map((unit) => host.keyOf(unit)));
    for (const [saved, unit] of this.matched) {
      const above = prefixesOf(host.keyOf(unit) ?? "")
        .reverse()
        .find((key) => doomed.has(key));
      const refuge =
        above === undefined
          ? null
          : host.nodeAt(above.slice(0, Math.max(0, above.lastIndexOf("/"))));
      if (refuge !== null) host.move(unit, refuge, nameOf(saved));
    }
    for (const unit of units) host.discard(unit);
  }

  /** What a key of the save stands for now. With `oncePlaced`, null while the unit above it has yet to be. */
  private nodeFor(key: string, oncePlaced = false): Node | null {
    for (const prefix of prefixesOf(key)) {
      const saved = this.byKey.get(prefix);
      if (saved === undefined && prefix !== this.levelKey) continue;
      const isReady = saved === undefined || !oncePlaced || this.placed.has(saved);
      const top = saved === undefined ? this.host.level : this.matched.get(saved);
      if (top === undefined || !isReady) return null;
      return prefix === key ? top : this.host.nodeAt(key.slice(prefix.length + 1), top);
    }
    return this.host.nodeAt(key);
  }

  /** Version 1 does not say where the owner's key ends, so there may be several. */
  private originsFor(text: string): Origin<Node>[] {
    const keys = text.includes(":")
      ? [text.slice(0, text.indexOf(":"))]
      : prefixesOf(text).slice(1);
    return keys.flatMap((key) => {
      const owner = this.nodeFor(key);
      return owner === null ? [] : { owner, path: text.slice(key.length + 1) };
    });
  }
}

/** Tries each again for as long as any succeeds. Returns those that never did. */
function inRounds(
  nodes: readonly SavedNode[],
  attempt: (saved: SavedNode) => boolean,
): readonly SavedNode[] {
  for (let round = 0, before = -1; round < MOST_ROUNDS && nodes.length !== before; round++) {
    before = nodes.length;
    nodes = nodes.filter((saved) => !attempt(saved));
  }
  return nodes;
}

/** The key itself, and those of its ancestors, nearest first. */
function prefixesOf(key: string): string[] {
  const prefixes: string[] = [];
  for (let end = key.length; end > 0; end = key.lastIndexOf("/", end - 1))
    prefixes.push(key.slice(0, end));
  return prefixes;
}

function depthOf({ node }: SavedNode): number {
  let depth = 0;
  for (let at = node.indexOf("/"); at >= 0; at = node.indexOf("/", at + 1)) depth++;
  return depth;
}

function parentKeyOf({ node }: SavedNode): string {
  return node.slice(0, Math.max(0, node.lastIndexOf("/")));
}

function nameOf({ node }: SavedNode): string {
  return node.slice(node.lastIndexOf("/") + 1);
}
