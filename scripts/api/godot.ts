import { readFileSync } from "node:fs";
import { filesUnder } from "../../src/cli/files";
import { catalogue, globalName, type CatalogueEntry } from "../../src/core/catalogue";
import { BUDGET_SETTINGS, budgetSpecs } from "../../src/core/crowd/budget";
import { isKindOf, typeName } from "../../src/core/declaration/definition";
import { snakeCase, type ParamSpecs } from "../../src/core/declaration/params";
import { SEED_SETTING } from "../../src/godot/addon";
import type { Listing } from "./listing";
import { ADDON, loadShells } from "./shells";

/** What scenes and GDScript can refer to. */
export function listAddon(api: Listing): void {
  const shellMembersOf = loadShells();
  const membersOf = (entry: CatalogueEntry): string[][] => [
    ...propertiesOf(entry.type.specs),
    ...shellMembersOf(entry.script),
  ];
  for (const entry of catalogue) {
    const owner = `godot ${entry.name}`;
    const bases = catalogue.filter(
      (other) =>
        other !== entry &&
        other.nativeBase === entry.nativeBase &&
        isKindOf(entry.type, other.type),
    );
    const nearest = bases.filter((base) => bases.every(({ type }) => isKindOf(base.type, type)));
    api.add(`${owner} is ${entry.nativeBase} ${globalName(entry)} ${locate(entry.script)}`);
    for (const { name } of bases) api.add(`${owner} extends ${name}`);
    api.addMembers(owner, membersOf(entry), nearest.flatMap(membersOf));
  }
  for (const path of filesUnder(ADDON)) {
    if (path.startsWith("presets/")) api.add(`preset ${path}`);
    // copy.gd and the drivers are the addon's own helpers.
    if (/^gdscript\/(?!copy\.|\w+_driver\.).*\.gd$/.test(path)) listGdscript(api, path);
  }
  api.add(`setting ${SEED_SETTING}`);
  api.addMembers(`setting ${BUDGET_SETTINGS}`, propertiesOf(budgetSpecs), []);
}

function locate(script: string): string {
  return `${script} ${readFileSync(`${ADDON}/${script}.uid`, "utf8").trim()}`;
}

/** A scene leaves out what has its default, so a changed default changes the scene. */
function propertiesOf(specs: ParamSpecs): string[][] {
  return Object.entries(specs).flatMap(([key, { kind, family, choices = [], default: value }]) => {
    const property = `property ${snakeCase(key)}`;
    const type = family === undefined ? kind : `${kind} of ${typeName(family())}`;
    const shown = kind === "scene" ? "null" : JSON.stringify(value);
    return [
      [`${property}: ${type} = ${shown}`],
      ...choices.map((name, bit) => [
        `${property} ${kind === "flags" ? `bit ${bit}` : "choice"} ${name}`,
      ]),
    ];
  });
}

function listGdscript(api: Listing, path: string): void {
  const source = readFileSync(`${ADDON}/${path}`, "utf8");
  api.add(`gdscript ${locate(path)}`);
  for (const [line] of source.matchAll(
    /^(?:@export.*)?\b(class_name|extends|enum|signal|const|var|func) [^_].*/gm,
  ))
    api.add(`gdscript ${path} ${line}`);
}
