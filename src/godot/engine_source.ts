import {
  FileAccess,
  GArray,
  Object as GodotObject,
  Node,
  NodePath,
  PackedScene,
  PackedStringArray,
  PackedVector3Array,
  Resource,
  Vector2,
  Vector3,
} from "godot";
import type { DeclaredType } from "../core/declaration/definition";
import { Source } from "../core/declaration/source";
import { loadScene } from "./binding/scenes";
import { declaredTypeOf } from "./binding/script";
import { listOf, vectorFromEngine } from "./binding/values";
import { scriptedTitleOf, scriptedTypeOf } from "./gdscript/scripted_types";

/** A live node or resource, for the core's compiler. Use it at once; do not keep it. */
export class EngineSource extends Source {
  // A mob's children are gone through several times.
  private knownType: DeclaredType | null | undefined;
  private knownChildren: EngineSource[] | undefined;

  constructor(readonly identity: GodotObject) {
    super();
  }

  get type(): DeclaredType | null {
    if (this.knownType === undefined)
      this.knownType = declaredTypeOf(this.identity) ?? scriptedTypeOf(this.identity);
    return this.knownType;
  }

  get className(): string {
    return this.identity.get_class();
  }

  override get scriptPath(): string {
    return this.identity.get_script()?.resource_path ?? "";
  }

  override get scriptProblem(): string | null {
    const path = this.scriptPath;
    const built = path.replace(/^res:\/\/(.*)\.ts$/, "res://.godot/GodotJS/$1.js");
    if (built === path || FileAccess.file_exists(built)) return null;
    return `${path} is not run, as it has not been built. Run npx godot-ts build.`;
  }

  get name(): string {
    const object = this.identity;
    if (object instanceof Node) return object.get_name();
    if (!(object instanceof Resource)) return "";
    return object.resource_name || scriptedTitleOf(object);
  }

  get id(): string {
    const object = this.identity;
    if (!(object instanceof Resource)) return this.name;
    return object.resource_path.split("::").at(-1) ?? "";
  }

  get(property: string): unknown {
    return toPlain(this.identity.get(property));
  }

  readonly load = sourceOfScene;

  open<Result>(read: (root: Source) => Result): Result {
    const root = (this.identity as PackedScene).instantiate();
    try {
      return read(new EngineSource(root));
    } finally {
      root.queue_free();
    }
  }

  children(): EngineSource[] {
    return (this.knownChildren ??= childrenOf(this.identity).map(
      (child) => new EngineSource(child),
    ));
  }
}

function sourceOfScene(path: string): EngineSource | null {
  const scene = loadScene(path);
  return scene && new EngineSource(scene);
}

export function childrenOf(node: GodotObject): Node[] {
  if (!(node instanceof Node)) return [];
  return Array.from({ length: node.get_child_count() }, (_, index) => node.get_child(index));
}

/** Where a message says that a node is: the scene file to open, and the node's path in it. */
export function placeOf(node: Node): string {
  // While a branch is being moved, its nodes can still name an owner that is no longer above them.
  const owner = node.owner?.is_ancestor_of(node) === true ? node.owner : null;
  const file = (owner ?? node).scene_file_path;
  const path = owner === null ? node.get_name() : owner.get_path_to(node).get_concatenated_names();
  return [file, path].filter((part) => part !== "").join(", ") || "A new Mob";
}

function toPlain(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Vector3) return vectorFromEngine(value);
  if (value instanceof Vector2) return { x: value.x, y: value.y };
  if (value instanceof PackedVector3Array) return listOf(value).map(vectorFromEngine);
  if (value instanceof PackedStringArray) return listOf(value);
  if (value instanceof GArray) return listOf<unknown>(value).map(toPlain);
  if (value instanceof NodePath) return value.is_empty() ? "" : value.get_concatenated_names();
  return value instanceof GodotObject ? new EngineSource(value) : value;
}
