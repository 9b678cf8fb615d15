// What a user's behaviour may import. It runs the same in the engine and under Node.
export { catalogue, type CatalogueEntry } from "./catalogue";

export { Action } from "./behavior/action";
export { Condition, Consideration } from "./behavior/consideration";
export * from "./behaviors/actions";
export * from "./considerations/conditions";
export { AIController } from "./deciders/ai_controller";
export { GoalSet } from "./deciders/goal_set";
export type { BodyPart } from "./combat/limbs";
export type { Supplier } from "./combat/supplier";
export { Weapon } from "./combat/weapon";
export { Behavior } from "./behavior/behavior";
export { Channel, GoalFlag } from "./behavior/channel";
export { Decider } from "./behavior/decider";
export { Goal, priority } from "./behavior/goal";
export type { Lifecycle } from "./behavior/lifecycle";
export { Status, type StopReason } from "./behavior/status";
export * from "./behaviors/goals";

export { GoalSelector, TargetSelector } from "./deciders/goal_selector";
export { StateMachine, type Transition } from "./deciders/state_machine";
export { ZombieAi } from "./deciders/zombie_ai";

export { define, type DeclaredType, type Definition } from "./declaration/definition";
export {
  bool,
  choice,
  float,
  inGroup,
  int,
  flags,
  layers,
  list,
  scene,
  metres,
  names,
  points,
  resource,
  seconds,
  text,
  type Param,
  type ParamSpecs,
  type ParamValues,
} from "./declaration/params";
export type { MobRef, WithParams } from "./declaration/part";

export { copy, distance, flatDistance, vec3, type ReadonlyVec3, type Vec3 } from "./math/vec3";
export { pointAhead } from "./math/angles";

export { GroundMoveControl } from "./movement/ground/ground_move_control";
export { MoveControl, type SpotFilter } from "./movement/move_control";
export type { PathJob, PathStatus } from "./navigation/path_queue";
export type { MoveOptions, MoveOrder, MoveOutcome } from "./movement/move_orders";
export { FlyingMoveControl } from "./movement/volume/flying_move_control";
export { SmoothSwimmingMoveControl } from "./movement/volume/smooth_swimming_move_control";

export { Agent } from "./runtime/agent";
export type { PlainValue } from "./runtime/blackboard";
export { Entity } from "./runtime/entity";
export { CreatureBrain } from "./deciders/creature/creature_brain";
export { SpecialAbility } from "./deciders/creature/special_ability";
export type { Attitude, Temperament } from "./mind/attitude";
export { CreatureMind } from "./mind/creature_mind";
export { Faction, type Relation } from "./mind/faction";
export { MoodTrigger } from "./mind/mood_trigger";
export { TargetTrait } from "./mind/target_trait";
export * from "./mind/triggers";
export type { Report } from "./declaration/compile";
export type { Breach } from "./navigation/breach";
export type { Ability } from "./combat/abilities";
export { BehaviorTree } from "./deciders/tree/behavior_tree";
export { Decorator } from "./deciders/tree/decorators";
export { ConditionTask, Task, task, type TaskDefinition } from "./deciders/tree/task";
export * from "./deciders/tree/tasks";
export { UtilityDecider } from "./deciders/utility/utility_decider";
export { UtilityDecision } from "./deciders/utility/utility_decision";
export { BlackboardVariable } from "./runtime/variables";
export * from "./utility/inputs";
export * from "./utility/normalizations";
export { respond, ResponseCurve } from "./utility/response_curve";
export { InputNormalization, UtilityInput, type InputValue } from "./utility/utility_input";
export type { ParamsOf } from "./declaration/definition";
export type { Part } from "./declaration/part";
export type { Prop } from "./props/prop";
export type { VariableType } from "./runtime/variables";
export type { SignalSpec } from "./declaration/signals";
