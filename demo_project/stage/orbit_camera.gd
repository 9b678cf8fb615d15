extends Camera3D

var distance := 26.0
## Moves the level to the left, out from under the debugger's overlay.
var makes_room := false
var subject: Node3D
var _focus := Vector3(0, -1.5, 0)
var _yaw := 0.0
var _pitch := deg_to_rad(-44)


func _process(delta: float) -> void:
	if subject:
		_focus = _focus.lerp(subject.global_position * 0.7, minf(2 * delta, 1))
	rotation = Vector3(_pitch, _yaw, 0)
	position = basis.z * distance + _focus
	if makes_room:
		position += basis.z * distance * 0.3 + basis.x * distance * 0.45


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask != 0:
		_yaw -= event.relative.x * 0.005
		_pitch = clampf(_pitch - event.relative.y * 0.005, -1.5, -0.15)
	elif event is InputEventMouseButton and event.pressed:
		if event.button_index == MOUSE_BUTTON_WHEEL_UP:
			distance = maxf(distance * 0.9, 6)
		elif event.button_index == MOUSE_BUTTON_WHEEL_DOWN:
			distance = minf(distance / 0.9, 70)
