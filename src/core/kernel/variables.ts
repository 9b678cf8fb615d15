import { Entity } from "../base/entity";
import { isFiniteVec3, vec3 } from "../base/math/vec3";
import type { PlainValue } from "../base/plain_value";
import type { Report } from "../declaration/compile";
import type { Definition } from "../declaration/definition";
import { choice, text, type ParamValues } from "../declaration/params";

const VARIABLE_TYPES = ["number", "bool", "text", "vector", "node", "list"] as const;
export type VariableType = (typeof VARIABLE_TYPES)[number];

const EXAMPLES: Record<VariableType, string> = {
  number: "a number such as 2.5",
  bool: "true or false",
  text: "any text",
  vector: "three numbers such as 1, 0, -2",
  node: "empty, as only the game can set a node",
  list: 'a list such as [1, "a", [4, 0, 2]]',
};

const specs = {
  name: text("", { help: "What tasks and get_variable() call it." }),
  type: choice(VARIABLE_TYPES, { help: "What it holds." }),
  value: text("", { help: 'Its first value: 2.5, true, any text, "1, 0, -2" or a JSON list.' }),
};

/** The declaration of the BlackboardVariable resource. */
export class BlackboardVariable {
  static readonly specs = specs;
  static readonly help = "A named value, of which each mob has its own.";
  declare readonly params: ParamValues<typeof specs>;

  static check({ params }: Definition<typeof BlackboardVariable>, report: Report): void {
    if (params.name === "") report("it has no name. Set its name.");
    checkLiteral(params.type, params.value, report);
  }
}

export function checkLiteral(type: VariableType, literal: string, report: Report): void {
  if (parseLiteral(type, literal) !== undefined) return;
  report(`value is ${JSON.stringify(literal)}; for a ${type} it must be ${EXAMPLES[type]}.`);
}

/** A new value each time, so that no two mobs share a list. Undefined if the text is not of the type. */
export function parseLiteral(type: VariableType, literal: string): PlainValue | undefined {
  const trimmed = literal.trim();
  switch (type) {
    case "number":
      return Number.isFinite(Number(trimmed)) ? Number(trimmed) : undefined;
    case "bool":
      return /^(true|false|)$/i.test(trimmed) ? /^true$/i.test(trimmed) : undefined;
    case "text":
      return literal;
    case "vector": {
      const numbers = trimmed.replace(/^(Vector3)?[([]|[)\]]$/g, "");
      const point = numbers === "" ? vec3() : parseJson(`[${numbers}]`);
      return isFiniteVec3(point) ? point : undefined;
    }
    case "node":
      return trimmed === "" ? null : undefined;
    case "list": {
      const list = /^(\[|$)/.test(trimmed) ? parseJson(`{"items": ${trimmed || "[]"}}`) : undefined;
      return (list as { items: PlainValue } | undefined)?.items;
    }
  }
}

/** One item of a list: JSON, or failing that the text itself. */
export function parseItem(literal: string): PlainValue {
  return parseJson(literal) ?? literal;
}

export function isOfType(type: VariableType, value: PlainValue): boolean {
  switch (type) {
    case "number":
      return Number.isFinite(value);
    case "bool":
      return typeof value === "boolean";
    case "text":
      return typeof value === "string";
    case "vector":
      return isFiniteVec3(value);
    case "node":
      return value === null || value instanceof Entity;
    case "list":
      return Array.isArray(value);
  }
}

/** Three numbers in brackets become a vector, unless they are the list itself. */
function parseJson(json: string): PlainValue | undefined {
  try {
    return JSON.parse(json, (key, value: unknown) => {
      const isTriple = Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);
      return isTriple && key !== "items" ? vec3(...(value as number[])) : value;
    }) as PlainValue;
  } catch {
    return undefined;
  }
}
