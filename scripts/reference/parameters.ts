import { typeName } from "../../src/core/declaration/definition";
import { snakeCase, type Param, type ParamSpecs } from "../../src/core/declaration/params";
import { code, link, plain, table } from "./markdown";

/** A kind that is not here goes by its own name. */
const KIND_NAMES: Readonly<Partial<Record<string, string>>> = {
  layers: "physics layers",
  navigationLayers: "navigation layers",
  nodePath: "node path",
  sceneFile: "scene file",
};

/** The parameters that a type adds to its base, or declares differently. */
export function parameterTable(specs: ParamSpecs, inherited: ParamSpecs = {}): string {
  const onBase = new Set(rowsOf(inherited).map((row) => row.join()));
  return table(
    ["Parameter", "Type", "Default", "Allowed", "Meaning"],
    rowsOf(specs).filter((row) => !onBase.has(row.join())),
  );
}

function rowsOf(specs: ParamSpecs): string[][] {
  return Object.entries(specs).map(([key, spec]) => [
    code(snakeCase(key)),
    kindOf(spec),
    defaultOf(spec),
    allowedBy(spec),
    plain(spec.help),
  ]);
}

function kindOf({ kind, family }: Param): string {
  const name = KIND_NAMES[kind] ?? kind;
  const member = family && typeName(family());
  if (member === undefined) return name;
  return kind === "resource" ? link(member) : `${name} of ${link(member)}`;
}

function defaultOf({ default: value, kind, unit, choices = [] }: Param): string {
  if (typeof value === "number") {
    if (kind !== "flags") return withUnit(value, unit);
    const on = choices.filter((_, bit) => value & (1 << bit));
    return on.length === choices.length ? "all" : on.map(code).join(", ") || "none";
  }
  const isEmpty = Array.isArray(value) ? value.length === 0 : (value ?? "") === "";
  if (isEmpty) return "empty";
  return code(typeof value === "string" ? value : JSON.stringify(value));
}

function allowedBy({ choices, min, max }: Param): string {
  if (choices !== undefined) return choices.map(code).join(", ");
  if (min !== undefined) return max === undefined ? `≥ ${min}` : `${min} to ${max}`;
  return max === undefined ? "" : `≤ ${max}`;
}

function withUnit(value: number, unit = ""): string {
  return unit === "" || unit.startsWith("°") ? `${value}${unit}` : `${value} ${unit}`;
}
