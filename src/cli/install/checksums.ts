// The list in the addon's folder by which an upgrade tells its own files from the user's work.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { withPrefixes } from "../../upgrade/class_names";
import { filesUnder } from "../files";

export const CHECKSUMS = "checksums.txt";

/** Line ends and a byte-order mark do not count, since git and Windows change them unasked. Nor does a class's prefix. */
export function checksumOf(file: string): string {
  const text = readFileSync(file, "latin1")
    .replace(/^\xEF\xBB\xBF/, "")
    .replaceAll("\r\n", "\n");
  return createHash("sha256").update(withPrefixes(text, []), "latin1").digest("hex");
}

export function listChecksums(addon: string): string {
  return filesUnder(addon)
    .filter((path) => path !== CHECKSUMS)
    .map((path) => `${checksumOf(join(addon, path))}  ${path}\n`)
    .join("");
}

/** By path. A line that is damaged is passed over. */
export function readChecksums(addon: string): Map<string, string> {
  const file = join(addon, CHECKSUMS);
  if (!existsSync(file)) return new Map();
  const lines = readFileSync(file, "utf8").matchAll(/^\uFEFF?([\da-f]{64}) {2}(.+)$/gm);
  return new Map([...lines].map(([, checksum, path]) => [path, checksum]));
}
