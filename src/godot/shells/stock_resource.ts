import { push_error } from "godot";
import { Compiler, loopRefusal } from "../../core/declaration/compile";
import type { DeclaredType } from "../../core/declaration/definition";
import {
  ResponseCurve as CurveDeclaration,
  respond,
} from "../../core/deciders/utility/response_curve";
import { isHandle, type Handle } from "../binding/handles";
import { objectDriver } from "../binding/object_driver";
import { EngineSource } from "../engine_source";
import { runtimeIfStarted } from "../runtime";

/** The logic of a resource's shell. One is made for each call. */
export class StockResource {
  constructor(
    protected readonly resource: Handle,
    private readonly type: DeclaredType,
  ) {}

  /** @internal Turns away a value that leads back to this resource. */
  allows(property: string, value: unknown): boolean {
    const driver = objectDriver();
    for (let link = value; isHandle(link); link = driver.read(link, property)) {
      if (link !== this.resource) continue;
      const place = ["resource_path", "resource_name"].flatMap(
        (part) => (driver.read(this.resource, part) as string) || [],
      );
      push_error(`${place.join(", ") || "A new resource"}: ${property} ${loopRefusal(this.type)}`);
      return false;
    }
    return true;
  }

  propertyEdited(): void {
    runtimeIfStarted()?.noteResourceEdit(this.resource);
  }
}

export class ResponseCurve extends StockResource {
  /** The curve's height at `x`. Both run from 0 to 1. */
  sample(x: number): number {
    const source = new EngineSource(this.resource);
    return respond(new Compiler().compile(source, CurveDeclaration, push_error).params, x);
  }
}
