extends Node
## The stand-in player is a Mob that patrols. The first movement key suspends it and drives its body.

var _driving := false

@onready var _body: CharacterBody3D = get_parent()


func _physics_process(delta: float) -> void:
	var input := Vector3(_axis(KEY_A, KEY_D), 0, _axis(KEY_W, KEY_S))
	if input != Vector3.ZERO and not _driving:
		_driving = true
		_body.call("suspend")
	if not _driving or _body.call("get_health") <= 0:
		return
	var heading := input.normalized().rotated(Vector3.UP, get_viewport().get_camera_3d().rotation.y)
	var falling := _body.velocity.y + _body.get_gravity().y * delta
	_body.velocity = heading * _body.get("speed") * 1.2 + Vector3.UP * falling
	_body.move_and_slide()
	if heading != Vector3.ZERO:
		_body.rotation.y = lerp_angle(_body.rotation.y, atan2(-heading.x, -heading.z), 12 * delta)


func _axis(negative: Key, positive: Key) -> float:
	return float(Input.is_physical_key_pressed(positive)) - float(Input.is_physical_key_pressed(negative))
