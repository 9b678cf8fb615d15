extends RefCounted
## Casts rays, finds nodes and draws hordes for the runtime, so that JavaScript makes no engine values.

const _FLOATS_PER_TRANSFORM := 12
## Bounds save a MultiMesh from measuring every instance in each step.
const _EVERYWHERE := AABB(Vector3.ONE * -1e6, Vector3.ONE * 2e6)

var _results: PackedFloat64Array
var _world: World3D
var _space: PhysicsDirectSpaceState3D
var _ray := PhysicsRayQueryParameters3D.new()


func _init(results: PackedFloat64Array) -> void:
	_results = results


## A float, as it also goes into the results.
func space_of(node: Node) -> float:
	return node.get_viewport().find_world_3d().get_space().get_id()


func use_world_of(node: Node) -> RID:
	_world = node.get_viewport().find_world_3d()
	return _world.get_navigation_map()


func forget_world() -> void:
	_world = null
	_space = null


func refresh_space() -> void:
	_space = _world.get_direct_space_state()


## Returns the collider, or false for a miss. The results are the point and the normal.
func cast_ray(
	from_x: float, from_y: float, from_z: float, to_x: float, to_y: float, to_z: float, mask: int
) -> Variant:
	_ray.set_from(Vector3(from_x, from_y, from_z))
	_ray.set_to(Vector3(to_x, to_y, to_z))
	_ray.set_collision_mask(mask)
	var hit := _space.intersect_ray(_ray)
	if hit.is_empty():
		return false
	_give(0, hit["position"])
	_give(3, hit["normal"])
	return hit["collider"]


## Returns its yaw. The results are its position and its `space_of`.
func locate(node: Node3D) -> float:
	_give(0, node.get_global_position())
	_results[3] = space_of(node)
	# Euler angles would have a mirrored node face backward.
	var back := node.get_global_basis().z
	return atan2(back.x, back.z)


## Gives the node a MultiMesh of its own, with the mesh of the one that it had.
func prepare(node: MultiMeshInstance3D) -> void:
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = node.multimesh.mesh if node.multimesh else null
	multimesh.custom_aabb = _EVERYWHERE
	node.multimesh = multimesh
	# The agents' positions are in world space.
	node.top_level = true
	node.transform = Transform3D.IDENTITY


func fill(node: MultiMeshInstance3D, transforms: PackedByteArray, count: int) -> void:
	var multimesh := node.multimesh
	if multimesh == null:
		return
	var floats := transforms.to_float32_array()
	@warning_ignore("integer_division")
	var room := floats.size() / _FLOATS_PER_TRANSFORM
	if multimesh.instance_count != room:
		multimesh.instance_count = room
	multimesh.buffer = floats
	multimesh.visible_instance_count = count


func _give(at: int, vector: Vector3) -> void:
	_results[at] = vector.x
	_results[at + 1] = vector.y
	_results[at + 2] = vector.z
