extends "../body_table.gd"
## Reads and moves the Mob2Ds' bodies for the runtime, in plain numbers and in metres.
## Each has a slot. Its position is that of the middle of its shapes.

const Plane2D := preload("plane.gd")

var _pixels: float
var _bodies: Array[CharacterBody2D] = []
var _centres := PackedVector2Array()

# As the runtime last saw or left them.
var _poses: Array[Transform2D] = []
var _velocities := PackedVector2Array()
var _masks := PackedInt64Array()
var _authorities := PackedInt32Array()
var _scales := PackedVector2Array()


func enrol(slot: int, body: CharacterBody2D) -> void:
	if slot == _bodies.size():
		for column: Variant in [_bodies, _centres, _poses, _velocities, _masks, _authorities, _scales]:
			column.resize(slot + 1)
	_pixels = Plane2D.pixels_per_metre
	_bodies[slot] = body
	_scales[slot] = body.get_global_scale().abs()
	# A new CharacterBody2D is set up for a platformer, and would stand on walls and stick to them.
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	body.wall_min_slide_angle = 0.0


func release(slot: int) -> void:
	_bodies[slot] = null


## In its own pixels.
func set_centre(slot: int, x: float, y: float) -> void:
	_centres[slot] = Vector2(x, y)


## Points a child that faces right when at rest.
func turn_joint(joint: Node2D, rest: float, yaw: float) -> void:
	var parent := joint.get_parent() as Node2D
	var way := Vector2.from_angle(Plane2D.rotation_of(yaw))
	if parent != null and not is_zero_approx(parent.global_transform.determinant()):
		way = parent.global_transform.affine_inverse().basis_xform(way)
	joint.rotation = rest + way.angle()


func is_disturbed(slot: int) -> bool:
	var body := _bodies[slot]
	return (
		body.get_global_transform() != _poses[slot]
		or body.get_velocity() != _velocities[slot]
		or body.get_collision_mask() != _masks[slot]
		or body.get_multiplayer_authority() != _authorities[slot]
	)


## The results are its position, its velocity, its yaw, its collision mask and its authority. True if its scale is new.
func read(slot: int) -> bool:
	var body := _bodies[slot]
	var pose := body.get_global_transform()
	_poses[slot] = pose
	_velocities[slot] = body.get_velocity()
	_masks[slot] = body.get_collision_mask()
	_authorities[slot] = body.get_multiplayer_authority()
	Plane2D.give(_results, 0, pose * _centres[slot])
	Plane2D.give(_results, 3, _velocities[slot])
	_results[6] = Plane2D.yaw_of(pose)
	_results[7] = _masks[slot]
	_results[8] = _authorities[slot]
	var scale := pose.get_scale().abs()
	if scale.is_equal_approx(_scales[slot]):
		return false
	_scales[slot] = scale
	return true


func slide(slot: int, x: float, _y: float, z: float, least_margin: float) -> int:
	var body := _bodies[slot]
	body.set_velocity(Vector2(x * _pixels, z * _pixels))
	var margin := body.get_safe_margin()
	if margin >= least_margin * _pixels:
		body.move_and_slide()
	else:
		body.set_safe_margin(least_margin * _pixels)
		body.move_and_slide()
		body.set_safe_margin(margin)
	return contacts(slot)


## Returns the collision mask that it had.
func swap_mask(slot: int, mask: int) -> int:
	var before := _bodies[slot].get_collision_mask()
	_bodies[slot].set_collision_mask(mask)
	return before


func test_move(slot: int, x: float, z: float, _least_margin: float, _is_thorough: bool) -> Way:
	return Way.OPEN if _is_open(slot, x, z) else Way.BLOCKED


## Only a move sets what `get_real_velocity()` gives, so this makes one and takes it back, if that is far off.
func show_pace(slot: int, x: float, z: float, least_margin: float) -> void:
	var body := _bodies[slot]
	if body.get_real_velocity().distance_to(Vector2(x, z) * _pixels) < _PACE_TOLERANCE * _pixels:
		return
	var position := body.get_position()
	slide(slot, x, 0.0, z, least_margin)
	body.set_position(position)
	body.set_velocity(_velocities[slot])
	_poses[slot] = body.get_global_transform()


## With NAN for its yaw a body is not turned, and with NAN for its velocity it is only moved.
## Returns how many the game has moved, which are left alone.
func glide(rows: PackedByteArray, count: int) -> int:
	var values := _take(rows, count)
	for at in range(0, values.size(), _ROW):
		var slot := int(values[at])
		var body := _bodies[slot]
		var pose := body.get_global_transform()
		if pose != _poses[slot] or body.get_velocity() != _velocities[slot]:
			_refused.append(slot)
			continue
		if not is_nan(values[at + 4]):
			_velocities[slot] = Vector2(values[at + 4] * _pixels, values[at + 5] * _pixels)
			body.set_velocity(_velocities[slot])
			if not is_nan(values[at + 6]):
				_turn(slot, values[at + 6])
				pose = _poses[slot]
		body.set_global_position(Vector2(values[at + 1] * _pixels, values[at + 3] * _pixels) - pose.basis_xform(_centres[slot]))
		_poses[slot] = body.get_global_transform()
	return _refused.size()


## The results are its position and, on a wall, that wall's normal.
func contacts(slot: int) -> int:
	var body := _bodies[slot]
	var pose := body.get_global_transform()
	_poses[slot].origin = pose.origin
	Plane2D.give(_results, 0, pose * _centres[slot])
	if not body.is_on_wall():
		return ON_FLOOR
	Plane2D.give_direction(_results, 3, body.get_wall_normal())
	return ON_FLOOR | ON_WALL


func set_motion(slot: int, x: float, _y: float, z: float, turns: bool, yaw: float) -> void:
	_velocities[slot] = Vector2(x * _pixels, z * _pixels)
	_bodies[slot].set_velocity(_velocities[slot])
	if turns:
		_turn(slot, yaw)


func set_position(slot: int, x: float, _y: float, z: float) -> void:
	var body := _bodies[slot]
	body.set_global_position(Vector2(x * _pixels, z * _pixels) - body.get_global_transform().basis_xform(_centres[slot]))
	_poses[slot].origin = body.get_global_position()


func _is_open(slot: int, x: float, z: float) -> bool:
	var body := _bodies[slot]
	# Given a plain null, the call would check its arguments each time.
	var no_collision: KinematicCollision2D = null
	return not body.test_move(_poses[slot], Vector2(x * _pixels, z * _pixels), no_collision, body.get_safe_margin(), true)


## About the middle of its shapes, so that a turn does not swing it into a wall.
func _turn(slot: int, yaw: float) -> void:
	var body := _bodies[slot]
	var pose := body.get_global_transform()
	var middle := pose * _centres[slot]
	pose = pose.rotated(Plane2D.rotation_of(yaw) - pose.get_rotation())
	pose.origin = middle - pose.basis_xform(_centres[slot])
	body.set_global_transform(pose)
	_poses[slot] = body.get_global_transform()
