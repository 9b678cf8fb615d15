extends RefCounted
## Finds the solids that are moving, such as lifts and sliding doors. Godot sends no word of that.
## Its 2D twin overrides the methods that name a 3D class.

## How many solids are looked at in a step. One that has moved is then looked at in every step.
const _STATICS_PER_STEP := 64
## Until it has kept still for this many.
const _STILL_STEPS := 600

var _results: PackedFloat64Array
## Where each was last, by its id.
var _poses: Dictionary[int, Variant] = {}
var _statics := PackedInt64Array()
## Where each of those was on its last turn. A list is far quicker to go through than `_poses`.
var _static_poses := []
var _next_static := 0
## The step until which each is looked at in every one.
var _watched: Dictionary[int, float] = {}
var _moved: Array[Node] = []


func _init(results: PackedFloat64Array) -> void:
	_results = results
	var tree := Engine.get_main_loop() as SceneTree
	tree.node_added.connect(_note)
	for type in _solid_types():
		for solid in tree.root.find_children("*", type, true, false):
			_note(solid)


## Counts those of a physics space that have moved since the last call.
func find_moved(space: int) -> int:
	var step := Engine.get_physics_frames()
	_moved.clear()
	_look_at_statics(step)
	for id: int in _watched.keys():
		var pose: Variant = _pose_of(id)
		if pose == null or step > _watched[id]:
			_watched.erase(id)
		elif pose != _poses[id] and _space_of(instance_from_id(id)).get_id() == space:
			_poses[id] = pose
			_watched[id] = maxf(_watched[id], step + _STILL_STEPS)
			_moved.append(instance_from_id(id))
	return _moved.size()


## Returns the radius of a ball round one's shapes. The results are its centre and its collision layers.
func read_moved(index: int) -> float:
	var solid: Node3D = _moved[index]
	var bounds: AABB = solid.global_transform * (_bounds_of(solid) if solid is StaticBody3D else solid.get_aabb())
	for axis in 3:
		_results[axis] = bounds.get_center()[axis]
	_results[3] = solid.get("collision_layer")
	return bounds.size.length() / 2.0


func _look_at_statics(step: int) -> void:
	for turn in mini(_STATICS_PER_STEP, _statics.size()):
		_next_static = (_next_static + 1) % _statics.size()
		var id := _statics[_next_static]
		var pose: Variant = _pose_of(id)
		if pose == null:
			_poses.erase(id)
			_watched.erase(id)
			_statics[_next_static] = _statics[-1]
			_statics.resize(_statics.size() - 1)
			_static_poses[_next_static] = _static_poses[-1]
			_static_poses.pop_back()
		elif pose != _static_poses[_next_static]:
			_static_poses[_next_static] = pose
			_watched[id] = maxf(_watched.get(id, 0.0), step + _STILL_STEPS)


func _bounds_of(body: StaticBody3D) -> AABB:
	var bounds := AABB()
	for owner in body.get_shape_owners():
		for index in body.shape_owner_get_shape_count(owner):
			var box := body.shape_owner_get_transform(owner) * _box_of(body.shape_owner_get_shape(owner, index))
			bounds = bounds.merge(box) if bounds.has_surface() else box
	return bounds


func _box_of(shape: Shape3D) -> AABB:
	if shape is not HeightMapShape3D:
		return shape.get_debug_mesh().get_aabb()
	# Its debug mesh would be vast.
	var corner := Vector3(shape.map_width / -2.0, shape.get_min_height(), shape.map_depth / -2.0)
	return AABB(corner, Vector3(shape.map_width, shape.get_max_height() - corner.y, shape.map_depth))


## Null once it has left the tree.
func _pose_of(id: int) -> Variant:
	var solid := instance_from_id(id) as Node3D
	if solid == null or not solid.is_inside_tree():
		return null
	return solid.get_global_transform()


func _note(node: Node) -> void:
	if not _is_solid(node):
		return
	# A creature's hitboxes are no part of the level.
	var above := node.get_parent()
	while above and above is not CharacterBody3D and above is not CharacterBody2D:
		above = above.get_parent()
	if above:
		return
	var id := node.get_instance_id()
	if id not in _poses:
		_statics.append(id)
		_static_poses.append(node.global_transform)
	_poses[id] = node.global_transform
	if _is_meant_to_move(node):
		_watched[id] = INF


func _solid_types() -> Array[String]:
	return ["StaticBody3D", "CSGShape3D"]


func _is_solid(node: Node) -> bool:
	return node is StaticBody3D or node.is_class("CSGShape3D") and node.get("use_collision")


func _is_meant_to_move(solid: Node) -> bool:
	return solid is AnimatableBody3D


func _space_of(solid: Node) -> RID:
	return (solid as Node3D).get_world_3d().space
