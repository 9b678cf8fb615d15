import { CharacterBody3D, Engine, Node, type PackedStringArray, type Resource } from "godot";
import type { Entity } from "../../core/base/entity";
import { vec3 } from "../../core/base/math/vec3";
import type { GoalSelector, TargetSelector } from "../../core/deciders/goal_selector";
import type { Report } from "../../core/declaration/compile";
import type { MoveControl } from "../../core/features/movement/move_control";
import { Agent } from "../../core/kernel/agent";
import { activation } from "../../core/kernel/behavior/lifecycle";
import { applyBlueprint, assembleMob, readMob } from "../../core/tooling/scene/assemble_mob";
import { isAdopted } from "../binding/adoption";
import { native } from "../binding/script";
import { nodeWithId, toStringArray } from "../binding/values";
import { dimensionOf, type Dimension } from "../dimension";
import { placeOf } from "../engine_source";
import { MobSource } from "../mob_source";
import { runtime } from "../runtime";
import { bodyOf } from "../world/bodies";
import type { GodotWorld } from "../world/godot_world";
import { MobBody } from "../world/mob_body";
import { supplierOf } from "../world/node_supplier";
import { noteEdit, warningsFor } from "./warnings";

/** Node3D.NOTIFICATION_TRANSFORM_CHANGED, which comes for each mob on each step that it moves. */
const MOVED = 2000;

/** Keeps an agent in step with its node: the scene tree, pausing and edits. */
export class MobNode extends native(CharacterBody3D) {
  static readonly declaredType = Agent;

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
  /** Unlike `is_inside_tree()`, it is already undefined while the mob sends its signals on leaving. */
  declare private world?: GodotWorld;

