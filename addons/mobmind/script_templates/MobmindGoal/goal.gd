# meta-description: Rests to heal when it is hurt
# meta-default: true
extends _BASE_

@export var healing_per_tick := 0.5

func _init() -> void:
	channels = MOVE

func _can_use() -> bool:
	return mob.get_health() < mob.max_health or decline("it is not hurt")

func _tick() -> Status:
	mob.heal(healing_per_tick)
	return Status.RUNNING
