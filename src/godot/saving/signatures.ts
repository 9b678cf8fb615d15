import {
  variantDriver,
  type Description,
  type ObjectId,
  type Packed,
  type Values,
} from "../binding/variant_driver";
import { StoredProperties } from "./stored_properties";
import { isEditable, ValueWriter } from "./value_writer";

/** By property, the text of its value as a `Standalone`. */
export type Signed = ReadonlyMap<string, string>;

/** Compares values by what they hold, so that a copy of a resource equals its original. */
export class Signatures {
  readonly stored = new StoredProperties();
  /** The editable resources with a file that have been met, by id. */
  readonly files = new Map<ObjectId, string>();

  private byPacked = new Map<string, string>();
  private byValues = new WeakMap<Values["set"], Signed>();

  ofAll(values: Values["set"]): Signed {
    const signed =
      this.byValues.get(values) ??
      new Map(Object.entries(values).map(([name, packed]) => [name, this.of(packed)]));
    this.byValues.set(values, signed);
    return signed;
  }

  /** Adds one to `files`, if a save keeps its edits. */
  noteFile(id: ObjectId, path: string): void {
    if (isEditable(variantDriver().describe(id) as Description)) this.files.set(id, path);
  }

  /** Call after a resource has been given other values. */
  forget(): void {
    this.byPacked = new Map();
    this.byValues = new WeakMap();
  }

  of(packed: Packed): string {
    const key = JSON.stringify(packed);
    if (typeof packed !== "object" || packed === null || "bytes" in packed) return `[${key},[]]`;
    let signature = this.byPacked.get(key);
    if (signature === undefined) {
      const writer = new ValueWriter(this.stored, {
        noteFile: (id, path) => this.files.set(id, path),
      });
      this.byPacked.set(
        key,
        (signature = JSON.stringify([writer.write(packed, ""), writer.finish()])),
      );
    }
    return signature;
  }
}
