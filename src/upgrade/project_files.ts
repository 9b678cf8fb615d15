/** A project's folder, as the command or the editor reaches it. Paths lead from that folder. */
export interface ProjectFiles {
  /** Every file that Godot would see. */
  list(): string[];
  /** A character for each byte, so that any encoding survives. Null if there is no such file. */
  read(path: string): string | null;
  /** All at once, so that an interruption leaves the old or the new. */
  write(path: string, bytes: string): void;
  remove(path: string): void;
}

export const ADDON_FOLDER = "addons/mobmind";
