import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A path in the npm package, as seen from the bundle in dist. */
export function inPackage(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

export function packageVersion(): string {
  const manifest = readFileSync(inPackage("package.json"), "utf8");
  return (JSON.parse(manifest) as { version: string }).version;
}
