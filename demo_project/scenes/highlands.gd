extends Node3D
## Opens the hut's door for whoever asks, and carries mobs up and down the tower on its lift.

const LIFT_SPEED := 1.5

## The platform takes one at a time.
var _riders: Array[Mob] = []
var _door_tween: Tween

@onready var _platform: Node3D = $Platform


func _on_door_open_requested(_mob: Node3D) -> void:
	var leaf: Node3D = $Level/Hut/Leaf
	if _door_tween and _door_tween.is_running():
		return
	_door_tween = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	_door_tween.tween_property(leaf, "position:y", -1.35, 0.8)
	_door_tween.tween_callback($Door.set.bind("is_open", true))
	_door_tween.tween_interval(3.0)
	_door_tween.tween_callback($Door.set.bind("is_open", false))
	_door_tween.tween_property(leaf, "position:y", 1.3, 0.8).set_delay(1.0)


func _on_link_reached(link: Node3D, source: Mob) -> void:
	if link != $Lift:
		return
	source.suspend()
	_riders.push_back(source)
	if _riders.size() == 1:
		_run_lift()


func _run_lift() -> void:
	while _riders:
		var mob := _riders[0]
		var exit := mob.get_link_exit()
		var middle := Vector3(_platform.position.x, mob.position.y, _platform.position.z)
		var seconds := absf(exit.y - middle.y) / LIFT_SPEED
		var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		tween.tween_property(_platform, "position:y", middle.y, absf(_platform.position.y - middle.y) / LIFT_SPEED)
		tween.tween_property(mob, "position", middle, 0.7)
		tween.tween_property(mob, "position:y", exit.y, seconds)
		tween.parallel().tween_property(_platform, "position:y", exit.y, seconds)
		tween.tween_property(mob, "position", exit, 0.7)
		await tween.finished
		_riders.pop_front()
		mob.resume()
