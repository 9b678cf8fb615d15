import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { journalEntry } from "../../src/core/tooling/journal";
import { Sandbox } from "../../src/sandbox";
import { flatten, LENGTHS, PIXELS } from "./flatten";
import { Stage } from "./stage";

/** The node's methods that are not simply the agent's in snake_case. */
const METHODS = {
  get_ammo: (agent) => agent.inventory.ammo,
  get_weapon_name: (agent) => agent.inventory.held?.name ?? "",
  animation_hit: (agent) => agent.swing.hitNow(),
  break_restraint: (agent) => agent.restraint.letGo(),
  force_action: (agent, name) => agent.thinker.forceAction(name),
  release_action: (agent) => agent.thinker.releaseAction(),
  mount: (agent, seat) => agent.rider.mount(seat),
  dismount: (agent) => agent.rider.dismount(),
  get_variable: (agent, name) => agent.blackboard.get(name),
  set_variable: (agent, name, value) => agent.blackboard.set(name, value),
  get_detail: (agent) => agent.detail.tier,
  get_count: (horde) => horde.count,
  can_see: (agent, other) => agent.sight.canSee(other),
  watch: (agent, other) => agent.lookControl.watch(other),
  move_to: (agent, place, pace) => agent.moveControl.setWantedPosition(place, pace),
  follow: (agent, other, pace) => agent.moveControl.follow(other, pace),
  get_anger: (agent) => agent.mood.anger,
  get_morale: (agent) => agent.mood.morale,
  get_attitude: (agent, other) => agent.relations.attitudeTo(other),
  get_believed_position: (agent, other) => ({ ...agent.believed(other).position }),
  get_belief_age: (agent, other) => agent.beliefAge(other),
  get_health: (agent) => agent.health.current,
  get_target: (agent) => agent.target?.name ?? null,
};

export class SandboxStage extends Stage {
  host = "sandbox";
  problems = [];

  constructor(project) {
    super();
    this.project = project;
  }

  get simulation() {
    return this.sandbox.world.simulation;
  }

  // eslint-disable-next-line require-yield -- a generator because the engine's has to wait
  *load(level, { seed = 1, stepsPerSecond = 60 } = {}) {
    this.close();
    writeFileSync(join(this.project, "sandbox_level.tscn"), this.sceneText(String(level)));
    for (const [path, text] of level.attachments ?? [])
      writeFileSync(join(this.project, path.replace("res://", "")), this.sceneText(text));
    this.sandbox = new Sandbox("res://sandbox_level.tscn", {
      project: this.project,
      seed,
      stepsPerSecond,
    });
    this.events = this.sandbox.events;
    this.time = 0;
  }

  sceneText(text) {
    return text;
  }

  step() {
    this.sandbox.step();
    this.time = this.sandbox.time;
  }

  close() {
    this.problems.push(...(this.sandbox?.problems ?? []));
    this.sandbox?.close();
  }

  filesIn(folder) {
    return readdirSync(join(this.project, folder.replace("res://", "")));
  }

  agent(name) {
    return this.sandbox.mob(name);
  }

  entity(name) {
    return this.sandbox.entity(name);
  }

  position(name) {
    return { ...this.entity(name).position };
  }

  call(name, method, ...args) {
    const agent = this.entity(name);
    const values = args.map((arg) => (arg?.node ? this.entity(arg.node) : arg));
    if (method in METHODS) return METHODS[method](agent, ...values);
    const camelCase = method.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
    return agent[camelCase](...values);
  }

  place(name, position) {
    this.sandbox.place(name, position);
  }

  set(name, property, value) {
    this.sandbox.set(name, property, value);
  }

  free(name) {
    this.sandbox.free(name);
  }

  rebake() {
    this.sandbox.rebake();
  }

  setLink(name, enabled) {
    this.sandbox.setLinkEnabled(name, enabled);
  }
}

/** Runs a scenario in 2D. The scenario still speaks in metres, and the sandbox in pixels. */
export class FlatSandboxStage extends SandboxStage {
  isFlat = true;

  *load(level, options) {
    yield* super.load(level, options);
    this.events = [];
    this.simulation.listeners.push((sender, signal, args) =>
      this.events.push(journalEntry(this.sandbox.time, sender, signal, args)),
    );
  }

  sceneText(text) {
    return flatten(text);
  }

  presets() {
    return super.presets("presets/2d");
  }

  call(name, method, ...args) {
    return super.call(
      name,
      method,
      ...args.map((arg) => (arg?.z === undefined ? arg : { ...arg, y: 0 })),
    );
  }

  place(name, { x, z }) {
    super.place(name, { x: x * PIXELS, y: z * PIXELS });
  }

  set(name, property, value) {
    const isLength = LENGTHS.has(property) && this.sandbox.world.nodeOf(this.entity(name)).is2D;
    super.set(name, property, isLength ? value * PIXELS : value);
  }
}
