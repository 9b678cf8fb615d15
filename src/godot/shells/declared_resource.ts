import { Resource } from "godot";
import type { DeclaredType } from "../../core/declaration/definition";
import { isUsable } from "../binding/camel_case";
import { native, subclassFor, type ScriptClass } from "../binding/script";
import { recoverIfLost, watchForLoss } from "../binding/threaded_load";
import { runtimeIfStarted } from "../runtime";

const newborn: Resource[] = [];

/** The base of a user's resource in TypeScript. It only holds values. Mobs that use it pick up an edit on their next step. */
export class DeclaredResource extends native(Resource) {
  /** The base class for the resource of your own type: `class Patrols extends AIDecider.of(Type) {}`. */
  static of(type: DeclaredType): ScriptClass<DeclaredResource> {
    return subclassFor(DeclaredResource, type);
  }

  constructor() {
    super();
    // On QuickJS, `Script.new()` from GDScript crashes if nothing holds the wrapper until it returns.
    if (newborn.push(this) === 1) setTimeout(() => (newborn.length = 0), 0);
    if (isUsable) watchForLoss(this);
  }

  /** @internal */
  beforeFirstUse(): void {
    recoverIfLost(this);
  }

  /** @internal */
  propertyEdited(): void {
    runtimeIfStarted()?.noteResourceEdit(this);
  }
}
