import type { Entity } from "./entity";

/** What can be saved: numbers, text, flags and entities, in lists and records. */
export type PlainValue =
  | null
  | boolean
  | number
  | string
  | Entity
  | readonly PlainValue[]
  | { readonly [key: string]: PlainValue };

/** Named values that one mob's behaviours and the game share. */
export class Blackboard {
  readonly state: { values: Record<string, PlainValue> } = { values: {} };

  has(name: string): boolean {
    return Object.hasOwn(this.state.values, name);
  }

  get(name: string): PlainValue | undefined {
    return this.has(name) ? this.state.values[name] : undefined;
  }

  set(name: string, value: PlainValue): void {
    // Plain assignment would treat a variable called "__proto__" as something else.
    if (this.has(name)) this.state.values[name] = value;
    else this.state.values = { ...this.state.values, [name]: value };
  }

  delete(name: string): void {
    Reflect.deleteProperty(this.state.values, name);
  }
}
