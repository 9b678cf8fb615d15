import { Entity } from "../../base/entity";
import type { PlainValue } from "../../base/plain_value";
import type { Report } from "../../declaration/compile";
import { sameValue } from "../../declaration/definition";
import { choice, text } from "../../declaration/params";
import type { Agent } from "../../kernel/agent";
import type { NoteValue } from "../../kernel/behavior/note";
import { Status } from "../../kernel/behavior/status";
import { checkLiteral, parseItem, parseLiteral, type VariableType } from "../../kernel/variables";
import { ConditionTask, QuietTask, type VariableLookup } from "./task";

const variable = text("", { help: "The name of a variable that the tree declares." });
const operandSpecs = {
  variable,
  value: text("", {
    help: 'Written as in the declaration. For a node: "target", "self" or empty.',
  }),
  otherVariable: text("", { help: "A variable to take the value from instead." }),
};

interface Operands {
  readonly variable: string;
  readonly value: string;
  readonly otherVariable: string;
}

export class SetVariable extends QuietTask.with({
  ...operandSpecs,
  operation: choice(["set", "add"], { help: "Add sums numbers, and appends an item to a list." }),
}) {
  static override help = "Gives a variable a value.";

  static override checkVariables(
    params: SetVariable["params"],
    lookUp: VariableLookup,
    report: Report,
  ): void {
    const type = lookUp(params.variable);
    if (params.operation === "add" && type === "list") {
      if (params.otherVariable !== "") lookUp(params.otherVariable);
      return;
    }
    if (params.operation === "add" && type !== undefined && type !== "number") {
      report(`it cannot add to a ${type}. Use a number or a list, or set its operation to set.`);
    }
    checkOperands(params, lookUp, report);
  }

  override tick(): Status {
    const { mob, params } = this;
    const old = mob.blackboard.get(params.variable);
    const appends = params.operation === "add" && Array.isArray(old);
    const value =
      appends && params.otherVariable === "" ? parseItem(params.value) : operandOf(mob, params);
    if (value === undefined) return this.fail("it has no value to set");
    const sums = params.operation === "add" && typeof old === "number";
    mob.blackboard.set(
      params.variable,
      appends ? [...(old as PlainValue[]), value] : sums ? old + Number(value) : value,
    );
    return Status.Success;
  }
}

export class CompareVariable extends ConditionTask.with({
  ...operandSpecs,
  comparison: choice(["==", "!=", "<", "<=", ">", ">="], {
    help: "How the variable must stand to the value.",
  }),
}) {
  static override help = "Succeeds if a variable compares as asked. A composite can watch it.";
  /** Its value as last parsed, as a watched condition is asked on every tick. */
  private literal: PlainValue | undefined;
  private literalType: VariableType | undefined;

  static override checkVariables(
    params: CompareVariable["params"],
    lookUp: VariableLookup,
    report: Report,
  ): void {
    const type = checkOperands(params, lookUp, report);
    if (/[<>]/.test(params.comparison) && type !== undefined && type !== "number") {
      report(`a ${type} cannot be compared by ${params.comparison}. Use == or !=.`);
    }
  }

  override test(): boolean {
    const { mob, params } = this;
    const own = present(mob.blackboard.get(params.variable));
    const other = present(this.operand());
    if (own === undefined || other === undefined) return this.decline("it has nothing to compare");
    if (compare(own, params.comparison, other)) return true;
    return this.decline("{0} is {1}", params.variable, inBrief(own));
  }

  private operand(): PlainValue | undefined {
    const { mob, params } = this;
    const type = mob.blackboard.declarationOf(params.variable)?.type;
    if (params.otherVariable !== "" || type === "node") return operandOf(mob, params);
    if (type !== this.literalType) this.literal = operandOf(mob, params);
    this.literalType = type;
    return this.literal;
  }
}

export class ResetVariable extends QuietTask.with({ variable }) {
  static override help = "Puts a variable back to its first value.";

  static override checkVariables(params: ResetVariable["params"], lookUp: VariableLookup): void {
    lookUp(params.variable);
  }

  override tick(): Status {
    this.mob.blackboard.reset(this.params.variable);
    return Status.Success;
  }
}

function checkOperands(
  params: Operands,
  lookUp: VariableLookup,
  report: Report,
): VariableType | undefined {
  const type = lookUp(params.variable);
  const otherType = params.otherVariable === "" ? type : lookUp(params.otherVariable);
  if (type === undefined || otherType === undefined) return type;
  if (otherType !== type) {
    report(
      `"${params.variable}" is a ${type} and "${params.otherVariable}" a ${otherType}. Use two of one type.`,
    );
  } else if (
    params.otherVariable === "" &&
    !(type === "node" && /^(target|self)$/.test(params.value))
  ) {
    checkLiteral(type, params.value, report);
  }
  return type;
}

function operandOf(
  mob: Agent,
  { variable, value, otherVariable }: Operands,
): PlainValue | undefined {
  if (otherVariable !== "") return mob.blackboard.get(otherVariable);
  const type = mob.blackboard.declarationOf(variable)?.type;
  if (type === "node" && value !== "") return value === "self" ? mob : mob.target;
  return type && parseLiteral(type, value);
}

/** A node that has been freed counts as none. */
function present(value: PlainValue | undefined): PlainValue | undefined {
  return value instanceof Entity && !value.present ? null : value;
}

function inBrief(value: PlainValue): NoteValue {
  if (typeof value === "boolean") return value ? "true" : "false";
  return typeof value === "object" ? "something else" : value;
}

function compare(a: PlainValue, comparison: string, b: PlainValue): boolean {
  switch (comparison) {
    case "==":
      return sameValue(a, b);
    case "!=":
      return !sameValue(a, b);
    case "<":
      return Number(a) < Number(b);
    case "<=":
      return Number(a) <= Number(b);
    case ">":
      return Number(a) > Number(b);
    default:
      return Number(a) >= Number(b);
  }
}
