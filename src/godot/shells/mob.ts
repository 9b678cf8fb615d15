import { Engine, Vector3, type Node3D, type PackedStringArray, type Resource } from "godot";
import { Action } from "../../core/behavior/action";
import { ABILITIES, type Ability } from "../../core/combat/abilities";
import { BODY_PARTS, type BodyPart } from "../../core/combat/limbs";
import { Weapon } from "../../core/combat/weapon";
import type { DeclaredType, Definition } from "../../core/declaration/definition";
import { vec3 } from "../../core/math/vec3";
import type { Attitude, Temperament } from "../../core/mind/attitude";
import type { MoveOutcome } from "../../core/movement/move_orders";
import type { Agent } from "../../core/runtime/agent";
import type { Entity } from "../../core/runtime/entity";
import { isHandle } from "../binding/handles";
import { toStringArray, vectorFromEngine, type Int } from "../binding/values";
import { EngineSource } from "../engine_source";
import { runtime } from "../runtime";
import { MobNode } from "./mob_node";

/** A CharacterBody3D that thinks. It holds no logic: each method hands over to its agent. */
export class Mob extends MobNode {
  /** Goes there, ahead of any behaviour, and then sends `move_finished`. */
  move_to(position: Vector3, speed_modifier = 1): void {
    this.agent.moveControl.setWantedPosition(vectorFromEngine(position), speed_modifier);
  }

  /** Keeps within `gap` metres of a Node3D. */
  follow(node: Node3D | null, speed_modifier = 1, gap = 0.5): void {
    if (!this.agent.accepts("follow", "gap", gap)) return;
    this.agent.moveControl.follow(entityOf(node), speed_modifier, gap);
  }

  /** "" on the way, then "arrived", "unreachable" or "stuck". */
  get_move_outcome(): MoveOutcome | "" {
    return this.agent.moveControl.outcome ?? "";
  }

  /** A random Vector3 within `radius` that it can reach, or null. */
  pick_spot(radius: number): unknown {
    const spot = vec3();
    const found =
      this.agent.accepts("pick_spot", "radius", radius) &&
      this.agent.moveControl.pickSpot(radius, spot);
    return runtime().world.entities.toEngine(found ? spot : null);
  }

  /** Looks at a Node3D or a Vector3. With null, it stops. */
  watch(subject: Node3D | Vector3 | null): void {
    const { lookControl } = this.agent;
    const entity = entityOf(subject);
    if (entity !== null) lookControl.watch(entity);
    else if (subject instanceof Vector3) lookControl.setLookAt(vectorFromEngine(subject));
    else lookControl.stop();
  }

  /** Its detail tier: 0 is full, 1 reduced and 2 minimal. */
  get_detail(): Int {
    return this.agent.detail.tier;
  }

  /** Its game time in seconds, which follows pauses and saves. */
  get_time(): number {
    return this.agent.now;
  }

  /** A number from 0 to 1, from its own seeded stream. */
  get_random(): number {
    return this.agent.random.next();
  }

  /** Whether a blow of that reach, in metres, would land on a Node3D. */
  can_reach(node: Node3D, reach: number): boolean {
    const victim = entityOf(node);
    return victim !== null && this.agent.canReach(victim, reach);
  }

  /** Deals a blow to a Node3D. */
  hit(node: Node3D, damage: number): void {
    const victim = entityOf(node);
    if (victim === null) this.agent.report("hit() was ignored: pass a Node3D.");
    else if (this.agent.accepts("hit", "damage", damage)) this.agent.hit(victim, damage);
  }

  /** Cancels the order that `move_to` or `follow` gave. */
  stop_moving(): void {
    this.agent.stopMoving();
  }

  /** Knocks it back. */
  push(velocity: Vector3): void {
    this.agent.push(vectorFromEngine(velocity));
  }

  /** Puts it there, at rest. */
  teleport(position: Vector3): void {
    const { agent } = this;
    if (!this.is_inside_tree())
      return agent.report("teleport() was ignored: add the mob to the scene tree first.");
    const feet = vectorFromEngine(position);
    feet.y -= agent.originHeight;
    runtime().world.bodies.get(agent)?.read();
    agent.teleport(feet);
  }

  /** The velocity that it asks for. With `intent_only`, move it by this. */
  get_wanted_velocity(): Vector3 {
    const { x, y, z } = runtime().world.bodies.get(this.agent)?.wantedVelocity ?? vec3();
    return new Vector3(x, y, z);
  }

  /** The way that it wants to face, in radians. */
  get_wanted_yaw(): number {
    return this.agent.yaw;
  }

  /** Fixes its target on a Node3D, until that dies or you set another. Null gives the choice back. */
  set_target(node: Node3D | null): void {
    const target = entityOf(node);
    if (target !== null || node === null || node === undefined) this.agent.setTarget(target);
    else this.agent.report("set_target() was ignored: pass a Node3D or null.");
  }

  /** Its target, or null. */
  get_target(): Node3D | null {
    const { target } = this.agent;
    return target && runtime().world.entities.nodeOf(target);
  }

  /** Whether a Node3D is in range, in its sight cone and not hidden. */
  can_see(node: Node3D): boolean {
    const other = entityOf(node);
    return other !== null && this.agent.sight.canSee(other);
  }

  /** Takes health. `attacker` is a Node3D or null, and may have been freed. */
  hurt(amount: number, attacker: Node3D | null = null): void {
    this.agent.hurt(amount, entityOf(attacker));
  }

