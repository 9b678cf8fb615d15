import { Node, push_error, type PackedStringArray } from "godot";
import { loadWorld, saveWorld } from "../../core/tooling/saving/world_save";
import { WorldSaver as Declaration } from "../../core/tooling/saving/world_saver";
import { native } from "../binding/script";
import { nodeInTree, toStringArray } from "../binding/values";
import { runtime } from "../runtime";
import type { GodotWorld } from "../world/godot_world";
import { EngineSaves } from "./engine_saves";

/** A game's handle on one world's simulation, for saving and loading it. */
export class WorldSaver extends native(Node) {
  static readonly declaredType = Declaration;

  declare private loadProblems?: readonly string[];

  /** The state of every mob, prop and horde as JSON text, or "" with an error logged. */
  save_world(): string {
    const host = hostFor(this, "save_world");
    return host === null ? "" : saveWorld(host.world.simulation, host);
  }

  /** Restores what `save_world` gave. False, with nothing changed, if that is refused. */
  load_world(text: string): boolean {
    const host = hostFor(this, "load_world");
    if (host === null) return false;
    const { simulation } = host.world;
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
  const { stale } = runtime();
  for (const mob of stale) mob.refresh();
  const id = saver.get_instance_id();
  const level = saver.owner ?? saver.get_tree().current_scene ?? saver.get_tree().root;
  return new EngineSaves(worldFor(saver, level), level, (node) =>
    nodeInTree(id)?.emit_signal("spawned", node),
  );
}

/** A level may keep all of its mobs in a SubViewport, and its saver outside that. */
function worldFor(saver: Node, level: Node): GodotWorld {
  const { worlds } = runtime();
  const own = worlds.at(saver);
  const inner = worlds.all.filter((world) => {
    const viewport = nodeInTree(world.viewport);
    return world !== own && !world.isEmpty && viewport !== null && level.is_ancestor_of(viewport);
  });
  return own.isEmpty && inner.length === 1 ? inner[0] : own;
}
