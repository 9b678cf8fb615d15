import { catalogue } from "../core/catalogue";
import type { CatalogueEntry } from "../core/kernel/feature";
import { ADDON_PATH } from "./addon";

const byScript = new Map(catalogue.map((entry) => [`${ADDON_PATH}/${entry.script}`, entry]));

/** The nearest shell among a script and its bases. */
export function entryAmong(scripts: readonly string[]): CatalogueEntry | undefined {
  for (const path of scripts) if (byScript.has(path)) return byScript.get(path);
  return undefined;
}
