import { instance_from_id, is_instance_id_valid, Node, type PackedStringArray } from "godot";
import { isOwnFile } from "../../core/base/schema/values";
import { newDriver } from "./driver";
import { ResourceId, type Handle } from "./handles";
import { objectDriver } from "./object_driver";
import { listOf, toStringArray } from "./values";

/** An instance id as text, since a number would lose the last digits of a resource's. */
export type ObjectId = string;

/** A value as `variant_driver.gd` writes it. */
export type Packed =
  | null
  | boolean
  | number
  | string
  | { readonly bytes: string }
  | { readonly object: ObjectId }
  | { readonly unstorable: string }
  /** A Vector3, or a multiple of infinity. Only saves of version 1 have these. */
  | { readonly numbers: number | readonly number[] }
  | PackedContainer;

/** With `keys` it is a Dictionary. Each type is a Variant.Type, a class and a script. */
export interface PackedContainer {
  readonly array: readonly Packed[];
  readonly keys?: readonly Packed[];
  readonly types: readonly (readonly Packed[])[];
}

export interface Description {
  /** Its engine class. */
  readonly base: string;
  /** Null with no script, and empty for a script with no file. */
  readonly script: string | null;
  /** A resource's path, or the scene that a node is an instance of. */
  readonly file: string;
  readonly isResource: boolean;
  readonly isLocal: boolean;
}

export interface Values {
  readonly set: Readonly<Record<string, Packed>>;
  readonly groups: readonly string[];
}

/** The typed face of `variant_driver.gd`. What it makes or loads lasts until the work that asked for it is over. */
class VariantDriver {
  private readonly script = newDriver("variant_driver.gd");
  private readonly lists = new Map<string, number>();
  private depth = 0;

  /** A node that it has made is freed afterwards, unless that has been added to the tree. */
  holding<Result>(work: () => Result): Result {
    this.depth++;
    try {
      return work();
    } finally {
      if (--this.depth === 0) this.script.call("release");
    }
  }

  /** Null for one that has been freed. */
  describe(id: ObjectId): Description | null {
    return this.ask("describe", id);
  }

  /** The number of the list of an object's stored properties, less `skipped`. */
  listFor(id: ObjectId, { base, script }: Description, skipped: readonly string[]): number {
    const key = `${base} ${script} ${skipped.length}`;
    const known = this.lists.get(key);
    if (known !== undefined) return known;
    const stored = listOf(this.script.call("stored_names", id) as PackedStringArray);
    const names = stored.filter(
      (name) => name !== "script" && !name.startsWith("metadata/") && !skipped.includes(name),
    );
    // Some objects have properties that others of their class lack.
    const own = this.script.call("has_own_list", id) === true ? names.join() : key;
    const list =
      this.lists.get(own) ?? (this.script.call("add_list", toStringArray(names)) as number);
    this.lists.set(own, list);
    return list;
  }

  /** Far cheaper than `values`, and the same only where those are. Empty if there is none. */
  fingerprint(id: ObjectId, list: number, hasPosture: boolean): string {
    return this.script.call("fingerprint", id, list, hasPosture) as string;
  }

  values(id: ObjectId, list: number, hasPosture: boolean): Values {
    return this.ask("values", id, list, hasPosture);
  }

  valuesInScene(scene: ObjectId, index: number, blank: ObjectId): Values["set"] {
    return this.ask("values_in_scene", scene, index, blank);
  }

  read(id: ObjectId, property: string): Packed {
    return this.ask("read", id, property);
  }

  typeName(id: ObjectId, property: string): string {
    return this.script.call("type_name", id, property) as string;
  }

  /** False if the property does not take it. */
  write(id: ObjectId, property: string, value: Packed): boolean {
    return this.script.call("write", id, property, JSON.stringify(value)) === true;
  }

  resourcesIn(id: ObjectId): ObjectId[] {
    return listOf(this.script.call("resources_in", id) as PackedStringArray);
  }

  /** Null for a file that is missing or outside the game. `afresh` gives a copy, as the file has it. */
  load(path: string, afresh = false): ObjectId | null {
    return (isOwnFile(path) && (this.script.call("load_file", path, afresh) as string)) || null;
  }

  /** Null if the class or the script cannot be made with no arguments. */
  make(base: string, script: string): ObjectId | null {
    const scriptId = script === "" ? "" : this.load(script);
    return (scriptId !== null && (this.script.call("make", base, scriptId) as string)) || null;
  }

  hold(node: Node): void {
    this.script.call("hold", node);
  }

  private ask<Result>(method: string, ...args: unknown[]): Result {
    return JSON.parse(this.script.call(method, ...args) as string) as Result;
  }
}

let instance: VariantDriver | null = null;

export function variantDriver(): VariantDriver {
  return (instance ??= new VariantDriver());
}

export function idOf(object: Handle): ObjectId {
  if (object instanceof ResourceId) return object.id;
  return object instanceof Node ? String(object.get_instance_id()) : objectDriver().idOf(object);
}

/** In the tree or out of it. */
export function nodeFor(id: ObjectId): Node | null {
  const node = is_instance_id_valid(BigInt(id)) ? instance_from_id(BigInt(id)) : null;
  return node instanceof Node ? node : null;
}
