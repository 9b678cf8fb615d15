import { Entity } from "../../core/base/entity";
import { isFiniteVec3 } from "../../core/base/math/vec3";
import * as save from "../../core/base/schema";
import { isRecord, type JsonRecord } from "../../core/base/schema/json";
import type { Loading, Saving } from "../../core/base/schema/shape";
import type { HostedState } from "../../core/kernel/part";
import { idOf, objectIn, variantDriver, type Packed } from "../binding/variant_driver";
import { runtime } from "../runtime";
import { editsFor } from "../saving/engine_edits";
import type { ScriptCopy } from "./script_copy";

const VERSION_1_TYPES = ["Nil", "bool", "int", "float", "String", "StringName", "Vector3", "Array"];

/** Saves the variables of one mob's copy of a GDScript behaviour. */
export class ScriptVariables implements HostedState {
  constructor(private readonly copy: ScriptCopy) {}

  write(owner: string, saving: Saving): JsonRecord {
    const { writer } = editsFor(saving);
    const { id, variables } = this.copy;
    return save.recordOf(
      variables.map((name) => [
        name,
        save.hostValue(writer.write(variantDriver().read(id, name), `${owner}.${name}`)),
      ]),
    );
  }

  read(json: JsonRecord, owner: string, loading: Loading): void {
    const { copy } = this;
    const { reader } = editsFor(loading);
    if (loading.version > 1) copy.resetExports();
    // A setter may change other variables, so the second round puts those right.
    for (const [name, value] of Object.entries(json))
      if (isRecord(value) && value.$ === "host" && copy.hasVariable(name))
        reader.set(copy.id, name, value.is, null);
    for (const [name, value] of Object.entries(json)) {
      const what = `the variable ${name} of ${loading.mob?.name}'s ${owner}`;
      if (!copy.hasVariable(name)) loading.lost.add(what);
      else if (isRecord(value) && value.$ === "host") reader.set(copy.id, name, value.is, what);
      else if (!this.readVersion1(name, save.plainData.read(value, undefined, loading)))
        loading.lost.add(what);
    }
  }

  /** That had only plain data, and wrote null for the rest. */
  private readVersion1(name: string, value: unknown): boolean {
    const driver = variantDriver();
    const holdsNode = objectIn(driver.read(this.copy.id, name))?.startsWith("-") === false;
    const wasWritable = holdsNode || VERSION_1_TYPES.includes(driver.typeName(this.copy.id, name));
    return (value === null && !wasWritable) || driver.write(this.copy.id, name, packPlain(value));
  }
}

function packPlain(value: unknown): Packed {
  if (value instanceof Entity) {
    const node = runtime().entities.nodeOf(value);
    return node && { object: idOf(node) };
  }
  if (Array.isArray(value)) return { array: value.map(packPlain), types: [] };
  if (isFiniteVec3(value)) return { numbers: [value.x, value.y, value.z] };
  if (typeof value === "number")
    return Number.isFinite(value) ? value : { numbers: Math.sign(value) || 0 };
  return typeof value === "string" || typeof value === "boolean" ? value : null;
}
