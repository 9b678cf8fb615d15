import { isKindOf, typeName, type DeclaredType, type Definition } from "./definition";
import { snakeCase, type Param } from "./params";
import { Source } from "./source";
import { resolveParams } from "./validate";

/** Takes a problem and where it lies, as steps from the node being compiled. */
export type Report = (problem: string, ...path: string[]) => void;

/** Turns nodes and resources into definitions. Each resource is compiled once and shared. */
export class Compiler {
  private compiled = new WeakMap<object, Definition>();

  hasCompiled(identity: object): boolean {
    return this.compiled.has(identity);
  }

  /** Call after a resource was edited. */
  forget(): void {
    this.compiled = new WeakMap();
  }

  compile<Type extends DeclaredType>(source: Source, type: Type, report: Report): Definition<Type> {
    const given: Record<string, unknown> = {};
    for (const [key, spec] of Object.entries(type.specs)) {
      const property = snakeCase(key);
      const value = source.get(property);
      given[key] = spec.kind === "resource" ? this.resource(spec, value, property, report) : value;
    }
    const name = source.name || (typeName(type) ?? "Behavior");
    const params = resolveParams(type.specs, given, report);
    return Object.freeze({ type, params, name, id: source.id || name }) as Definition<Type>;
  }

  private resource(spec: Param, value: unknown, slot: string, report: Report): Definition | null {
    const family = spec.family?.();
    if (value === null || value === undefined || family === undefined) return null;
    const expected = typeName(family) ?? "Mobmind resource";
    if (!(value instanceof Source) || !isKindOf(value.type, family)) {
      report(`${slot} holds ${describe(value)}; it must hold a kind of ${expected}.`);
      return null;
    }
    if (Object.hasOwn(value.type, "abstract")) {
      report(`${slot} holds a bare ${expected}, which does nothing; pick one of its subtypes.`);
      return null;
    }
    let definition = this.compiled.get(value.identity);
    if (definition === undefined) {
      const step = `${slot} (${typeName(value.type) ?? value.name})`;
      definition = this.compile(value, value.type, within(report, step));
      this.compiled.set(value.identity, definition);
    }
    return definition;
  }
}

/** A report for problems one step further in. */
export function within(report: Report, step: string): Report {
  return (problem, ...path) => report(problem, step, ...path);
}

function describe(value: unknown): string {
  if (!(value instanceof Source)) return "something that is no resource";
  return `a ${(value.type && typeName(value.type)) ?? value.className}`;
}
