extends "body_table.gd"
## Reads and moves the mobs' bodies for the runtime, in plain numbers, which JavaScript takes cheaply.
## Each has a slot. Arrays hold what is known of them, as an object apiece would scatter it over the memory.

## How far a body's feet may be from a level floor.
const _FLOOR_GAP := 0.02

var _bodies: Array[CharacterBody3D] = []
var _ray := PhysicsRayQueryParameters3D.new()

# As the runtime last saw or left them.
var _poses: Array[Transform3D] = []
var _velocities := PackedVector3Array()
var _masks := PackedInt64Array()
var _authorities := PackedInt32Array()
## In the world. Kept, so that rounding does not add up over many turns.
var _scales := PackedVector3Array()

# What `fit` sets up.
var _spaces: Array[PhysicsDirectSpaceState3D] = []
var _boxes: Array[PhysicsShapeQueryParameters3D] = []
var _box_offsets := PackedVector3Array()
var _feet := PackedVector3Array()


func enrol(slot: int, body: CharacterBody3D) -> void:
	if slot == _bodies.size():
		for column: Variant in [_bodies, _poses, _velocities, _masks, _authorities, _scales, _spaces, _boxes, _box_offsets, _feet]:
			column.resize(slot + 1)
	_bodies[slot] = body
	_scales[slot] = _scale_of(body.get_global_basis())


func release(slot: int) -> void:
	_bodies[slot] = null
	_spaces[slot] = null
	_boxes[slot] = null


## Turns it from its rest, about the body's axes.
func turn_joint(slot: int, joint: Node3D, rest: Quaternion, pitch: float, yaw: float) -> void:
	var body := _bodies[slot]
	var parent := joint.get_parent_node_3d()
	var axes := Quaternion.IDENTITY
	if parent != null and parent != body:
		axes = (body.global_basis.inverse() * parent.global_basis).get_rotation_quaternion()
	var turn := Quaternion.from_euler(Vector3(pitch, -yaw if _scales[slot].x < 0.0 else yaw, 0.0))
	joint.quaternion = axes.inverse() * turn * axes * rest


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
	_give(0, pose.origin)
	_give(3, _velocities[slot])
	_results[6] = atan2(pose.basis.z.x, pose.basis.z.z)
	_results[7] = _masks[slot]
	_results[8] = _authorities[slot]
	var scale := _scale_of(pose.basis)
	if scale.is_equal_approx(_scales[slot]):
		return false
	_scales[slot] = scale
	return true


func is_upside_down(slot: int) -> bool:
	return _bodies[slot].get_global_basis().y.y < 0.0


## The results are the gravity that the engine gives it.
func read_gravity(slot: int) -> void:
	_give(0, _bodies[slot].get_gravity())


func slide(slot: int, x: float, y: float, z: float, least_margin: float) -> int:
	var body := _bodies[slot]
	body.set_velocity(Vector3(x, y, z))
	var margin := body.get_safe_margin()
	if margin >= least_margin:
		body.move_and_slide()
	else:
		body.set_safe_margin(least_margin)
		body.move_and_slide()
		body.set_safe_margin(margin)
	return contacts(slot)


## Sizes the box in which `test_move` looks for anything in the way. It covers moves up to `longest`.
func fit(slot: int, radius: float, height: float, origin_height: float, longest: float) -> void:
	var box := PhysicsShapeQueryParameters3D.new()
	box.shape = BoxShape3D.new()
	box.shape.size = Vector3(2.0 * radius, maxf(height - _FLOOR_GAP, 0.01), 2.0 * radius + longest)
	box.exclude = [_bodies[slot].get_rid()]
	_spaces[slot] = _bodies[slot].get_world_3d().direct_space_state
	_boxes[slot] = box
	_box_offsets[slot] = Vector3(0.0, (height + _FLOOR_GAP) / 2.0, -longest / 2.0)
	_feet[slot] = Vector3.DOWN * origin_height


## Whether a walk is over level ground with nothing near. If not, the results are where it ends and that floor's normal.
## `is_thorough` has physics move it however open the way looks.
func test_move(slot: int, x: float, z: float, least_margin: float, is_thorough: bool) -> Way:
	if not is_thorough and _is_open(slot, x, z):
		return Way.OPEN

	var motion := Vector3(x, 0.0, z)
	var body := _bodies[slot]
	var position := body.get_position()
	var snap := body.get_floor_snap_length()
	var walked := motion / body.get_physics_process_delta_time()
	body.set_floor_snap_length(maxf(snap, motion.length()))
	var touches := slide(slot, walked.x, 0.0, walked.z, least_margin)
	var is_plain := touches == ON_FLOOR and body.get_platform_velocity().is_zero_approx()
	_give(3, body.get_floor_normal())
	body.set_floor_snap_length(snap)
	_put_back(slot, position)
	if is_plain:
		return Way.TESTED
	# So that it is on the floor, and touches nothing else, as before.
	slide(slot, 0.0, 0.0, 0.0, least_margin)
	body.apply_floor_snap()
	_put_back(slot, position)
	return Way.BLOCKED


