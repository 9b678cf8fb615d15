# meta-description: Walks up to the target
# meta-default: true
extends _BASE_

@export var gap := 1.0

func _init() -> void:
	channels = MOVE

func _can_use() -> bool:
	return mob.get_target() != null or decline("it has no target")

func _tick() -> Status:
	mob.follow(mob.get_target(), 1.0, gap)
	return Status.SUCCESS if mob.get_move_outcome() == "arrived" else Status.RUNNING
