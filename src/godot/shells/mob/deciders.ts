import type { Node3D, PackedStringArray, Resource } from "godot";
import { Action } from "../../../core/kernel/behavior/action";
import { toStringArray } from "../../binding/values";
import { runtime } from "../../runtime";
import { compileArgument, entityOf } from "./arguments";
import { MobCombat } from "./combat";

/** The Mob's methods for its target, its variables and its actions. */
export class MobDeciders extends MobCombat {
  /** Fixes its target on a Node3D, until that dies or you set another. Null gives the choice back. */
  set_target(node: Node3D | null): void {
    const target = entityOf(node);
    if (target !== null || node === null || node === undefined) this.agent.setTarget(target);
    else this.agent.report("set_target() was ignored: pass a Node3D or null.");
  }

  /** Its target, or null. */
  get_target(): Node3D | null {
    const { target } = this.agent;
    return target && runtime().entities.nodeOf(target);
  }

  /** Runs an action, given as its name or as a resource, ahead of all others. False if it is refused. */
  force_action(action: string | Resource): boolean {
    const wanted =
      typeof action === "string"
        ? action
        : compileArgument(this.agent, "force_action()", action, Action);
    return wanted !== null && this.agent.thinker.forceAction(wanted);
  }

  /** Ends what `force_action` began. */
  release_action(): void {
    this.agent.thinker.releaseAction();
  }

  /** One of its blackboard's values, or null. */
  get_variable(name: string): unknown {
    return runtime().entities.toEngine(this.agent.blackboard.get(name) ?? null);
  }

  /** Puts a number, bool, text, Vector3, Node3D or an array of those on its blackboard. */
  set_variable(name: string, value: unknown): void {
    this.agent.blackboard.set(name, runtime().entities.fromEngine(value));
  }

  /** The names of the behaviours that are running. */
  get_activity(): PackedStringArray {
    return toStringArray(this.agent.activity());
  }
}
