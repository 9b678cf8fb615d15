extends RefCounted
## One node that is part of a level's walls or floor. Godot has no signal for most changes to one, so it is compared.

## One that keeps moving is left out of the navmesh until it has been still for this many steps.
const _STEPS_TO_REST := 20

var node: Node2D
var number: int
var is_moving := false
## A TileMapLayer's cells, or none if they make no difference.
var cells := PackedByteArray()
## Goes up with each change other than to its cells.
var revision := 0
## The step in which a TileMapLayer is to be looked at again.
var due := 0

var _pose: Transform2D
var _moved_at := -_STEPS_TO_REST
var _state := []
var _resource: Resource
var _edits := 0
var _is_repainted := false


func _init(watched: Node2D, own_number: int) -> void:
	node = watched
	number = own_number
	_pose = node.global_transform


## Stops listening, or a resource that is freed with this would emit `changed` into a half-freed object.
func close() -> void:
	_listen_to(null)


## Godot gives a painted tile its collision at the end of the frame, by when a stride could have run into it.
func solidify() -> void:
	# A script that hears of each update would be called in every step, so its layer waits to be seen to change.
	# For a large one, which is not looked at in every step, that is too late.
	var is_wanted := _is_repainted or not node.has_method(&"_update_cells")
	_is_repainted = false
	if is_wanted and is_in_force():
		(node as TileMapLayer).update_internals()


## Whether it has been moved too lately to tell if it has stopped.
func is_restless(step: int) -> bool:
	return is_moving or step - _moved_at < _STEPS_TO_REST


func is_in_force() -> bool:
	return not is_moving and _state[0]


## True if it has changed since the last look.
func look(step: int) -> bool:
	var was_moving := is_moving
	var pose := node.get_global_transform()
	var has_moved := pose != _pose
	# A floor that moves is still the only floor there.
	is_moving = step - _moved_at < _STEPS_TO_REST and (has_moved or is_moving) and node is not NavigationRegion2D
	if has_moved:
		_pose = pose
		_moved_at = step
	if is_moving and was_moving:
		return false
	var state := _read_state()
	var is_changed := has_moved or is_moving != was_moving or state != _state
	_state = state
	revision += int(is_changed)
	if node is TileMapLayer:
		var now: PackedByteArray = node.get_tile_map_data_as_array() if is_in_force() else PackedByteArray()
		_is_repainted = now != cells
		is_changed = is_changed or _is_repainted
		cells = now
	return is_changed


## The first entry is whether it counts at all.
func _read_state() -> Array:
	if node is StaticBody2D:
		return _state_of_body(node)
	if node is TileMapLayer:
		var tiles: TileSet = _listen_to(node.tile_set)
		var collides: bool = tiles != null and node.collision_enabled and tiles.get_physics_layers_count() > 0
		var is_floor: bool = tiles != null and node.navigation_enabled and tiles.get_navigation_layers_count() > 0
		return [node.enabled and (collides or is_floor), collides, is_floor, node.get_navigation_map(), _edits]
	if node is NavigationRegion2D:
		var mesh: NavigationPolygon = _listen_to(node.navigation_polygon)
		var map: RID = node.get_navigation_map()
		var is_usable: bool = node.enabled and mesh != null and map in NavigationServer2D.get_maps()
		return [
			is_usable, map, node.navigation_layers, node.travel_cost, node.enter_cost, node.use_edge_connections, _edits,
			NavigationServer2D.map_get_edge_connection_margin(map) if is_usable else 0.0,
			mesh.get_vertices() if is_usable else null,
		]
	return [node.affect_navigation_mesh, node.carve_navigation_mesh, node.radius, node.vertices]


func _state_of_body(body: StaticBody2D) -> Array:
	var state := [PhysicsServer2D.body_get_space(body.get_rid()).is_valid(), body.get_collision_layer()]
	for holder in body.get_shape_owners():
		if body.is_shape_owner_disabled(holder) or body.shape_owner_get_shape_count(holder) == 0:
			continue
		var shape := body.shape_owner_get_shape(holder, 0)
		state.append_array([body.shape_owner_get_transform(holder), shape.get_rid(), shape.get_rect()])
	return state


func _listen_to(resource: Resource) -> Resource:
	if resource != _resource:
		if _resource != null:
			_resource.changed.disconnect(_note_edit)
		if resource != null:
			resource.changed.connect(_note_edit)
		_resource = resource
		_note_edit()
	return resource


func _note_edit() -> void:
	_edits += 1
