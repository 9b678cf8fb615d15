import type { Entity } from "../../core/base/entity";
import type { Json, JsonRecord } from "../../core/base/schema/json";
import type { Loading, Saving } from "../../core/base/schema/shape";
import type { Definition } from "../../core/declaration/definition";
import type { Agent } from "../../core/kernel/agent";
import { Action } from "../../core/kernel/behavior/action";
import type { LoadContext, SaveContext } from "../../core/kernel/save_context";
import type { EditStore, NodeEdits, Store } from "../../core/tooling/saving/edits";
import { ResourceId, type Handle } from "../binding/handles";
import { objectDriver } from "../binding/object_driver";
import { sceneDriver } from "../binding/scene_driver";
import { idOf, variantDriver, type Description, type ObjectId } from "../binding/variant_driver";
import { EngineSource } from "../engine_source";
import { runtime } from "../runtime";
import type { GodotWorld } from "../world/godot_world";
import { Donors } from "./donors";
import { EditReader, type Site } from "./edit_reader";
import { EditWriter } from "./edit_writer";
import type { Identities } from "./identities";
import { Lookalikes } from "./lookalikes";
import { inTree, type Placements } from "./placements";
import { readSharedResources, writeSharedResources } from "./shared_resources";
import { Signatures } from "./signatures";
import { ValueReader } from "./value_reader";
import { ValueWriter, type MadeResource } from "./value_writer";

/** Holds the resource that a mob was last told to force. */
export const FORCED_META = "_mobmind_forced";

type Context = SaveContext | LoadContext;

const open = new WeakMap<Saving | Loading, EngineEdits>();

/** The one that serves a save or a load. */
export function editsFor(context: Saving | Loading): EngineEdits {
  return open.get(context) as EngineEdits;
}

export function storeOf<Kind extends EngineEdits>(make: (context: Context) => Kind): Store<Kind> {
  const run = <Result>(context: Context, work: (store: Kind) => Result): Result =>
    variantDriver().holding(() => {
      const store = make(context);
      open.set(context, store);
      try {
        return work(store);
      } finally {
        open.delete(context);
        store.donors.release();
      }
    });
  return { write: run, read: run };
}

/** The properties of nodes and resources, for one save or one load. */
export class EngineEdits implements EditStore<ObjectId> {
  readonly writer: ValueWriter;
  reader: ValueReader;

  protected readonly placements: Placements;
  protected readonly signatures = new Signatures();
  readonly donors: Donors;
  private savedFiles: JsonRecord = {};
  /** By survey, the edits that a unit had. */
  private readonly written = new Lookalikes<number | null, NodeEdits | undefined>();
  /** By the text of some edits, the survey of a unit that has been given them. */
  private readonly edited = new Lookalikes<string, number>();

  /** Only a whole world's save has `identities`, and the edits to resources that mobs share. */
  constructor(
    protected readonly world: GodotWorld,
    protected readonly context: Context,
    protected readonly identities: Identities | null = null,
  ) {
    const { signatures } = this;
    this.placements = world.entities.placements;
    this.donors = new Donors(this.placements);
    this.writer = new ValueWriter(signatures.stored, {
      numberOf: identities === null ? undefined : (id) => identities.numberOf(id, context.sim.seed),
      noteFile: (id, path) => signatures.files.set(id, path),
      leaveOut: (what) => (context as SaveContext).leaveOut(what),
    });
    this.reader = new ValueReader([], context as LoadContext, signatures);
  }

  get refersToNodes(): boolean {
    return this.writer.refersToNodes;
  }

  nodeOf(entity: Entity): ObjectId | null {
    const node = this.world.entities.nodeOf(entity);
    return node && idOf(node);
  }

  writeEdits(node: ObjectId): NodeEdits | undefined {
    const saving = this.context as SaveContext;
    const description = variantDriver().describe(node) as Description;
    const { blueprint } = this.siteOf(node, description);
    const [known, survey] = [this.written.of(blueprint), variantDriver().survey(node)];
    if (known.has(survey)) return known.get(survey);

    const unsaved = saving.unsaved.size;
    const writer = new EditWriter(saving, this.writer, this.signatures, this.placements);
    const edits = writer.write(node, description, blueprint);
    // What is left out has to be named for each unit.
    if (survey !== null && saving.unsaved.size === unsaved) known.set(survey, edits);
    return edits;
  }

  writeForced(mob: Agent): Json | undefined {
    const packed = variantDriver().read(this.nodeOf(mob) ?? "", `metadata/${FORCED_META}`);
    return packed === null ? undefined : this.writer.write(packed, "forced action");
  }

  writeResources(): Json | undefined {
    const { writer } = this;
    // Those that code made may hold shared ones, and the other way round.
    writer.finish();
    const files = this.identities === null ? {} : writeSharedResources(this.signatures, writer);
    const made = writer.finish() as unknown as Json[];
    return made.length + Object.keys(files).length === 0 ? undefined : { made, files };
  }

  readResources(json: Json = {}): void {
    const { made = [], files = {} } = json as unknown as {
      made?: MadeResource[];
      files?: JsonRecord;
    };
    this.reader = new ValueReader(
      made,
      this.context as LoadContext,
      this.signatures,
      this.identities,
    );
    this.savedFiles = files;
  }

  readEdits(node: ObjectId, edits: NodeEdits): void {
    const { lost } = this.context as LoadContext;
    const description = variantDriver().describe(node);
    if (description === null || inTree(node) === null) return;
    const site = this.siteOf(node, description);
    const [known, text] = [this.edited.of(site.blueprint), JSON.stringify(edits)];
    if (known.has(text) && known.get(text) === variantDriver().survey(node)) return;

    const losses = lost.size;
    const whose = this.identities === null ? "its " : `${sceneDriver().keyOf(node)}'s `;
    this.editReader.read(node, edits, { ...site, whose });
    // What is lost has to be named for each unit.
    const survey = lost.size === losses && inTree(node) && variantDriver().survey(node);
    if (survey) known.set(text, survey);
  }

  readForced(mob: Agent, json: Json): Definition<typeof Action> | null {
    const [node, resource] = [this.nodeOf(mob), this.reader.resource(json)];
    const slot = `metadata/${FORCED_META}`;
    if (
      node === null ||
      resource === null ||
      !variantDriver().write(node, slot, { object: resource })
    )
      return null;
    const source = new EngineSource(objectDriver().read(new ResourceId(node), slot) as Handle);
    return mob.sim.compiler.resource(Action, source, "its forced action", mob.report.bind(mob));
  }

  finishEdits(): void {
    const loading = this.context as LoadContext;
    if (this.identities !== null && loading.version > 1)
      readSharedResources(this.savedFiles, this.signatures, this.editReader, loading);
    this.world.entities.forgetGroups();
    runtime().refreshMobs();
    this.world.scenery.locateAll();
  }

  protected get editReader(): EditReader {
    return new EditReader(
      this.context as LoadContext,
      this.reader,
      this.signatures,
      this.placements,
      this.donors,
    );
  }

  protected siteOf(node: ObjectId, { file }: Description): Omit<Site, "whose"> {
    const own = this.placements.files.find(file);
    const origin = this.placements.originOf(node);
    if (origin === null) return { blueprint: own, origin: own && { owner: node, path: "." } };
    const placed = this.placements.blueprintAt(origin);
    if (this.identities !== null || placed === null) return { origin, blueprint: placed };
    // One mob's save may go into another, which has none of what this one's level set on it.
    return {
      origin,
      blueprint: { ...placed, layers: own?.layers ?? [], groups: own?.groups ?? [] },
    };
  }
}
