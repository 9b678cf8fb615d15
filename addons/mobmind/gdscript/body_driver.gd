extends Object
## Reads and moves one mob's body for the runtime, in plain numbers, which JavaScript takes cheaply.

const ON_FLOOR := 1
const ON_WALL := 2

var _body: CharacterBody3D
var _results: PackedFloat64Array

# As the runtime last saw or left them.
var _origin: Vector3
var _basis: Basis
var _velocity: Vector3
var _mask: int


func _init(body: CharacterBody3D, results: PackedFloat64Array) -> void:
	_body = body
	_results = results


## Turns it from its rest, about the body's axes.
func turn_joint(joint: Node3D, rest: Quaternion, pitch: float, yaw: float) -> void:
	var parent := joint.get_parent_node_3d()
	var axes := Quaternion.IDENTITY
	if parent != null and parent != _body:
		axes = (_body.global_basis.inverse() * parent.global_basis).get_rotation_quaternion()
	joint.quaternion = axes.inverse() * Quaternion.from_euler(Vector3(pitch, yaw, 0.0)) * axes * rest


func is_disturbed() -> bool:
	var pose := _body.get_global_transform()
	return (
		pose.origin != _origin
		or pose.basis != _basis
		or _body.get_velocity() != _velocity
		or _body.get_collision_mask() != _mask
	)


## The results are its position, its velocity, its yaw and its collision mask.
func read() -> void:
	_origin = _body.get_global_position()
	_basis = _body.get_global_basis()
	_velocity = _body.get_velocity()
	_mask = _body.get_collision_mask()
	_give(0, _origin)
	_give(3, _velocity)
	_results[6] = _body.get_global_rotation().y
	_results[7] = _mask


func slide(x: float, y: float, z: float) -> int:
	_body.set_velocity(Vector3(x, y, z))
	_body.move_and_slide()
	return contacts()


## The results are its position and, on a wall, that wall's normal.
func contacts() -> int:
	_origin = _body.get_global_position()
	_give(0, _origin)
	var on_floor := ON_FLOOR if _body.is_on_floor() else 0
	if not _body.is_on_wall():
		return on_floor
	_give(3, _body.get_wall_normal())
	return on_floor | ON_WALL


func set_motion(x: float, y: float, z: float, turns: bool, yaw: float) -> void:
	_velocity = Vector3(x, y, z)
	_body.set_velocity(_velocity)
	if turns:
		_body.set_global_rotation(Vector3(0, yaw, 0))
		_basis = _body.get_global_basis()


func set_position(x: float, y: float, z: float) -> void:
	_body.set_global_position(Vector3(x, y, z))
	_origin = _body.get_global_position()


func _give(at: int, vector: Vector3) -> void:
	_results[at] = vector.x
	_results[at + 1] = vector.y
	_results[at + 2] = vector.z
