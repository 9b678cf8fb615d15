// In version 1, each node and resource was a .js stub where its .gd shell is now.
import { catalogue } from "../core/catalogue";
import { ADDON_FOLDER, spareName, type ProjectFiles } from "./project_files";

const STEMS = new Set(catalogue.map(({ script }) => script.replace(/\.gd$/, "")));
const MAY_NAME_SCRIPTS = /\.(tscn|tres|escn|scn|res|gd|[cm]?[jt]s|cs|godot|cfg|json|import|bin)$/i;
/** A whole path, or the end of one that a script joins to the addon's folder. */
const OLD_PATH =
  /(?<=addons\/mobmind\/|["'`]\/?|%s\/?|\}\/?)((?:nodes|resources)\/(\w+|%s|\$?\{[^{}\n]*\}))\.js\b/g;
const FOLDER_ALONE = /addons\/mobmind\/?["'`]/;
const GENERATED_STUB =
  /^(?:.*(?:exports\.default = class|require\("\.\.\/lib\/mobmind\.js"\)).*\r?\n)+$/;
const UID = /uid:\/\/\w+/;

/**
 * The new path is as long as the old, so this is right for a binary scene too. `ownFiles` are the project's,
 * whose paths may end as ours do.
 */
export function withNewPaths(bytes: string, ownFiles: readonly string[] = []): string {
  if (!bytes.includes(ADDON_FOLDER)) return bytes;
  const joinsPaths = FOLDER_ALONE.test(bytes);
  return bytes.replace(OLD_PATH, (old, stem: string, name: string, at: number) => {
    const isOurs = bytes.endsWith(`${ADDON_FOLDER}/`, at)
      ? STEMS.has(stem) || !/^\w/.test(name)
      : joinsPaths && STEMS.has(stem) && !ownFiles.some((path) => path.endsWith(old));
    return isOurs ? `${stem}.gd` : old;
  });
}

/** The files that still name a stub, each with its new bytes. */
export function* outdatedFiles(
  files: ProjectFiles,
  paths = files.list(),
): Generator<[string, string]> {
  const ownFiles = files.list().filter((path) => !path.startsWith(ADDON_FOLDER));
  for (const path of paths) {
    const before = MAY_NAME_SCRIPTS.test(path) ? files.read(path) : null;
    const after = before && withNewPaths(before, ownFiles);
    if (after !== null && after !== before) yield [path, after];
  }
}

/**
 * Removes the stubs, and hands each one's uid to its shell, since scenes hold the uid that the editor saw.
 * Returns the shells that had one, and the copies that it kept of stubs that the user had edited.
 */
export function retireStubs(
  files: ProjectFiles,
  addon = ADDON_FOLDER,
): { shells: string[]; kept: string[] } {
  const [shells, kept]: string[][] = [[], []];
  for (const stem of STEMS) {
    const [stub, shell] = [`${addon}/${stem}.js`, `${addon}/${stem}.gd`];
    const [text, uidFile] = [files.read(stub), files.read(`${stub}.uid`)];
    if (text === null && uidFile === null) continue;
    // The editor makes up a uid for a stub that went while it was scanning.
    const uid = text === null ? undefined : UID.exec(uidFile ?? "")?.[0];
    if (uid !== undefined) files.write(`${shell}.uid`, `${uid}\n`);
    if (text !== null && !GENERATED_STUB.test(text)) {
      const copy = spareName(
        `${stem}.js`,
        (name) => (files.read(`${addon}/${name}`) ?? text) !== text,
      );
      files.write(`${addon}/${copy}`, text);
      kept.push(copy);
    }
    files.remove(stub);
    files.remove(`${stub}.uid`);
    shells.push(shell);
  }
  return { shells, kept };
}

export function describeKept(copy: string): string {
  return `Kept a script that you edited as ${ADDON_FOLDER}/${copy}. To change a type, extend its class in GDScript.`;
}
