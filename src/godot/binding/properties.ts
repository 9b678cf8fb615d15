import { GArray, NodePath, PackedStringArray, PackedVector3Array } from "godot";
import { typeName } from "../../core/declaration/definition";
import type { Param } from "../../core/declaration/params";

// Values of Godot's Variant.Type, PropertyHint and PropertyUsageFlags.
const Type = {
  nil: 0,
  bool: 1,
  int: 2,
  float: 3,
  string: 4,
  nodePath: 22,
  object: 24,
  array: 28,
  names: 34,
  points: 36,
};
const Hint = {
  none: 0,
  range: 1,
  choice: 2,
  flags: 6,
  typed: 23,
  physics: 11,
  navigation: 12,
  file: 13,
  resource: 17,
};
const Usage = { none: 0, storage: 2, default: 6, group: 64 };

/** A GDScript cannot extend a JS class, so its family is offered beside ours. */
const GDSCRIPT_BASES: Readonly<Record<string, string>> = {
  AIAction: "MobmindAction",
  AIConsideration: "MobmindConsideration",
};

/** Where an open-ended range's slider stops. Typing goes further. */
const SLIDER_END = 20;

export interface PropertyDetails {
  name: string;
  type: number;
  hint: number;
  hint_string: string;
  usage: number;
}

export function describeProperty(name: string, spec: Param): PropertyDetails {
  const [type, hint, hint_string] = typeAndHint(spec);
  return { name, type, hint, hint_string, usage: Usage.default };
}

export function describeGroup(name: string): PropertyDetails {
  return { name, type: Type.nil, hint: Hint.none, hint_string: "", usage: Usage.group };
}

/** An integer that is neither shown nor saved. */
export function describeHidden(name: string): PropertyDetails {
  return { name, type: Type.int, hint: Hint.none, hint_string: "", usage: Usage.none };
}

/** A bool that is copied with its resource, but not shown. */
export function describeUnshownFlag(name: string): PropertyDetails {
  return { name, type: Type.bool, hint: Hint.none, hint_string: "", usage: Usage.storage };
}

/** The default as Godot holds it. */
export function engineDefault(spec: Param): unknown {
  if (spec.kind === "list") return new GArray();
  if (spec.kind === "scene" || spec.kind === "curve") return null;
  if (spec.kind === "names") return new PackedStringArray();
  if (spec.kind === "points") return new PackedVector3Array();
  return spec.kind === "nodePath" ? new NodePath("") : spec.default;
}

function typeAndHint(spec: Param): [number, number, string] {
  const name = (spec.family && typeName(spec.family())) ?? "Resource";
  const family = Object.hasOwn(GDSCRIPT_BASES, name) ? `${name},${GDSCRIPT_BASES[name]}` : name;
  switch (spec.kind) {
    case "float":
      return [Type.float, Hint.range, rangeHint(spec, 0.01)];
    case "int":
      return [Type.int, Hint.range, rangeHint(spec, 1)];
    case "bool":
      return [Type.bool, Hint.none, ""];
    case "text":
      return [Type.string, Hint.none, ""];
    case "choice":
      return [Type.string, Hint.choice, spec.choices?.join(",") ?? ""];
    case "layers":
      return [Type.int, Hint.physics, ""];
    case "navigationLayers":
      return [Type.int, Hint.navigation, ""];
    case "points":
      return [Type.points, Hint.none, ""];
    case "names":
      return [Type.names, Hint.none, ""];
    case "nodePath":
      return [Type.nodePath, Hint.none, ""];
    case "flags":
      return [Type.int, Hint.flags, spec.choices?.join(",") ?? ""];
    case "scene":
      return [Type.object, Hint.resource, "PackedScene"];
    case "sceneFile":
      return [Type.string, Hint.file, "*.tscn,*.scn"];
    case "curve":
      return [Type.object, Hint.resource, "Curve"];
    case "resource":
      return [Type.object, Hint.resource, family];
    case "list":
      return [Type.array, Hint.typed, `${Type.object}/${Hint.resource}:${family}`];
  }
}

function rangeHint({ min, max, unit, default: value }: Param, step: number): string {
  const end = Math.max(SLIDER_END, 2 * Math.abs(value as number));
  return [
    min ?? -end,
    max ?? end,
    step,
    ...(min === undefined ? ["or_less"] : []),
    ...(max === undefined ? ["or_greater"] : []),
    ...(unit === undefined ? [] : [`suffix:${unit}`]),
  ].join(",");
}
