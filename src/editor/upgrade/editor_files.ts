import { DirAccess, FileAccess } from "godot";
import { listOf } from "../../godot/binding/values";
import { LARGEST_FILE, type ProjectFiles } from "../../upgrade/project_files";

/** As many arguments as any JS engine takes in one call. */
const CHUNK = 8192;

export class EditorFiles implements ProjectFiles {
  list(): string[] {
    const files: string[] = [];
    const links = new Set<string>();
    // It grows as it is walked.
    const folders = [""];
    for (const folder of folders) {
      const access = DirAccess.open(`res://${folder}`);
      const has = (name: string): boolean => access?.file_exists(name) === true;
      if (!access || has(".gdignore") || (folder !== "" && has("project.godot"))) continue;
      files.push(...listOf(access.get_files()).map((name) => folder + name));
      for (const name of listOf(access.get_directories())) {
        // A link may lead back to a folder above it.
        const link = access.is_link(name) ? access.read_link(name) : null;
        if (name === "node_modules" || (link !== null && links.has(link))) continue;
        if (link !== null) links.add(link);
        folders.push(`${folder}${name}/`);
      }
    }
    return files.filter((path) => !/(^|\/)\./.test(path)).sort();
  }

  read(path: string): string | null {
    if (!FileAccess.file_exists(`res://${path}`)) return null;
    if (FileAccess.get_size(`res://${path}`) > LARGEST_FILE) return null;
    const packed = FileAccess.get_file_as_bytes(`res://${path}`);
    const bytes = new Uint8Array(packed.to_array_buffer());
    // V8 is slow to collect these.
    packed.clear();
    let text = "";
    for (let at = 0; at < bytes.length; at += CHUNK)
      text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + CHUNK)) as string;
    return text;
  }

  /** The editor writes to a file beside it, and renames that when it is closed. */
  write(path: string, bytes: string): void {
    const file = FileAccess.open(`res://${path}`, FileAccess.ModeFlags.WRITE);
    const isStored = file?.store_buffer(
      Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)).buffer,
    );
    file?.close();
    if (isStored !== true) throw new Error(`res://${path} could not be written. Make it writable.`);
  }

  remove(path: string): void {
    DirAccess.remove_absolute(`res://${path}`);
  }
}
