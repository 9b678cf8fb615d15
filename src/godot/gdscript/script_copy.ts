import { ResourceLoader, type Object as GodotObject, type PackedStringArray } from "godot";
import type { Agent } from "../../core/runtime/agent";
import type { PlainValue } from "../../core/runtime/blackboard";
import { GDSCRIPT_FOLDER } from "../addon";
import { listOf } from "../binding/values";
import { runtime } from "../runtime";

/** One copy of a user's GDScript object. It is freed when nothing holds this any more. */
export class ScriptCopy {
  private readonly owner = newOwner();
  private readonly defined = new Map<string, boolean>();

  constructor(original: GodotObject, mob: Agent | null = null) {
    // Made here, as the binding never frees a resource that has two holders when JS first sees it.
    const blank = original.get_script()?.call("new");
    this.owner.call("copy_from", original, blank, mob && runtime().world.entities.nodeOf(mob));
  }

  /** Changes when one of the object's exported values does. */
  static fingerprint(original: GodotObject): number {
    return newOwner().call("fingerprint", original) as number;
  }

  // Asked for each time, as the wrapper of a freed node can come to point at another.
  get instance(): GodotObject {
    return this.owner.get("instance") as GodotObject;
  }

  defines(method: string): boolean {
    if (!this.defined.has(method)) this.defined.set(method, this.instance.has_method(method));
    return this.defined.get(method) === true;
  }

  /** Undefined if the script has no such method. An error in it is logged by the engine, and throws nothing. */
  call(method: string, ...args: unknown[]): unknown {
    return this.defines(method) ? (this.instance.call(method, ...args) ?? null) : undefined;
  }

  /** What the script last gave as its reason, which is then cleared. */
  takeReason(): string {
    const { instance } = this;
    const reason = instance.get("reason") as string;
    if (reason !== "") instance.set("reason", "");
    return reason;
  }

  /** Its variables that are not exported, as state that reads and writes through to them. */
  asState(): object {
    const { entities } = runtime().world;
    const state = {};
    for (const name of listOf(this.owner.call("state_names") as PackedStringArray)) {
      Object.defineProperty(state, name, {
        enumerable: true,
        get: () => entities.fromEngine(this.instance.get(name)),
        set: (value: PlainValue) => {
          // What has no plain form, such as a Dictionary, was saved as null and is left alone.
          const current = this.instance.get(name);
          const isPlain =
            current === null || current === undefined || entities.fromEngine(current) !== null;
          if (isPlain) this.owner.call("restore", name, entities.toEngine(value));
        },
      });
    }
    return state;
  }
}

function newOwner(): GodotObject {
  return ResourceLoader.load(`${GDSCRIPT_FOLDER}/copy.gd`).call("new") as GodotObject;
}
