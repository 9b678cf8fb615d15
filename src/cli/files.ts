import {
  chmodSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative, sep } from "node:path";

/** Replaces a file all at once, so that nobody finds it half written. */
export function writeWhole(
  path: string,
  content: string | Uint8Array,
  temporary = `${path}.${process.pid}.tmp`,
): void {
  mkdirSync(dirname(path), { recursive: true });
  try {
    rmSync(temporary, { force: true });
    writeFileSync(temporary, content, { flush: true });
    const old = statSync(path, { throwIfNoEntry: false });
    if (old !== undefined) chmodSync(temporary, old.mode);
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** The files beneath a folder, as sorted relative paths with forward slashes. */
export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .sort();
}
