import { Action } from "./behavior/action";
import { Consideration } from "./behavior/consideration";
import { Decider } from "./behavior/decider";
import { Goal } from "./behavior/goal";
import * as actions from "./behaviors/actions";
import * as goals from "./behaviors/goals";
import { Weapon } from "./combat/weapon";
import * as conditions from "./considerations/conditions";
import { MobDebugger } from "./debug/mob_debugger";
import { AIController } from "./deciders/ai_controller";
import { CreatureBrain } from "./deciders/creature/creature_brain";
import { SpecialAbility } from "./deciders/creature/special_ability";
import { GoalSelector, TargetSelector } from "./deciders/goal_selector";
import { GoalSet } from "./deciders/goal_set";
import { BehaviorTree } from "./deciders/tree/behavior_tree";
import { Task } from "./deciders/tree/task";
import * as tasks from "./deciders/tree/tasks";
import { UtilityDecider } from "./deciders/utility/utility_decider";
import { UtilityDecision } from "./deciders/utility/utility_decision";
import { ZombieAi } from "./deciders/zombie_ai";
import { nameType, type DeclaredType } from "./declaration/definition";
import { snakeCase } from "./declaration/params";
import { Horde } from "./horde/horde";
import { CreatureMind } from "./mind/creature_mind";
import { Faction } from "./mind/faction";
import { MoodTrigger } from "./mind/mood_trigger";
import { TargetTrait } from "./mind/target_trait";
import * as triggers from "./mind/triggers";
import { GroundMoveControl } from "./movement/ground/ground_move_control";
import { MoveControl } from "./movement/move_control";
import { FlyingMoveControl } from "./movement/volume/flying_move_control";
import { SmoothSwimmingMoveControl } from "./movement/volume/smooth_swimming_move_control";
import { CoverPoint } from "./props/cover_point";
import { Daylight } from "./props/daylight";
import { Destructible } from "./props/destructible";
import { Explosive } from "./props/explosive";
import { Fire } from "./props/fire";
import { AmmoPickup, HealthPickup, WeaponPickup } from "./props/pickups";
import { SoundEmitter } from "./props/sound_emitter";
import { Agent } from "./runtime/agent";
import { BlackboardVariable } from "./runtime/variables";
import { WorldSaver } from "./saving/world_saver";
import { WaterVolume } from "./scene/water_volume";
import * as inputs from "./utility/inputs";
import * as normalizations from "./utility/normalizations";
import { ResponseCurve } from "./utility/response_curve";
import { InputNormalization, UtilityInput } from "./utility/utility_input";

/** A type that users meet in the editor. Its script file, shell and docs are made from this. */
export interface CatalogueEntry {
  /** What messages and saves call it. */
  readonly name: string;
  /** Its `class_name`, in a project that has no class of that name. */
  readonly className: string;
  readonly type: DeclaredType;
  /** The engine class that its shell extends. */
  readonly nativeBase: string;
  /** Within the addon's folder. */
  readonly script: string;
}

/** `qualify` makes a class name of a word that games and other addons use too. */
function entries(
  nativeBase: string,
  types: Record<string, DeclaredType>,
  qualify = (name: string): string => name,
): CatalogueEntry[] {
  const folder = nativeBase === "Resource" ? "resources" : "nodes";
  return Object.entries(types).map(([name, type]) => {
    nameType(type, name);
    const script = `${folder}/${snakeCase(name)}.gd`;
    return { name, className: qualify(name), type, nativeBase, script };
  });
}

const forMobs = (name: string): string => `Mob${name}`;

/** A base comes before its subtypes. */
export const catalogue: readonly CatalogueEntry[] = [
  ...entries("CharacterBody3D", { Mob: Agent }),
  ...entries("MultiMeshInstance3D", { Horde }, forMobs),
  ...entries("Area3D", { WaterVolume }, forMobs),
  ...entries("StaticBody3D", { Destructible, Explosive }, forMobs),
  ...entries(
    "Node3D",
    { WeaponPickup, HealthPickup, AmmoPickup, CoverPoint, Daylight, Fire, SoundEmitter },
    forMobs,
  ),
  ...entries("Node3D", { MobDebugger }),
  ...entries("Node", { GoalSelector, TargetSelector, Goal, ...goals, WorldSaver }),
  ...entries("Node", { Task }, () => "TreeTask"),
  ...entries("Node", tasks, (name) => (name === "TreeRoot" ? name : `${name}Task`)),
  ...entries("Resource", {
    MoveControl,
    GroundMoveControl,
    FlyingMoveControl,
    SmoothSwimmingMoveControl,
    AIAction: Action,
    ...actions,
    AIDecider: Decider,
    ZombieAi,
    AIController,
    GoalSet,
    CreatureBrain,
    SpecialAbility,
    BehaviorTree,
    BlackboardVariable,
    UtilityDecider,
    UtilityDecision,
    AIConsideration: Consideration,
    ...conditions,
    Weapon,
    Faction,
    CreatureMind,
    TargetTrait,
    MoodTrigger,
    ...triggers,
    ResponseCurve,
    UtilityInput,
    ...inputs,
    InputNormalization,
    ...normalizations,
  }),
];
