import { push_error, Resource } from "godot";
import { Compiler, loopRefusal } from "../../core/declaration/compile";
import type { DeclaredType } from "../../core/declaration/definition";
import { ResponseCurve as CurveDeclaration, respond } from "../../core/utility/response_curve";
import { isUsable } from "../binding/camel_case";
import { declaredTypeOf, native, subclassFor, type ScriptClass } from "../binding/script";
import { recoverIfLost, watchForLoss } from "../binding/threaded_load";
import { EngineSource } from "../engine_source";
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
    if (isUsable) watchForLoss(this);
  }

  /** @internal */
  beforeFirstUse(): void {
    recoverIfLost(this);
  }

  /** @internal Turns away a value that leads back to this resource, where that is never right. */
  allows(property: string, value: unknown): boolean {
    const type = declaredTypeOf(this);
    if (type?.noLoops === undefined) return true;
    for (let link = value; link instanceof Resource; link = link.get(property)) {
      if (link !== this) continue;
      const place = [this.resource_path, this.resource_name].filter((part) => part !== "");
      push_error(`${place.join(", ") || "A new resource"}: ${property} ${loopRefusal(type)}`);
      return false;
    }
    return true;
  }

  /** @internal */
  propertyEdited(): void {
    const runtime = runtimeIfStarted();
    if (runtime?.simulation.compiler.hasCompiled(this)) runtime.noteResourceEdit();
  }
}

export class ResponseCurve extends DeclaredResource {
  sample(x: number): number {
    const { params } = new Compiler().compile(new EngineSource(this), CurveDeclaration, push_error);
    return respond(params, x);
  }
}
