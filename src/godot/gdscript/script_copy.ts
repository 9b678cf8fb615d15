import type { PackedStringArray } from "godot";
import type { PlainValue } from "../../core/base/plain_value";
import type { Agent } from "../../core/kernel/agent";
import { newDriver } from "../binding/driver";
import { fromDriver, toDriver, type Handle } from "../binding/handles";
import { objectDriver } from "../binding/object_driver";
import { listOf } from "../binding/values";
import { runtime } from "../runtime";

const DRIVER = "copy.gd";

/** A user's GDScript behaviour as its script and values, since a tree's nodes are freed once they have been read. */
export class ScriptTemplate {
  readonly owner = newDriver(DRIVER);
  /** Changes when one of the original's exported values does. */
  readonly fingerprint: number;

  constructor(original: Handle) {
    this.fingerprint = this.owner.call("read", toDriver(original)) as number;
  }
}

/** One mob's copy of a user's GDScript behaviour. */
export class ScriptCopy {
  private readonly instance: Handle;
  private readonly owner = newDriver(DRIVER);
  private readonly defined = new Map<string, boolean>();

  constructor(template: ScriptTemplate, mob: Agent) {
    const node = runtime().entities.nodeOf(mob);
    this.instance = fromDriver(this.owner.call("instantiate", template.owner, node)) as Handle;
  }

  free(): void {
    this.owner.call("free_instance");
  }

  defines(hook: string): boolean {
    if (!this.defined.has(hook)) this.defined.set(hook, this.owner.call("defines", hook) === true);
    return this.defined.get(hook) === true;
  }

  /** Undefined if the script has no such method. An error in it is logged by the engine, and throws nothing. */
  call(hook: string, ...args: unknown[]): unknown {
    return this.defines(hook) ? (this.owner.call("run", hook, ...args) ?? null) : undefined;
  }

  /** What the script last gave as its reason, which is then cleared. */
  takeReason(): string {
    return this.owner.call("take_reason") as string;
  }

  /** Its variables that are not exported, as state that reads and writes through to them. */
  asState(): object {
    const { entities } = runtime();
    const state = {};
    for (const name of listOf(this.owner.call("state_names") as PackedStringArray)) {
      Object.defineProperty(state, name, {
        enumerable: true,
        get: () => entities.fromEngine(objectDriver().read(this.instance, name)),
        set: (value: PlainValue) => {
          // What has no plain form, such as a Dictionary, was saved as null and is left alone.
          const current = objectDriver().read(this.instance, name);
          const isPlain = current === null || entities.fromEngine(current) !== null;
          if (isPlain) this.owner.call("restore", name, entities.toEngine(value));
        },
      });
    }
    return state;
  }
}
