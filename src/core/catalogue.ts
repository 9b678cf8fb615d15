import { Action } from "./behavior/action";
import { Consideration } from "./behavior/consideration";
import * as actions from "./behaviors/actions";
import { Weapon } from "./combat/weapon";
import * as conditions from "./considerations/conditions";
import { AIController } from "./deciders/ai_controller";
import { GoalSet } from "./deciders/goal_set";
import { CoverPoint } from "./props/cover_point";
import { Daylight } from "./props/daylight";
import { Destructible } from "./props/destructible";
import { WeaponPickup } from "./props/weapon_pickup";
import { Decider } from "./behavior/decider";
import { Goal } from "./behavior/goal";
import * as goals from "./behaviors/goals";
import { GoalSelector, TargetSelector } from "./deciders/goal_selector";
import { ZombieAi } from "./deciders/zombie_ai";
import { nameType, type DeclaredType } from "./declaration/definition";
import { snakeCase } from "./declaration/params";
import { GroundMoveControl } from "./movement/ground/ground_move_control";
import { MoveControl } from "./movement/move_control";
import { FlyingMoveControl } from "./movement/volume/flying_move_control";
import { SmoothSwimmingMoveControl } from "./movement/volume/smooth_swimming_move_control";
import { Agent } from "./runtime/agent";
import { WaterVolume } from "./scene/water_volume";

/** A type that users meet in the editor. Its script file, shell and docs are made from this. */
export interface CatalogueEntry {
  readonly name: string;
  readonly type: DeclaredType;
  /** The engine class that its shell extends. */
  readonly nativeBase: string;
  /** Within the addon's folder. */
  readonly script: string;
}

function entries(nativeBase: string, types: Record<string, DeclaredType>): CatalogueEntry[] {
  const folder = nativeBase === "Resource" ? "resources" : "nodes";
  return Object.entries(types).map(([name, type]) => {
    nameType(type, name);
    return { name, type, nativeBase, script: `${folder}/${snakeCase(name)}.js` };
  });
}

/**
 * The name in Godot's list of global classes. GDScript that is typed as a JS class crashes the
 * engine, so nodes get one that it cannot spell. Resources need a real one for the picker.
 */
export function globalName({ name, nativeBase }: CatalogueEntry): string {
  return nativeBase === "Resource" ? name : `0${name}`;
}

/** A base comes before its subtypes. */
export const catalogue: readonly CatalogueEntry[] = [
  ...entries("CharacterBody3D", { Mob: Agent }),
  ...entries("Area3D", { WaterVolume }),
  ...entries("StaticBody3D", { Destructible }),
  ...entries("Node3D", { WeaponPickup, CoverPoint, Daylight }),
  ...entries("Node", { GoalSelector, TargetSelector, Goal, ...goals }),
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
    AIConsideration: Consideration,
    ...conditions,
    Weapon,
  }),
];
