import { Signal, type Node } from "godot";
import type { DeclaredType } from "../../core/declaration/definition";
import { snakeCase } from "../../core/declaration/params";
import type { ScriptClass } from "./script";

// The binding gives a node with a GDScript on it a plain wrapper, which lasts as long as the node.
// With another prototype that wrapper is a Mob, say, just as one with a user's TypeScript on it is.

const prototypes = new Map<DeclaredType, object>();
const ADOPTED = Symbol("adopted");

export function isAdopted(node: Node): boolean {
  return ADOPTED in node;
}

/** Gives a shell's node the methods of `logic`, and the shell's properties and signals as its own. */
export function adopt(node: Node, logic: ScriptClass, type: DeclaredType): void {
  const prototype = prototypes.get(type) ?? prototypeFor(logic, type);
  prototypes.set(type, prototype);
  Object.setPrototypeOf(node, prototype);
}

function prototypeFor(logic: ScriptClass, { specs, signals = {} }: DeclaredType): object {
  const members: PropertyDescriptorMap = { [ADOPTED]: { value: true } };
  for (const property of Object.keys(specs).map(snakeCase)) {
    members[property] = {
      get(this: Node): unknown {
        return this.get(property);
      },
      set(this: Node, value: unknown): void {
        this.set(property, value);
      },
    };
  }
  for (const signal of Object.keys(signals)) {
    members[signal] = {
      get(this: Node): Signal {
        return new Signal(this, signal);
      },
    };
  }
  return Object.create(logic.prototype, members) as object;
}