  /** Like `hurt`, and injures a body part too. */
  hurt_part(part: BodyPart, amount: number, attacker: Node3D | null = null): void {
    this.agent.hurtPart(part, amount, entityOf(attacker));
  }

  /** From 0 for a sound body part to 1 for a broken one. */
  get_injury(part: BodyPart): number {
    return BODY_PARTS.includes(part) ? this.agent.limbs.state[part] : 0;
  }

  /** Adds a Weapon to what it carries. */
  give_weapon(weapon: Resource): void {
    const definition = compileArgument(this.agent, "give_weapon()", weapon, Weapon);
    if (definition !== null) this.agent.inventory.add(definition);
  }

  /** The name of the weapon in its hands. Empty for bare hands. */
  get_weapon_name(): string {
    return this.agent.inventory.held?.name ?? "";
  }

  /** The rounds in the gun that it holds. */
  get_ammo(): Int {
    return this.agent.inventory.ammo;
  }

  /** Lands the attack that is waiting for it. Call it from an animation, with `hits_on_animation` on. */
  animation_hit(): void {
    // The editor calls this too, when it previews the animation.
    if (!Engine.is_editor_hint()) this.agent.swing.hitNow();
  }

  /** Makes it let go of its victim. */
  break_restraint(): void {
    this.agent.restraint.letGo();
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

  /** Has it carried along with a Node3D. */
  mount(seat: Node3D): void {
    const entity = entityOf(seat);
    if (entity !== null) this.agent.rider.mount(entity);
    else this.agent.report("mount() was ignored: pass the Node3D that marks the seat.");
  }

  /** Lets it off its seat. */
  dismount(): void {
    this.agent.rider.dismount();
  }

  /** Gives health back. The dead stay dead. */
  heal(amount: number): void {
    this.agent.heal(amount);
  }

  /** The health that it has left. */
  get_health(): number {
    return this.agent.health.current;
  }

  /** Keeps it from moving, looking and attacking for a while. */
  stun(seconds: number): void {
    this.agent.stun(seconds);
  }

  /** A burning mob with a PanicGoal runs to water. It takes no damage from this. */
  set_burning(burning: boolean): void {
    this.agent.setBurning(burning);
  }

  /** One of its blackboard's values, or null. */
  get_variable(name: string): unknown {
    return runtime().world.entities.toEngine(this.agent.blackboard.get(name) ?? null);
  }

  /** Puts a number, bool, text, Vector3, Node3D or an array of those on its blackboard. */
  set_variable(name: string, value: unknown): void {
    this.agent.blackboard.set(name, runtime().world.entities.fromEngine(value));
  }

  /** Whether a StartStopAbilityAction has turned that ability on. */
  is_ability_active(ability: Ability): boolean {
    const { agent } = this;
    return (
      agent.acceptsName("is_ability_active", "ability", ability, ABILITIES) &&
      agent.abilities.isActive(ability)
    );
  }

  /** Its anger, in points. */
  get_anger(): number {
    return this.agent.mood.anger;
  }

  /** Sets its anger. */
  set_anger(anger: number): void {
    this.agent.mood.setAnger(anger);
  }

  /** Its morale, in points. */
  get_morale(): number {
    return this.agent.mood.morale;
  }

  /** Sets its morale. */
  set_morale(morale: number): void {
    this.agent.mood.setMorale(morale);
  }

  /** The temperament that its attitudes follow. */
  get_temperament(): Temperament {
    return this.agent.mood.temperament;
  }

  /** Gives it another temperament than its mind's. */
  set_temperament(temperament: Temperament): void {
    this.agent.mood.setTemperament(temperament);
  }

  /** Fires each of its EventTriggers that names this event. */
  trigger_mood(event: string, size = 1): void {
    this.agent.mood.trigger(event, size);
  }

  /** Its attitude to a Node3D. */
  get_attitude(node: Node3D): Attitude | "" {
    const other = entityOf(node);
    if (other !== null) return this.agent.regard.attitudeTo(other);
    this.agent.report("get_attitude() was ignored: pass a Node3D.");
    return "";
  }

  /** Stops it thinking and moving, and leaves the body to you. */
  suspend(): void {
    const { agent } = this;
    runtime().world.bodies.get(agent)?.letGo();
    agent.suspend();
  }

  /** Takes the body back after `suspend`. */
  resume(): void {
    const { agent } = this;
    runtime().world.bodies.get(agent)?.read();
    agent.resume();
  }

  /** The names of the behaviours that are running. */
  get_activity(): PackedStringArray {
    return toStringArray(this.agent.activity());
  }

  /** A line for each behaviour: whether it runs, and why or why not. */
  explain(): string {
    return this.agent.explain();
  }

  /** Its whole state as JSON text. */
  save_state(): string {
    runtime().world.bodies.get(this.agent)?.read();
    return this.agent.saveState();
  }

  /** Restores what `save_state` gave. False, with nothing changed, if that is refused. */
  load_state(text: string): boolean {
    if (this.is_inside_tree()) return this.agent.loadState(text);
    this.agent.report("load_state() was ignored: add the mob to the scene tree first.");
    return false;
  }
}

function entityOf(node: unknown): Entity | null {
  return runtime().world.entities.entityOf(node);
}

function compileArgument<Type extends DeclaredType>(
  agent: Agent,
  method: string,
  value: unknown,
  family: Type,
): Definition<Type> | null {
  const source = isHandle(value) ? new EngineSource(value) : (value ?? "");
  return agent.sim.compiler.resource(
    family,
    source,
    `the argument of ${method}`,
    agent.report.bind(agent),
  );
}
