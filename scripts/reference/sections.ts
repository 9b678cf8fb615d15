import { catalogue } from "../../src/core/catalogue";
import type { CatalogueEntry } from "../../src/core/kernel/feature";
import { basesOf } from "../addon/shells/hierarchy";

/** By family, then by name. The catalogue's own order depends on what loaded its modules. */
export const sections: readonly CatalogueEntry[] = [...catalogue].sort((a, b) =>
  sortKey(a) < sortKey(b) ? -1 : 1,
);

function sortKey(entry: CatalogueEntry): string {
  const root = rootOf(entry);
  return `${root.className} ${entry === root ? "" : entry.className}`.toLowerCase();
}

export function rootOf(entry: CatalogueEntry): CatalogueEntry {
  return basesOf(entry).at(-1) ?? entry;
}
