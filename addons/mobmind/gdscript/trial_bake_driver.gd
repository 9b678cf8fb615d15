extends Object
## Bakes copies of a region's mesh for the editor, as JavaScript would keep each resource that it saw.

var _geometry := NavigationMeshSourceGeometryData3D.new()
var _original: NavigationMesh
var _trial: NavigationMesh


func _init(_results: PackedFloat64Array) -> void:
	pass


## Text that changes with its mesh and that one's settings. Empty while it has no mesh, or is baking.
func stamp_of(region: NavigationRegion3D) -> String:
	var mesh := region.navigation_mesh
	if mesh == null or NavigationServer3D.is_baking_navigation_mesh(mesh):
		return ""
	var values := []
	for property in mesh.get_property_list():
		if property["usage"] & PROPERTY_USAGE_STORAGE and property["name"] != "polygons":
			values.append(mesh.get(property["name"]))
	return "%d %d" % [region.get_instance_id(), values.hash()]


func take(region: NavigationRegion3D) -> void:
	_original = region.navigation_mesh.duplicate()
	_trial = _original
	# A new one, as a bake that was given up may still be reading the last.
	_geometry = NavigationMeshSourceGeometryData3D.new()


func setting(name: String) -> float:
	return _original.get(name)


func parse(region: NavigationRegion3D) -> void:
	NavigationServer3D.parse_source_geometry_data(_original, _geometry, region)


func source_vertices() -> PackedByteArray:
	return _geometry.get_vertices().to_byte_array()


func source_indices() -> PackedByteArray:
	return _geometry.get_indices().to_byte_array()


func start_bake(climb: float) -> void:
	_trial = _original.duplicate()
	_trial.clear()
	_trial.agent_max_climb = climb
	NavigationServer3D.bake_from_source_geometry_data_async(_trial, _geometry)


func is_baking() -> bool:
	return NavigationServer3D.is_baking_navigation_mesh(_trial)


## Three corners for each triangle of the latest bake, or of the region's own mesh before any.
func triangles() -> PackedVector3Array:
	var vertices := _trial.get_vertices()
	var corners := PackedVector3Array()
	for index in _trial.get_polygon_count():
		var polygon := _trial.get_polygon(index)
		for last in range(2, polygon.size()):
			corners.append_array([vertices[polygon[0]], vertices[polygon[last - 1]], vertices[polygon[last]]])
	return corners
