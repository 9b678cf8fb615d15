import { existsSync } from "node:fs";
import { join } from "node:path";
import { ExitCode, Failure } from "../failure";
import { inPackage, packageVersion } from "../package";
import { printable } from "../summary";
import { CHECKSUMS } from "./checksums";
import { installAddon } from "./install_addon";

export function install(folder: string): void {
  const source = inPackage("addons/mobmind");
  if (!existsSync(join(source, CHECKSUMS))) {
    throw new Failure("The addon has not been built. Run npm run build first.", ExitCode.badInput);
  }
  const root = installAddon(source, folder, (note) => console.log(printable(note)));
  console.log(
    `Mobmind ${packageVersion()} is installed and enabled in ${printable(root)}. If the editor is open, reload the project.`,
  );
}
