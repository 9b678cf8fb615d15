import { CharacterBody3D, Engine, Node, type PackedStringArray, type Resource } from "godot";
import type { GoalSelector, TargetSelector } from "../../core/deciders/goal_selector";
import type { MoveControl } from "../../core/movement/move_control";
import { Agent } from "../../core/runtime/agent";
import { mobSignals } from "../../core/runtime/mob_specs";
import { applyBlueprint, assembleMob, readMob } from "../../core/scene/assemble_mob";
import { native } from "../binding/script";
import { toEngine, toStringArray } from "../binding/values";
import { EngineSource, placeOf } from "../engine_source";
import { runtime } from "../runtime";
import { MobBody } from "../world/mob_body";
import { supplierOf } from "../world/node_supplier";
import { noteEdit, warningsFor } from "./warnings";

/** Keeps an agent in step with its node: the scene tree, pausing and edits. */
export class MobNode extends native(CharacterBody3D) {
  static readonly declaredType = Agent;
  static readonly signals = Object.keys(mobSignals);

  declare speed: number;
  declare max_health: number;
  declare brain: Resource | null;
  declare mind: Resource | null;
  declare faction: Resource | null;
  declare move_control: Resource | null;

  // `declare`, since a node that is given its script late runs no field initialisers.
  declare private ownAgent?: Agent;
  declare private assembled?: boolean;
  declare private stale?: boolean;

  /** The mob as the core and its behaviours see it. */
  get agent(): Agent {
    if (this.ownAgent === undefined) {
      this.ownAgent = new Agent(runtime().simulation);
      runtime().world.entities.pair(this, this.ownAgent);
      this.stale = true;
    }
    this.refresh();
    return this.ownAgent;
  }

  get goalSelector(): GoalSelector {
    return this.agent.goalSelector;
  }

  get targetSelector(): TargetSelector {
    return this.agent.targetSelector;
  }

  get moveControl(): MoveControl {
    return this.agent.moveControl;
  }

  set moveControl(control: MoveControl) {
    this.agent.moveControl = control;
  }

  /** Override to add goals in code. It is called once, when the mob first enters the tree. */
  registerGoals(): void {}

  _get_configuration_warnings(): PackedStringArray {
    return toStringArray(warningsFor(this));
  }

  // Notifications, so that a subclass can have its own `_ready` without calling `super`.
  _notification(what: number): void {
    if (what === Node.NOTIFICATION_CHILD_ORDER_CHANGED) this.propertyEdited();
    if (Engine.is_editor_hint()) return;
    if (what === Node.NOTIFICATION_ENTER_TREE) this.enter();
    else if (what === Node.NOTIFICATION_EXIT_TREE) this.leave();
    else if (what === Node.NOTIFICATION_READY) void this.agent;
    else if (this.ownAgent === undefined) return;
    else if (what === Node.NOTIFICATION_PAUSED) this.ownAgent.paused = true;
    else if (what === Node.NOTIFICATION_UNPAUSED) this.ownAgent.paused = false;
    else if (what === Node.NOTIFICATION_PATH_RENAMED) this.describe(this.ownAgent);
  }

  /** Makes it as good as new, for a pool: a fresh agent, built again from the node. */
  reset(): void {
    const { simulation } = runtime();
    simulation.callGame(() => {
      const isInTree = this.is_inside_tree();
      if (isInTree) this.leave();
      this.ownAgent = undefined;
      this.assembled = false;
      this.velocity = toEngine(0, 0, 0);
      if (isInTree) this.enter();
    });
  }

  /** @internal Also called when a goal beneath it changes. */
  propertyEdited(): void {
    this.stale = true;
    if (!Engine.is_editor_hint()) {
      if (this.ownAgent?.present) runtime().stale.add(this);
    } else {
      noteEdit(this);
    }
  }

  /** @internal Brings the agent up to date with the node. */
  refresh(): void {
    const agent = this.ownAgent;
    if (agent === undefined || this.stale !== true) return;
    this.stale = false;
    runtime().stale.delete(this);
    this.describe(agent);
    const { sim } = agent;
    const source = new EngineSource(this);
    const report = agent.report.bind(agent);
    if (this.assembled === true) {
      const blueprint = readMob(source, sim.compiler, report);
      sim.defer(() => applyBlueprint(agent, blueprint));
    } else if (this.is_inside_tree()) {
      this.assembled = true;
      sim.atomically(() => assembleMob(agent, source, () => this.registerGoals()));
    } else {
      // Its children may still be on their way.
      agent.configure(sim.compiler.compile(source, Agent, report).params);
    }
    const { world } = runtime();
    if (agent.present)
      agent.supplier = agent.params.supplier === "" ? {} : supplierOf(this, agent, world.entities);
    world.bodies.get(agent)?.read();
  }

  private describe(agent: Agent): void {
    agent.name = this.get_name();
    agent.place = placeOf(this);
    agent.scene = this.scene_file_path;
  }

  private enter(): void {
    const { world, simulation, mobs, stale } = runtime();
    const agent = (this.ownAgent ??= new Agent(simulation));
    this.describe(agent);
    if (!world.admit(new MobBody(this, agent))) {
      return agent.report(
        "it is in another World3D than the other mobs. Keep all mobs in one at a time.",
      );
    }
    agent.paused = !this.can_process();
    world.entities.pair(this, agent);
    this.stale = true;
    mobs.add(this);
    stale.add(this);
    simulation.add(agent);
    runtime().ensureNode();
  }

  private leave(): void {
    const { world, simulation, mobs, stale } = runtime();
    if (this.ownAgent === undefined) return;
    mobs.delete(this);
    stale.delete(this);
    world.dismiss(this.ownAgent);
    world.entities.unpair(this);
    simulation.remove(this.ownAgent);
  }
}