  /** The mob as the core and its behaviours see it. */
  get agent(): Agent {
    let agent = this.ownAgent;
    if (agent === undefined) {
      const { simulation, entities, detached } = runtime();
      agent = this.ownAgent = new Agent(simulation);
      entities.link(this, agent);
      detached.note(this, agent);
      this.stale = true;
      if (isAdopted(this)) this.set("_mobmind_is_watched", true);
    }
    this.refresh();
    return this.ownAgent ?? agent;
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

  /** @internal */
  get dimension(): Dimension {
    return dimensionOf(this);
  }

  /** @internal Until it has been read, an edit is no news. A scene's values all arrive as edits. */
  get wantsEdits(): boolean {
    return this.ownAgent !== undefined || Engine.is_editor_hint();
  }

  /** Override to add goals in code. It is called once, when the mob first enters the tree. */
  registerGoals(): void {}

  _get_configuration_warnings(): PackedStringArray {
    return toStringArray(warningsFor(this));
  }

  // Notifications, so that a subclass can have its own `_ready` without calling `super`.
  _notification(what: number): void {
    if (what === MOVED) return;
    if (what === Node.NOTIFICATION_CHILD_ORDER_CHANGED) this.propertyEdited();
    if (Engine.is_editor_hint()) return;
    if (what === Node.NOTIFICATION_ENTER_TREE) this.enter();
    else if (what === Node.NOTIFICATION_READY) void this.agent;
    else if (this.ownAgent === undefined) return;
    else if (what === Node.NOTIFICATION_EXIT_TREE) this.leave(this.ownAgent);
    else if (what === Node.NOTIFICATION_PAUSED) this.ownAgent.setPaused(true);
    else if (what === Node.NOTIFICATION_UNPAUSED) this.ownAgent.setPaused(false);
    else if (what === Node.NOTIFICATION_PATH_RENAMED) this.describe(this.ownAgent);
  }

  /** Makes it as good as new, for a pool. */
  reset(): void {
    const old = this.ownAgent;
    this.set("velocity", this.dimension.toEngine(vec3()));
    if (old === undefined) return;
    const simulation = old.sim;
    if (activation?.mob.sim === simulation) {
      // A hook is running, and the node may be freed before that is over.
      const id = this.get_instance_id();
      return simulation.callGame(() => (nodeWithId(id) as MobNode | null)?.reset());
    }
    const wasEntered = this.world !== undefined;
    const renew = (): void => {
      // Now, so that what the hooks do to the node does not reach its next life.
      old.halt("removed");
      old.orders.cancelCommands();
      if (wasEntered) this.leave(old);
      runtime().detached.forget(this);
      simulation.disposal.drop(old);
      this.ownAgent = undefined;
      this.assembled = false;
      if (wasEntered) this.enter();
    };
    simulation.atomically(wasEntered ? () => simulation.scopes.keepThrough(renew) : renew);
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
    if (this.assembled === true && runtime().liveLink?.isWaiting === true) return;
    this.stale = false;
    runtime().stale.delete(this);
    // Signals wait until it is done with the node, which a handler may free.
    agent.sim.atomically(() => this.readInto(agent));
  }

  /** @internal Null for anything but a node of its own dimension. */
  protected entityOf(node: unknown): Entity | null {
    return this.dimension.holds(node) ? runtime().entities.entityOf(node) : null;
  }

  private readInto(agent: Agent): void {
    // One that has only just entered the tree was described then.
    if (this.assembled === true || this.world === undefined) this.describe(agent);
    const { sim } = agent;
    const source = new MobSource(this);
    const report = agent.report.bind(agent);
    if (this.assembled === true) {
      const problems: Parameters<Report>[] = [];
      const blueprint = readMob(source, sim.compiler, (...problem) => problems.push(problem));
      const isNewFault = problems.some((problem) => !agent.hasReported(...problem));
      if (isNewFault && runtime().liveLink?.doubts() === true) {
        // What is compiled is kept, and would not report its problems again.
        sim.compiler.forget();
        return this.propertyEdited();
      }
      for (const problem of problems) report(...problem);
      sim.defer(() => applyBlueprint(agent, blueprint));
    } else if (this.world !== undefined) {
      this.assembled = true;
      assembleMob(agent, source, () => this.registerGoals());
    } else {
      // Its children may still be on their way.
      agent.configure(sim.compiler.paramsOf(source, Agent, report));
    }
    if (agent.present)
      agent.supplier =
        agent.params.supplier === "" ? {} : supplierOf(this, agent, runtime().entities);
    bodyOf(agent)?.read();
  }

  private describe(agent: Agent): void {
    agent.name = this.get_name();
    agent.place = placeOf(this);
    agent.scene = this.scene_file_path;
  }

  private enter(): void {
    const { worlds, entities, detached, mobs, stale } = runtime();
    const world = (this.world = worlds.join(this));
    const agent = (this.ownAgent ??= new Agent(world.simulation));
    this.stale = true;
    this.describe(agent);
    agent.setPaused(!this.can_process());
    detached.forget(this);
    entities.pair(this, agent);
    runtime().ensureNode();
    const admit = (): void => {
      if (this.world !== world || this.ownAgent !== agent) return;
      agent.changeSimulation(world.simulation);
      world.bodies.set(agent, new MobBody(this, agent));
      this.stale = true;
      mobs.add(this);
      stale.add(this);
      world.simulation.add(agent);
    };
    // Its old world may be in the middle of a step, and has to be done with it first.
    if (agent.sim === world.simulation) world.simulation.atomically(admit);
    else agent.sim.defer(() => world.simulation.atomically(admit));
  }

  private leave(agent: Agent): void {
    const { entities, detached, mobs, stale } = runtime();
    const { world } = this;
    this.world = undefined;
    mobs.delete(this);
    stale.delete(this);
    world?.bodies.delete(agent);
    world?.leave();
    entities.unpair(this);
    detached.note(this, agent);
    // Last, as a handler of the signals that this sends may do anything to the node.
    agent.sim.remove(agent);
  }
}
