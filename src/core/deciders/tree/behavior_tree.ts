import { within, type Report } from "../../declaration/compile";
import { isKindOf, type Definition } from "../../declaration/definition";
import { sceneOf } from "../../declaration/params";
import { Decider } from "../../kernel/behavior/decider";
import { Status } from "../../kernel/behavior/status";
import type { MobRef } from "../../kernel/part";
import type { VariableType } from "../../kernel/variables";
import { TreeRoot } from "./decorators";
import { readTree } from "./read_tree";
import { Task, type TaskDefinition } from "./task";

export class BehaviorTree extends Decider.with({
  tree: sceneOf<TaskDefinition | null>(readTree, null, {
    help: "A scene of task nodes. It is read once, and shared by every mob that uses it.",
  }),
}) {
  static override help =
    "Runs a behaviour tree. As a brain, it starts the tree again whenever that ends.";
  private readonly root = this.params.tree && this.adoptNew(this.params.tree);

  constructor(owner: MobRef, given?: Partial<BehaviorTree["params"]>) {
    super(owner, given);
    if (this.root?.behavior instanceof Task) this.root.behavior.grow();
    if (this.root !== null && this.tick === BehaviorTree.prototype.tick)
      this.onlyRunChildren(Status.Success);
  }

  static check({ params: { tree } }: Definition<typeof BehaviorTree>, report: Report): void {
    if (tree === null)
      return report("it has no tree, so it fails. Set its tree to a scene of tasks.");
    const types = new Map<string, VariableType>();
    const inTree = within(report, "tree");
    visit(tree, inTree, (task, here) => declareVariables(task, types, here));
    visit(tree, inTree, ({ type, params }, here) => {
      if (!isKindOf(type, Task)) return;
      const lookUp = (name: string): VariableType | undefined => {
        if (!types.has(name)) here(unknownVariable(name, [...types.keys()]));
        return types.get(name);
      };
      type.checkVariables(params as never, lookUp, here);
    });
  }

  override tick(): Status {
    return this.root === null ? this.fail("it has no tree") : this.root.run();
  }
}

function visit(
  task: TaskDefinition,
  report: Report,
  see: (task: TaskDefinition, report: Report) => void,
): void {
  const here = within(report, task.name);
  see(task, here);
  for (const child of task.children ?? []) visit(child as TaskDefinition, here, see);
}

function declareVariables(
  task: Definition,
  types: Map<string, VariableType>,
  report: Report,
): void {
  if (!isKindOf(task.type, TreeRoot)) return;
  for (const { params } of (task as Definition<typeof TreeRoot>).params.variables) {
    const known = types.get(params.name) ?? params.type;
    if (known !== params.type) {
      report(`"${params.name}" is declared as both a ${known} and a ${params.type}. Rename one.`);
    }
    types.set(params.name, known);
  }
}

function unknownVariable(name: string, known: readonly string[]): string {
  const others = known.length > 0 ? `, or use one of ${known.join(", ")}` : "";
  return `there is no variable "${name}". Declare it in the variables of a TreeRoot at the top of the tree${others}.`;
}
