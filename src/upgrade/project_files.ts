/** A project's folder, as the command or the editor reaches it. Paths lead from that folder. */
export interface ProjectFiles {
  /** Every file that Godot would see. */
  list(): string[];
  /** A character for each byte, so that any encoding survives. Null if there is no such file, or it is over `LARGEST_FILE`. */
  read(path: string): string | null;
  /** All at once, so that an interruption leaves the old or the new. */
  write(path: string, bytes: string): void;
  remove(path: string): void;
}

export const ADDON_FOLDER = "addons/mobmind";
/** In bytes. Twice this would not fit in a string. */
export const LARGEST_FILE = 2 ** 28;

/** A name for a copy of a user's file, beside it. */
export function spareName(file: string, isTaken: (name: string) => boolean): string {
  let copy = `${file}.bak`;
  for (let n = 2; isTaken(copy); n++) copy = `${file}.${n}.bak`;
  return copy;
}
