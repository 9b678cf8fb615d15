import { Resource } from "godot";
import type { DeclaredType } from "../../core/declaration/definition";
import { native, subclassFor, type ScriptClass } from "../binding/script";
import { runtimeIfStarted } from "../runtime";

const newborn: Resource[] = [];

/** A resource that only holds values. Mobs that use it pick up an edit on their next step. */
export class DeclaredResource extends native(Resource) {
  /** The base class for the resource of your own type: `class Patrols extends AIDecider.of(Type) {}`. */
  static of(type: DeclaredType): ScriptClass<DeclaredResource> {
    return subclassFor(DeclaredResource, type);
  }

  constructor() {
    super();
    // On QuickJS, `Script.new()` from GDScript crashes if nothing holds the wrapper until it returns.
    if (newborn.push(this) === 1) setTimeout(() => (newborn.length = 0), 0);
  }

  /** @internal */
  propertyEdited(): void {
    const runtime = runtimeIfStarted();
    if (runtime?.simulation.compiler.hasCompiled(this)) runtime.noteResourceEdit();
  }
}
