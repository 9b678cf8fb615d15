import { Node, push_error, type PackedStringArray } from "godot";
import { loadWorld, saveWorld } from "../../core/saving/world_save";
import { WorldSaver as Declaration } from "../../core/saving/world_saver";
import { native } from "../binding/script";
import { nodeInTree, toStringArray } from "../binding/values";
import { runtime } from "../runtime";
import { EngineSaves } from "./engine_saves";

/** A game's handle on the whole simulation, for saving and loading it. */
export class WorldSaver extends native(Node) {
  static readonly declaredType = Declaration;

  declare private loadProblems?: readonly string[];

  /** The state of every mob, prop and horde as JSON text, or "" with an error logged. */
  save_world(): string {
    const host = hostFor(this, "save_world");
    return host === null ? "" : saveWorld(runtime().simulation, host);
  }

  /** Restores what `save_world` gave. False, with nothing changed, if that is refused. */
  load_world(text: string): boolean {
    const host = hostFor(this, "load_world");
    if (host === null) return false;
    const { simulation } = runtime();
    const id = this.get_instance_id();
    return loadWorld(simulation, host, text, ({ refusal, lost }) => {
      if (refusal === null) host.showHealth(simulation);
      const saver = nodeInTree(id) as WorldSaver | null;
      if (saver === null) return;
      saver.loadProblems = refusal === null ? lost : [refusal];
      if (refusal === null) saver.emit_signal("loaded");
    });
  }

  /** Why the latest load was refused, or else each thing that it could not restore. */
  get_load_problems(): PackedStringArray {
    return toStringArray(this.loadProblems ?? []);
  }
}

function hostFor(saver: Node, method: string): EngineSaves | null {
  if (!saver.is_inside_tree()) {
    push_error(`${saver.get_name()}: ${method}() was ignored: add it to the scene tree first.`);
    return null;
  }
  const { world, stale } = runtime();
  for (const mob of stale) mob.refresh();
  const id = saver.get_instance_id();
  const level = saver.owner ?? saver.get_tree().current_scene ?? saver.get_tree().root;
  return new EngineSaves(world, level, (node) => nodeInTree(id)?.emit_signal("spawned", node));
}
