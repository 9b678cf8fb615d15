import { catalogue, globalName, type CatalogueEntry } from "../../src/core/catalogue";
import { isKindOf } from "../../src/core/declaration/definition";
import { DEBUGGER_SCRIPTS } from "../../src/editor/debugger/script_names";
import { EXPORT_SCRIPT } from "../../src/editor/export/script_names";
import { INSPECTOR_SCRIPTS } from "../../src/editor/inspector/script_names";
import { editorScriptPath, RUNTIME_SCRIPT } from "../../src/godot/addon";

/** The script files that scenes refer to, by their paths within the addon. */
export function scriptStubs(): Map<string, string> {
  return new Map([
    ...catalogue.map((entry): [string, string] => [
      entry.script,
      stub(
        globalName(entry),
        baseOf(entry),
        `require("../lib/mobmind.js").scriptFor("${entry.name}")`,
      ) + typingsHook(entry),
    ]),
    [
      RUNTIME_SCRIPT,
      stub("0MobmindRuntime", "Object", 'require("./mobmind.js").scriptFor("RuntimeNode")'),
    ],
    ...[...DEBUGGER_SCRIPTS, ...INSPECTOR_SCRIPTS, EXPORT_SCRIPT].map((name): [string, string] => [
      editorScriptPath(name),
      stub(`0Mobmind${name}`, "Object", `require("../editor.js").editorScript("${name}")`),
    ]),
    ["plugin.js", stub("0MobmindPlugin", "Object", 'require("./lib/editor.js").pluginScript()')],
  ]);
}

// The editor takes a script's global name and base from the first line that looks like this one.
function stub(name: string, base: string, script: string): string {
  return `// exports.default = class ${name} extends ${base}\nexports.default = ${script};\n`;
}

/** GodotJS calls a script's `codegen` as it writes the typings of a scene. */
function typingsHook({ nativeBase }: CatalogueEntry): string {
  if (nativeBase === "Resource") return "";
  return `exports.codegen = (request) => require("../lib/mobmind.js").typeOfNode(request, "${nativeBase}");\n`;
}

function baseOf(entry: CatalogueEntry): string {
  if (entry.nativeBase !== "Resource") return "Object";
  const bases = catalogue.filter(
    (other) =>
      other !== entry && other.nativeBase === "Resource" && isKindOf(entry.type, other.type),
  );
  const nearest = bases.find((base) => bases.every((other) => isKindOf(base.type, other.type)));
  return nearest?.name ?? "Resource";
}
