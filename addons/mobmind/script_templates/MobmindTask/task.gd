# meta-description: Stares at the target for a while
# meta-default: true
extends _BASE_

@export var duration := 2.0
var _until := 0.0

func _start() -> void:
	_until = mob.get_time() + duration

func _tick() -> Status:
	if mob.get_target() == null:
		return fail("it has no target")
	mob.watch(mob.get_target())
	return Status.SUCCESS if mob.get_time() >= _until else Status.RUNNING
