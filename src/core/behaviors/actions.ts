// Each action listed here becomes a resource.
export { AttackAction } from "./attacking/attack_action";
export { ClearObstacleAction } from "./attacking/clear_obstacle_action";
export { DashAttackAction } from "./attacking/dash_attack_action";
export { ProjectileAttackAction } from "./attacking/projectile_attack_action";
export { ZombieAttackAction } from "./attacking/zombie_attack_action";
export { MoveToItemAndPickAction } from "./equipping/move_to_item_and_pick_action";
export { ReloadAction } from "./equipping/reload_action";
export { EscapeAction } from "./moving/escape_action";
export { MoveToTargetAction } from "./moving/move_to_target_action";
export { StumbleAction } from "./moving/stumble_action";
export { InvestigateSoundAction } from "./sensing/investigate_sound_action";
export { TrackScentAction } from "./sensing/track_scent_action";
