extends RefCounted
## Bakes regions' meshes for the runtime, as JavaScript would keep each one that it saw.

## By the id of their region.
var _baking: Dictionary[int, NavigationMesh] = {}


func _init(_results: PackedFloat64Array) -> void:
	pass


## False if it has no mesh to take the settings from.
func start_bake(region: NavigationRegion3D) -> bool:
	if region.navigation_mesh == null:
		return false
	# A copy, as the original belongs to the level's file and must be whole when that is loaded again.
	var mesh: NavigationMesh = region.navigation_mesh.duplicate()
	var geometry := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, region)
	NavigationServer3D.bake_from_source_geometry_data_async(mesh, geometry)
	_baking[region.get_instance_id()] = mesh
	return true


## Gives the region its new mesh. False while that is still baking.
func finish_bake(region: NavigationRegion3D) -> bool:
	var mesh := _baking[region.get_instance_id()]
	if NavigationServer3D.is_baking_navigation_mesh(mesh):
		return false
	region.navigation_mesh = mesh
	drop_bake(region.get_instance_id())
	return true


func drop_bake(region_id: int) -> void:
	_baking.erase(region_id)
