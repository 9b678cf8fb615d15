// Each goal listed here becomes a node.
export { MeleeAttackGoal } from "./attacking/melee_attack_goal";
export { LookAtPlayerGoal } from "./looking/look_at_player_goal";
export { RandomLookAroundGoal } from "./looking/random_look_around_goal";
export { AvoidEntityGoal } from "./moving/avoid_entity_goal";
export { FollowTargetGoal } from "./moving/follow_target_goal";
export { PanicGoal } from "./moving/panic_goal";
export { PatrolGoal } from "./moving/patrol_goal";
export { RandomStrollGoal } from "./moving/random_stroll_goal";
export { WaterAvoidingRandomStrollGoal } from "./moving/water_avoiding_random_stroll_goal";
export { HurtByTargetGoal } from "./targeting/hurt_by_target_goal";
export { NearestAttackableTargetGoal } from "./targeting/nearest_attackable_target_goal";
export { DolphinJumpGoal } from "./water/dolphin_jump_goal";
export { FloatGoal } from "./water/float_goal";
export { RandomSwimGoal } from "./water/random_swim_goal";
export { ActionGoal } from "./action_goal";
