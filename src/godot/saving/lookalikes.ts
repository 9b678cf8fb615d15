import type { Blueprint } from "./scene_files";

/** What one save or load has found out about a unit, kept for others of its scene that are just like it. */
export class Lookalikes<Key, Finding> {
  private readonly byBlueprint = new Map<Blueprint | null, Map<Key, Finding>>();

  of(blueprint: Blueprint | null): Map<Key, Finding> {
    const findings = this.byBlueprint.get(blueprint) ?? new Map<Key, Finding>();
    this.byBlueprint.set(blueprint, findings);
    return findings;
  }
}
