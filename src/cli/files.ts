import {
  chmodSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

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
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) =>
      entry.isDirectory()
        ? filesUnder(join(folder, entry.name)).map((path) => `${entry.name}/${path}`)
        : entry.name,
    )
    .sort();
}
