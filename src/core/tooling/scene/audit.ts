import { Compiler, type Report } from "../../declaration/compile";
import { define, type DeclaredType, type Definition } from "../../declaration/definition";
import { Source } from "../../declaration/source";
import type { Severity } from "../../kernel/world";

export interface Problem {
  readonly severity: Severity;
  readonly message: string;
  /** The steps to it from the node or resource that was checked. */
  readonly path: readonly string[];
}

/** A compiler for checks. It collects problems, and also asks each type for its advice. */
export class Audit extends Compiler {
  readonly problems: Problem[] = [];
  /** The resources that it took on trust. */
  readonly skipped: Source[] = [];
  private severity: Severity = "error";

  readonly report: Report = (message, ...path) => {
    this.problems.push({ severity: this.severity, message, path });
  };

  /** Whatever `check` reports is only a warning. */
  leniently(check: () => void): void {
    const before = this.severity;
    this.severity = "warning";
    try {
      check();
    } finally {
      this.severity = before;
    }
  }

  override compile<Type extends DeclaredType>(
    source: Source,
    type: Type,
    report: Report,
  ): Definition<Type> {
    const definition = super.compile(source, type, report);
    this.leniently(() => {
      type.advise?.(definition as never, report);
      type.adviseInScene?.(definition as never, report, source);
    });
    return definition;
  }

  override resource<Family extends DeclaredType>(
    family: Family,
    value: unknown,
    slot: string,
    report: Report,
  ): Definition<Family> | null {
    if (!(value instanceof Source) || !value.hasUnknownScript)
      return super.resource(family, value, slot, report);
    this.skipped.push(value);
    // A blank stands in, so that its holder does not look empty.
    return define(family, {}, value.name || undefined);
  }
}

export function describeProblem(place: string, { path, message }: Problem): string {
  return `${[place, ...path].join(" > ")}: ${message}`;
}
