import { cpSync, existsSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { spareName } from "../../upgrade/project_files";
import { describeKept, retireStubs } from "../../upgrade/script_paths";
import { filesUnder } from "../files";
import { checksumOf, CHECKSUMS, readChecksums } from "./checksums";
import { DiskFiles } from "./disk_files";

/** What users may edit and build on. The rest is code, which works only as one version. */
const CONTENT = /^(presets|script_templates)\//;
const SHOWN = "addons/mobmind/";

/** Brings `folder`, a copy of the user's addon, up to `source`. Returns what to tell them. */
export function upgrade(folder: string, source: string): string[] {
  const shipped = readChecksums(folder);
  const paths = filesUnder(source);
  const notes = [
    ...retireStubs(new DiskFiles(folder), ".").kept.map(describeKept),
    ...paths.flatMap((path) => update(path, folder, source, shipped) ?? []),
  ];
  const current = new Set(paths);
  for (const path of filesUnder(folder)) {
    const file = join(folder, path);
    if (current.has(path) || !shipped.has(path) || !isFile(file)) continue;
    // Scenes may still use a preset, and a uid goes only with its script.
    if (CONTENT.test(path) || path.endsWith(".uid")) continue;
    if (checksumOf(file) !== shipped.get(path)) {
      notes.push(`Kept ${SHOWN}${path}, which you edited, though Mobmind no longer has it.`);
      continue;
    }
    for (const stale of [file, `${file}.uid`, `${file}.import`]) rmSync(stale, { force: true });
  }
  return notes;
}

function update(
  path: string,
  folder: string,
  source: string,
  shipped: ReadonlyMap<string, string>,
): string | undefined {
  const [file, fresh] = [join(folder, path), join(source, path)];
  let note: string | undefined;
  if (isFile(file)) {
    const [theirs, ours] = [checksumOf(file), checksumOf(fresh)];
    if (theirs === ours) return undefined;
    // Scenes hold the uid that the editor saw, even if it made that one up.
    if (path.endsWith(".uid") && /^\s*uid:\/\/\w+\s*$/.test(readFileSync(file, "utf8")))
      return undefined;
    const isEdited = path !== CHECKSUMS && theirs !== shipped.get(path);
    if (isEdited && CONTENT.test(path)) {
      const news =
        shipped.get(path) === ours ? "" : " To take the new one, delete it and install again.";
      return `Kept your own ${SHOWN}${path}.${news}`;
    }
    if (isEdited)
      note = `Replaced ${SHOWN}${path}. Your own is beside it, as ${setAside(file).slice(file.length - path.length)}.`;
  }
  // Removed first, in case it is read-only or a link.
  rmSync(file, { force: true });
  cpSync(fresh, file);
  return note;
}

function setAside(file: string): string {
  const copy = spareName(file, existsSync);
  renameSync(file, copy);
  return copy;
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() === true;
}
