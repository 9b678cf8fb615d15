import { Engine, Node, type PackedStringArray } from "godot";
import { Goal as GoalBehavior } from "../../core/behavior/goal";
import { GoalSelector } from "../../core/deciders/goal_selector";
import { Task } from "../../core/deciders/tree/task";
import { isKindOf, type DeclaredType } from "../../core/declaration/definition";
import { Agent } from "../../core/runtime/agent";
import { declaredTypeOf, native, subclassFor, type ScriptClass } from "../binding/script";
import { toStringArray } from "../binding/values";
import { placeOf } from "../engine_source";
import { runtime } from "../runtime";
import { Mob } from "./mob";

/** A selector or a goal: a node that only holds values, and tells its Mob when they change. */
export class MobPart extends native(Node) {
  _notification(what: number): void {
    if (what === Node.NOTIFICATION_CHILD_ORDER_CHANGED) this.propertyEdited();
    if (what === Node.NOTIFICATION_READY && !Engine.is_editor_hint()) this.reportIfAstray();
  }

  _get_configuration_warnings(): PackedStringArray {
    const problem = this.misplacement();
    return toStringArray(problem === null ? [] : [problem]);
  }

  /** @internal */
  propertyEdited(): void {
    if (!this.is_inside_tree()) return;
    let ancestor = this.get_parent();
    while (ancestor !== null && !(ancestor instanceof Mob)) ancestor = ancestor.get_parent();
    ancestor?.propertyEdited();
  }

  private misplacement(): string | null {
    const parent = this.get_parent();
    const parentType = parent && declaredTypeOf(parent);
    if (isKindOf(declaredTypeOf(this), GoalSelector)) {
      // Or it is part of the scene of a GoalSet.
      const inGoalScene =
        Engine.is_editor_hint() && (this.owner === null || parent?.get_class() === "Node");
      return isKindOf(parentType, Agent) || inGoalScene
        ? null
        : "A selector runs only as a direct child of a Mob. Move it there.";
    }
    // In a tree's scene, a goal is a leaf.
    if (isKindOf(parentType, GoalSelector) || isKindOf(parentType, Task)) return null;
    return "A goal runs only as a direct child of a GoalSelector or a TargetSelector. Move it there.";
  }

  private reportIfAstray(): void {
    const problem = this.misplacement();
    // A Mob reports its own children.
    if (problem === null || this.get_parent() instanceof Mob) return;
    runtime().simulation.report(`${placeOf(this)}: ${problem}`);
  }
}

export class Goal extends MobPart {
  static readonly declaredType: DeclaredType = GoalBehavior;

  /** The base class for the node of your own goal: `class Graze extends Goal.of(GrazeGoal) {}`. */
  static of(goal: DeclaredType): ScriptClass<Goal> {
    return subclassFor(Goal, goal);
  }
}
