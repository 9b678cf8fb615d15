import { readFileSync, realpathSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { statOf, visibleFiles } from "../../sandbox/format/disk";
import { LARGEST_FILE, type ProjectFiles } from "../../upgrade/project_files";
import { writeWhole } from "../files";

export class DiskFiles implements ProjectFiles {
  constructor(private readonly root: string) {}

  list(): string[] {
    return visibleFiles(this.root);
  }

  read(path: string): string | null {
    const file = join(this.root, path);
    const stats = statOf(file);
    return stats?.isFile() && stats.size <= LARGEST_FILE ? readFileSync(file, "latin1") : null;
  }

  write(path: string, bytes: string): void {
    const given = join(this.root, path);
    // A link stays a link.
    const file = statOf(given) === null ? given : realpathSync(given);
    writeWhole(
      file,
      Buffer.from(bytes, "latin1"),
      join(dirname(file), `.${basename(file)}.mobmind`),
    );
  }

  remove(path: string): void {
    rmSync(join(this.root, path), { force: true });
  }
}
