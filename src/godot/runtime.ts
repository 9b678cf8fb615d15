import {
  Engine,
  is_instance_id_valid,
  Node,
  OS,
  print,
  ResourceLoader,
  type InstanceId,
} from "godot";
import { Journal, SEED_FLAG, TRACE_FLAG } from "../core/tooling/journal";
import { ADDON_PATH, RUNTIME_SCRIPT, SEED_SETTING } from "./addon";
import type { Handle } from "./binding/handles";
import { native } from "./binding/script";
import { readOwnSetting } from "./binding/settings";
import { listOf } from "./binding/values";
import { EditorLink } from "./debug/editor_link";
import { Monitors } from "./debug/monitors";
import { Authority } from "./world/authority";
import { DetachedNodes } from "./world/detached_nodes";
import { Worlds } from "./world/worlds";

/** After the game's own scripts, so that mobs act on this step's state. */
const PHYSICS_PRIORITY = 100;

/** A node whose agent has to catch up with an edit. */
export interface Refreshable {
  propertyEdited(): void;
  refresh(): void;
}

/** The simulations of a running game. */
class Runtime {
  readonly worlds = new Worlds(chooseSeed());
  readonly entities = this.worlds.entities;
  readonly detached = new DetachedNodes();
  /** The first world's. It also serves what is in none. */
  readonly simulation = this.worlds.first.simulation;
  readonly mobs = new Set<Refreshable>();
  readonly stale = new Set<Refreshable>();
  readonly editorLink = new EditorLink(this.worlds);
  readonly monitors = new Monitors(this.worlds);
  /** Goes up whenever a resource is edited. */
  resourceEdits = 0;
  private nodeId: InstanceId = 0;
  private editsSeen = 0;
  private readonly journal = userArguments().includes(TRACE_FLAG)
    ? new Journal(this.simulation, print)
    : null;

  /** Adds the node that drives the simulation, unless there is one. */
  ensureNode(): void {
    if (is_instance_id_valid(this.nodeId)) return;
    const node = ResourceLoader.load(`${ADDON_PATH}/${RUNTIME_SCRIPT}`).call("new") as Node;
    node.set_name("Mobmind");
    // Each mob follows its own process_mode.
    node.process_mode = Node.ProcessMode.PROCESS_MODE_ALWAYS;
    node.process_physics_priority = PHYSICS_PRIORITY;
    this.nodeId = node.get_instance_id();
    Engine.get_main_loop().root.call_deferred("add_child", node);
  }

  /** Mobs that use the resource pick up the edit on their next step. */
  noteResourceEdit(resource: Handle): void {
    if (!this.simulation.compiler.hasCompiled(resource)) return;
    this.simulation.compiler.forget();
    this.resourceEdits++;
  }

  /** Has mobs take in the edits to their nodes and resources. */
  refreshMobs(): void {
    if (this.editsSeen !== this.resourceEdits) for (const mob of this.mobs) mob.propertyEdited();
    this.editsSeen = this.resourceEdits;
    for (const mob of this.stale) mob.refresh();
  }

  step(seconds: number): void {
    this.monitors.beginStep();
    this.refreshMobs();
    Authority.expire();
    this.detached.sweep();
    this.entities.update(seconds);
    this.worlds.rebaker.update();
    const { paused } = Engine.get_main_loop();
    for (const world of this.worlds.all) world.step(seconds, paused);
    this.monitors.endStep(seconds);
    this.journal?.advance(seconds);
    this.editorLink.step(seconds);
  }
}

let instance: Runtime | null = null;

export function runtime(): Runtime {
  return (instance ??= new Runtime());
}

export function runtimeIfStarted(): Runtime | null {
  return instance;
}

export class RuntimeNode extends native(Node) {
  _enter_tree(): void {
    runtime().monitors.add();
    runtime().editorLink.open();
  }

  // The engine would otherwise keep the callables until after JS is gone.
  _exit_tree(): void {
    runtime().monitors.remove();
    runtime().editorLink.close();
  }

  _physics_process(seconds: number): void {
    runtime().step(seconds);
  }
}

function userArguments(): string[] {
  return listOf(OS.get_cmdline_user_args());
}

function chooseSeed(): number {
  const flag = userArguments().find((argument) => argument.startsWith(`${SEED_FLAG}=`));
  if (flag !== undefined) return Number(flag.split("=")[1]);
  return Number(readOwnSetting(SEED_SETTING)) || Date.now();
}
