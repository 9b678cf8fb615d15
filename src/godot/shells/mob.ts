import { Engine, Resource, Vector3, type Node3D, type PackedStringArray } from "godot";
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
import { toStringArray, vectorFromEngine } from "../binding/values";
import { EngineSource } from "../engine_source";
import { runtime } from "../runtime";
import { MobNode } from "./mob_node";

/** A CharacterBody3D that thinks. It holds no logic: each method hands over to its agent. */
export class Mob extends MobNode {
  move_to(position: Vector3, speed_modifier = 1): void {
    this.agent.moveControl.setWantedPosition(vectorFromEngine(position), speed_modifier);
  }

  follow(node: Node3D | null, speed_modifier = 1, gap = 0.5): void {
    if (!this.agent.accepts("follow", "gap", gap)) return;
    this.agent.moveControl.follow(entityOf(node), speed_modifier, gap);
  }

  get_move_outcome(): MoveOutcome | "" {
    return this.agent.moveControl.outcome ?? "";
  }

  pick_spot(radius: number): unknown {
    const spot = vec3();
    const found =
      this.agent.accepts("pick_spot", "radius", radius) &&
      this.agent.moveControl.pickSpot(radius, spot);
    return runtime().world.entities.toEngine(found ? spot : null);
  }

  /** A Node3D, a Vector3, or null to stop. */
  watch(subject: Node3D | Vector3 | null): void {
    const { lookControl } = this.agent;
    const entity = entityOf(subject);
    if (entity !== null) lookControl.watch(entity);
    else if (subject instanceof Vector3) lookControl.setLookAt(vectorFromEngine(subject));
    else lookControl.stop();
  }

  get_detail(): number {
    return this.agent.detail.tier;
  }

  get_time(): number {
    return this.agent.now;
  }

  get_random(): number {
    return this.agent.random.next();
  }

  can_reach(node: Node3D, reach: number): boolean {
    const victim = entityOf(node);
    return victim !== null && this.agent.canReach(victim, reach);
  }

  hit(node: Node3D, damage: number): void {
    const victim = entityOf(node);
    if (victim === null) this.agent.report("hit() was ignored: pass a Node3D.");
    else if (this.agent.accepts("hit", "damage", damage)) this.agent.hit(victim, damage);
  }

  stop_moving(): void {
    this.agent.stopMoving();
  }

  push(velocity: Vector3): void {
    this.agent.push(vectorFromEngine(velocity));
  }

  teleport(position: Vector3): void {
    const { agent } = this;
    if (!this.is_inside_tree())
      return agent.report("teleport() was ignored: add the mob to the scene tree first.");
    const feet = vectorFromEngine(position);
    feet.y -= agent.originHeight;
    runtime().world.bodies.get(agent)?.read();
    agent.teleport(feet);
  }

  get_wanted_velocity(): Vector3 {
    const { x, y, z } = runtime().world.bodies.get(this.agent)?.wantedVelocity ?? vec3();
    return new Vector3(x, y, z);
  }

  get_wanted_yaw(): number {
    return this.agent.yaw;
  }

  set_target(node: Node3D | null): void {
    const target = entityOf(node);
    if (target !== null || node === null || node === undefined) this.agent.setTarget(target);
    else this.agent.report("set_target() was ignored: pass a Node3D or null.");
  }

  get_target(): Node3D | null {
    const { target } = this.agent;
    return target && runtime().world.entities.nodeOf(target);
  }

  can_see(node: Node3D): boolean {
    const other = entityOf(node);
    return other !== null && this.agent.sight.canSee(other);
  }

  hurt(amount: number, attacker: Node3D | null = null): void {
    this.agent.hurt(amount, entityOf(attacker));
  }

  hurt_part(part: BodyPart, amount: number, attacker: Node3D | null = null): void {
    this.agent.hurtPart(part, amount, entityOf(attacker));
  }

  get_injury(part: BodyPart): number {
    return BODY_PARTS.includes(part) ? this.agent.limbs.state[part] : 0;
  }

  give_weapon(weapon: Resource): void {
    const definition = compileArgument(this.agent, "give_weapon()", weapon, Weapon);
    if (definition !== null) this.agent.inventory.add(definition);
  }

  get_weapon_name(): string {
    return this.agent.inventory.held?.name ?? "";
  }

  get_ammo(): number {
    return this.agent.inventory.ammo;
  }

  animation_hit(): void {
    // The editor calls this too, when it previews the animation.
    if (!Engine.is_editor_hint()) this.agent.swing.hitNow();
  }

  break_restraint(): void {
    this.agent.restraint.letGo();
  }

  force_action(action: string | Resource): boolean {
    const wanted =
      typeof action === "string"
        ? action
        : compileArgument(this.agent, "force_action()", action, Action);
    return wanted !== null && this.agent.thinker.forceAction(wanted);
  }

  release_action(): void {
    this.agent.thinker.releaseAction();
  }

  mount(seat: Node3D): void {
    const entity = entityOf(seat);
    if (entity !== null) this.agent.rider.mount(entity);
    else this.agent.report("mount() was ignored: pass the Node3D that marks the seat.");
  }

  dismount(): void {
    this.agent.rider.dismount();
  }

  heal(amount: number): void {
    this.agent.heal(amount);
  }

  get_health(): number {
    return this.agent.health.current;
  }

  stun(seconds: number): void {
    this.agent.stun(seconds);
  }

  set_burning(burning: boolean): void {
    this.agent.setBurning(burning);
  }

  get_variable(name: string): unknown {
    return runtime().world.entities.toEngine(this.agent.blackboard.get(name) ?? null);
  }

  set_variable(name: string, value: unknown): void {
    this.agent.blackboard.set(name, runtime().world.entities.fromEngine(value));
  }

  is_ability_active(ability: Ability): boolean {
    const { agent } = this;
    return (
      agent.acceptsName("is_ability_active", "ability", ability, ABILITIES) &&
      agent.abilities.isActive(ability)
    );
  }

  get_anger(): number {
    return this.agent.mood.anger;
  }

  set_anger(anger: number): void {
    this.agent.mood.setAnger(anger);
  }

  get_morale(): number {
    return this.agent.mood.morale;
  }

  set_morale(morale: number): void {
    this.agent.mood.setMorale(morale);
  }

  get_temperament(): Temperament {
    return this.agent.mood.temperament;
  }

  set_temperament(temperament: Temperament): void {
    this.agent.mood.setTemperament(temperament);
  }

  trigger_mood(event: string, size = 1): void {
    this.agent.mood.trigger(event, size);
  }

  get_attitude(node: Node3D): Attitude | "" {
    const other = entityOf(node);
    if (other !== null) return this.agent.regard.attitudeTo(other);
    this.agent.report("get_attitude() was ignored: pass a Node3D.");
    return "";
  }

  suspend(): void {
    const { agent } = this;
    runtime().world.bodies.get(agent)?.letGo();
    agent.suspend();
  }

  resume(): void {
    const { agent } = this;
    runtime().world.bodies.get(agent)?.read();
    agent.resume();
  }

  get_activity(): PackedStringArray {
    return toStringArray(this.agent.activity());
  }

  explain(): string {
    return this.agent.explain();
  }

  save_state(): string {
    runtime().world.bodies.get(this.agent)?.read();
    return this.agent.saveState();
  }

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
  const source = value instanceof Resource ? new EngineSource(value) : (value ?? "");
  return agent.sim.compiler.resource(
    family,
    source,
    `the argument of ${method}`,
    agent.report.bind(agent),
  );
}