## Only a move sets what `get_real_velocity()` gives, so this makes one and takes it back, if that is far off.
func show_pace(slot: int, x: float, z: float, least_margin: float) -> void:
	var body := _bodies[slot]
	var real := body.get_real_velocity()
	if Vector2(real.x - x, real.z - z).length() < _PACE_TOLERANCE:
		return
	var position := body.get_position()
	slide(slot, x, 0.0, z, least_margin)
	_put_back(slot, position)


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
			_velocities[slot] = Vector3(values[at + 4], 0.0, values[at + 5])
			body.set_velocity(_velocities[slot])
			if not is_nan(values[at + 6]):
				pose.basis = Basis(Vector3.UP, values[at + 6]).scaled_local(_scales[slot])
		pose.origin = Vector3(values[at + 1], values[at + 2], values[at + 3])
		body.set_global_transform(pose)
		_poses[slot] = body.get_global_transform()
	return _refused.size()


## The results are its position and, on a wall, that wall's normal.
func contacts(slot: int) -> int:
	var body := _bodies[slot]
	var origin := body.get_global_position()
	_poses[slot].origin = origin
	_give(0, origin)
	var on_floor := ON_FLOOR if body.is_on_floor() else 0
	if not body.is_on_wall():
		return on_floor
	_give(3, body.get_wall_normal())
	return on_floor | ON_WALL


func set_motion(slot: int, x: float, y: float, z: float, turns: bool, yaw: float) -> void:
	var body := _bodies[slot]
	_velocities[slot] = Vector3(x, y, z)
	body.set_velocity(_velocities[slot])
	if not turns:
		return
	var basis := body.get_global_basis()
	if basis != _poses[slot].basis and not _scale_of(basis).is_equal_approx(_scales[slot]):
		# The game has just scaled it, which the next `read` has to find.
		body.set_global_basis(Basis(Vector3.UP, yaw).scaled_local(_scale_of(basis)))
		return
	body.set_global_basis(Basis(Vector3.UP, yaw).scaled_local(_scales[slot]))
	_poses[slot].basis = body.get_global_basis()


func set_position(slot: int, x: float, y: float, z: float) -> void:
	_bodies[slot].set_global_position(Vector3(x, y, z))
	_poses[slot].origin = _bodies[slot].get_global_position()


func _put_back(slot: int, position: Vector3) -> void:
	var body := _bodies[slot]
	body.set_position(position)
	body.set_velocity(_velocities[slot])
	_poses[slot].origin = body.get_global_position()


func _is_open(slot: int, x: float, z: float) -> bool:
	var box := _boxes[slot]
	var end := _poses[slot].origin + _feet[slot] + Vector3(x, 0.0, z)
	var basis := Basis(Vector3.UP, atan2(x, z))
	box.set_transform(Transform3D(basis, end + basis * _box_offsets[slot]))
	box.set_collision_mask(_masks[slot])
	return _spaces[slot].intersect_shape(box, 1).is_empty() and _is_level_ground(slot, end)


func _is_level_ground(slot: int, feet: Vector3) -> bool:
	_ray.set_from(feet + Vector3.UP * _FLOOR_GAP)
	_ray.set_to(feet + Vector3.DOWN * _FLOOR_GAP)
	_ray.set_collision_mask(_masks[slot])
	var hit := _spaces[slot].intersect_ray(_ray)
	if hit.is_empty() or hit["normal"].y < 0.9999:
		return false
	var ground: Object = hit["collider"]
	if ground is StaticBody3D:
		return not (ground.constant_linear_velocity or ground.constant_angular_velocity)
	return ground is not PhysicsBody3D


## A mirror is put on x, where it leaves the body upright and facing forward.
func _scale_of(basis: Basis) -> Vector3:
	var scale := basis.get_scale()
	return Vector3(scale.x, absf(scale.y), absf(scale.z))


func _give(at: int, vector: Vector3) -> void:
	_results[at] = vector.x
	_results[at + 1] = vector.y
	_results[at + 2] = vector.z
