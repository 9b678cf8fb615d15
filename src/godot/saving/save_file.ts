import { DirAccess, FileAccess } from "godot";
import { SaveError, WORLD_FORMAT } from "../../core/tooling/saving/format";

/** In bytes. */
const LARGEST_FILE = 4 * WORLD_FORMAT.longest;

/** The old file is replaced only once the new one is whole. Returns why that could not be done, or null. */
export function writeSaveFile(path: string, text: string): string | null {
  const draft = draftOf(path);
  const folder = path.replace(/[^/\\]*$/, "");
  if (folder === path || DirAccess.dir_exists_absolute(path))
    return `"${path}" is no file; pass a path such as user://world.json`;
  if (folder !== "" && !DirAccess.dir_exists_absolute(folder))
    DirAccess.make_dir_recursive_absolute(folder);
  const file = FileAccess.open(draft, FileAccess.ModeFlags.WRITE);
  if (!file)
    return `${path} cannot be written; pick a folder that the game may write to, such as user://`;
  file.store_string(text);
  file.close();
  // Godot does not say whether the last of a file reached the disk.
  if (FileAccess.get_size(draft) < text.length || FileAccess.get_file_as_string(draft) !== text) {
    DirAccess.remove_absolute(draft);
    return `${path} could not be written whole; the disk may be full`;
  }
  return DirAccess.rename_absolute(draft, path) === 0
    ? null
    : `${path} cannot be replaced; another program may have it open`;
}

/** Throws a SaveError if there is nothing to read. */
export function readSaveFile(wanted: string): string {
  // On Windows, Godot removes the old file just before it renames the new one.
  const path = [wanted, draftOf(wanted)].find((one) => FileAccess.file_exists(one));
  if (path === undefined) throw new SaveError(`there is no file ${wanted}`);
  if (FileAccess.get_size(path) > LARGEST_FILE)
    throw new SaveError(`it is over ${WORLD_FORMAT.longest} characters`);
  const bytes = FileAccess.get_file_as_bytes(path);
  const isUtf16 = bytes.size() > 1 && bytes.get(0) + bytes.get(1) === 0xff + 0xfe;
  const text = isUtf16 ? bytes.get_string_from_utf16() : bytes.get_string_from_utf8();
  bytes.clear();
  return text;
}

function draftOf(path: string): string {
  return `${path}.part`;
}
