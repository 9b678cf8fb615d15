extends Camera3D

var distance := 26.0
## Moves the level to the left, out from under the debugger's overlay.
var makes_room := false
var _yaw := 0.0
var _pitch := deg_to_rad(-44)


func _process(_delta: float) -> void:
	rotation = Vector3(_pitch, _yaw, 0)
	position = basis.z * distance + Vector3(0, -1.5, 0)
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
