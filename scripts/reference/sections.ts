import { Condition } from "../../src/core/behavior/consideration";
import { catalogue } from "../../src/core/catalogue";
import type { DeclaredType } from "../../src/core/declaration/definition";
import { Agent } from "../../src/core/runtime/agent";
import { mobSignals } from "../../src/core/runtime/mob_specs";

/** A type with a heading in the reference. */
export interface Section {
  readonly name: string;
  readonly type: DeclaredType;
  readonly nativeBase: string;
  /** Missing for a base that exists only in code. */
  readonly script?: string;
}

export type Signals = Readonly<Record<string, readonly string[]>>;

/** Bases that the editor does not show. Listing one keeps its parameters off all its subtypes. */
const CODE_BASES: readonly Section[] = [
  { name: "Condition", type: Condition, nativeBase: "Resource" },
];

const listed: readonly Section[] = [...catalogue, ...CODE_BASES];

/** By family, then by name. The catalogue's own order depends on what loaded its modules. */
export const sections: readonly Section[] = [...listed].sort((a, b) =>
  sortKey(a) < sortKey(b) ? -1 : 1,
);

function sortKey(section: Section): string {
  const root = rootOf(section);
  return `${root.name} ${section === root ? "" : section.name}`.toLowerCase();
}

/** The nearest listed type that it extends. A resource never names a node, nor a node a resource. */
export function baseOf({ type, nativeBase }: Section): Section | undefined {
  const peers = listed.filter((other) => other.nativeBase === nativeBase);
  for (let above: unknown = type; (above = Object.getPrototypeOf(above));) {
    const base = peers.find((other) => other.type === above);
    if (base !== undefined) return base;
  }
  return undefined;
}

export function rootOf(section: Section): Section {
  const base = baseOf(section);
  return base === undefined ? section : rootOf(base);
}

export function signalsOf(type: DeclaredType): Signals {
  return type === Agent ? mobSignals : ((type as { signals?: Signals }).signals ?? {});
}
