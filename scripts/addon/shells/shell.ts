// Writes the GDScript class that Godot sees for each node and resource.
import { existsSync } from "node:fs";
import { snakeCase } from "../../../src/core/declaration/params";
import type { ArgumentKind, SignalSpec } from "../../../src/core/declaration/signals";
import type { CatalogueEntry } from "../../../src/core/kernel/feature";
import { GDSCRIPT_BASES } from "../../../src/core/tooling/scene/gdscript_bases";
import { doc, emptyValueOf } from "./gdscript";
import { baseOf, basesOf, exportsOf } from "./hierarchy";
import { declare, methodsOf, wordedFor, type Method } from "./methods";
import { bareOnlyBlocks, constantFor, exportBlocks, shellHeldBy } from "./properties";

const ARGUMENT_TYPES: Readonly<Record<ArgumentKind, string>> = {
  float: "float",
  length: "float",
  int: "int",
  bool: "bool",
  text: "String",
  vector: "Vector3",
  entity: "Node3D",
  node: "Node",
  resource: "Resource",
};

const BRIDGE = 'const _Mobmind := preload("../gdscript/bridge.gd")';
const EDITED = `func _mobmind_edited() -> void:
\tif _mobmind_is_watched:
\t\t_Mobmind.edited(self)`;

const RESOURCE_ROOT = ["var _mobmind_is_watched := false", EDITED];

// An initialiser and notifications, unlike _init and _ready, run whatever a subclass overrides.
const NODE_ROOT = [
  "var _mobmind_is_watched := _Mobmind.adopt(self)",
  `func _notification(what: int) -> void:
\t# A body gets this after each move, and a match is slow to find that nothing fits.
\tif what == CanvasItem.NOTIFICATION_TRANSFORM_CHANGED:
\t\treturn
\tmatch what:
\t\tNOTIFICATION_ENTER_TREE, NOTIFICATION_READY, NOTIFICATION_EXIT_TREE, \\
\t\tNOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED, NOTIFICATION_PATH_RENAMED, \\
\t\tNOTIFICATION_INTERNAL_PROCESS:
\t\t\tif _Mobmind.tell(self, &"_notification", what):
\t\t\t\t_mobmind_is_watched = true
\t\tNOTIFICATION_CHILD_ORDER_CHANGED when _mobmind_is_watched:
\t\t\t_Mobmind.tell(self, &"_notification", what)`,
  `func _get_configuration_warnings() -> PackedStringArray:
\treturn _Mobmind.ask(self, &"_get_configuration_warnings", PackedStringArray())`,
  EDITED,
];

/** Properties that no scene stores, as their logic works them out. */
const LIVE_PROPERTIES: Readonly<Partial<Record<string, string>>> = {
  MobAnimator: `## Add it to a MultiplayerSynchronizer, and other peers play the same attacks, flinches and deaths.
@export_custom(PROPERTY_HINT_NONE, "", PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_READ_ONLY)
var cue: String:
\tget = get_cue, set = set_cue`,
};

export function shellText(entry: CatalogueEntry): string {
  const base = baseOf(entry);
  const isNew =
    (ofBase: object = {}) =>
    ([key]: [string, unknown]): boolean =>
      !(key in ofBase);
  const exported = exportsOf(entry);
  const own = Object.entries(exported).filter(isNew(base && exportsOf(base)));
  const bareOnly = Object.entries(entry.specs).filter(isNew(exported));
  const inherited = base === undefined ? [] : methodsOf(base).map(({ name }) => name);
  const root = entry.nativeBase === "Resource" ? RESOURCE_ROOT : NODE_ROOT;
  const blocks = [
    heading(entry),
    ...Object.entries(entry.type.signals ?? {})
      .filter(isNew(base?.type.signals))
      .map(([name, spec]) => signalBlock(name, spec, entry)),
    [base === undefined ? BRIDGE : baseConstant(base), ...constantsOf(entry)].join("\n"),
    LIVE_PROPERTIES[entry.name] ?? "",
    ...exportBlocks(Object.fromEntries(own), entry),
    ...(base === undefined ? root : []),
    ...(bareOnly.length > 0 ? bareOnlyBlocks(Object.fromEntries(bareOnly)) : []),
    ...methodsOf(entry)
      .filter(({ name }) => !inherited.includes(name))
      .map(methodBlock),
  ];
  return `${blocks.filter((block) => block !== "").join("\n\n")}\n`;
}

/** Within the addon. A type with none of its own shows its base's. */
function iconOf(entry: CatalogueEntry): string {
  const icons = [entry, ...basesOf(entry)].map(
    ({ name }) => `icons/${snakeCase(name.replace(/2D$/, ""))}.svg`,
  );
  const icon = icons.find((path) => existsSync(`addons/mobmind/${path}`));
  if (icon === undefined) throw new Error(`Draw addons/mobmind/${icons[0]} for ${entry.name}.`);
  return icon.replace(/\.svg$/, entry.is2D ? "_2d.tres" : ".tres");
}

function heading(entry: CatalogueEntry): string {
  const base = baseOf(entry);
  const ownBase = GDSCRIPT_BASES[entry.name];
  return [
    "# Generated from Mobmind's TypeScript. An upgrade replaces this file.",
    "@tool",
    `@icon("../${iconOf(entry)}")`,
    `class_name ${entry.className}`,
    `extends ${base?.className ?? entry.nativeBase}`,
    doc(wordedFor(entry, entry.type.help)),
    ...(ownBase === undefined ? [] : ["##", `## To write one in GDScript, extend [${ownBase}].`]),
    "",
    '@warning_ignore_start("shadowed_variable", "shadowed_variable_base_class", "shadowed_global_identifier", "unused_signal")',
  ].join("\n");
}

/**
 * The editor's pickers and Create Node know a class's base only if `extends` names it. This constant
 * finds it by path in a project that has no list of classes yet.
 */
function baseConstant({ className, script }: CatalogueEntry): string {
  return `const ${className} := preload("../${script}")`;
}

function constantsOf(entry: CatalogueEntry): string[] {
  const heldBy = ({ type }: CatalogueEntry): CatalogueEntry[] =>
    Object.values(type.specs).flatMap((spec) => shellHeldBy(spec) ?? []);
  const inherited = basesOf(entry).flatMap(heldBy);
  return [...new Set(heldBy(entry))]
    .filter((shell) => !inherited.includes(shell))
    .map((shell) => `const ${constantFor(shell)} := preload("../${shell.script}")`);
}

export function signatureOf(name: string, { args }: SignalSpec): string {
  const list = Object.entries(args).map(([arg, kind]) => `${arg}: ${ARGUMENT_TYPES[kind]}`);
  return `${name}(${list.join(", ")})`;
}

function signalBlock(name: string, spec: SignalSpec, entry: CatalogueEntry): string {
  return wordedFor(entry, `${doc(spec.help)}\nsignal ${signatureOf(name, spec)}`);
}

function methodBlock({ name, help, parameters, result }: Method): string {
  const args = ["self", `&"${name}"`, emptyValueOf(result), ...parameters.map((one) => one.name)];
  return `${doc(help)}
func ${name}(${parameters.map(declare).join(", ")}) -> ${result}:
\t${result === "void" ? "" : "return "}_Mobmind.ask(${args.join(", ")})`;
}
