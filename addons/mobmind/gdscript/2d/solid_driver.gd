extends "../solid_driver.gd"
## Finds the StaticBody2Ds and TileMapLayers that are moving, in metres.

const Plane2D := preload("plane.gd")
const _TileBounds := preload("tile_bounds.gd")


func read_moved(index: int) -> float:
	var solid: Node2D = _moved[index]
	var tiles := solid as TileMapLayer
	var bounds := solid.global_transform * (_TileBounds.of(tiles) if tiles else _rect_of_body(solid))
	Plane2D.give(_results, 0, bounds.get_center())
	_results[3] = _layers_of(tiles) if tiles else solid.get("collision_layer")
	return bounds.size.length() / 2.0 / Plane2D.pixels_per_metre


func _rect_of_body(body: StaticBody2D) -> Rect2:
	var bounds := Rect2()
	for owner in body.get_shape_owners():
		for index in body.shape_owner_get_shape_count(owner):
			var box := body.shape_owner_get_transform(owner) * body.shape_owner_get_shape(owner, index).get_rect()
			bounds = box if bounds == Rect2() else bounds.merge(box)
	return bounds


func _layers_of(tiles: TileMapLayer) -> int:
	var layers := 0
	if tiles.tile_set and tiles.enabled and tiles.collision_enabled:
		for layer in tiles.tile_set.get_physics_layers_count():
			layers |= tiles.tile_set.get_physics_layer_collision_layer(layer)
	return layers


func _pose_of(id: int) -> Variant:
	var solid := instance_from_id(id) as Node2D
	if solid == null or not solid.is_inside_tree():
		return null
	return solid.get_global_transform()


func _solid_types() -> Array[String]:
	return ["StaticBody2D", "TileMapLayer"]


func _is_solid(node: Node) -> bool:
	return node is StaticBody2D or node is TileMapLayer


func _is_meant_to_move(solid: Node) -> bool:
	return solid is AnimatableBody2D or solid is TileMapLayer and solid.use_kinematic_bodies


func _space_of(solid: Node) -> RID:
	return (solid as Node2D).get_world_2d().space
