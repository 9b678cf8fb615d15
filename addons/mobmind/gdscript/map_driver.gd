extends RefCounted
## Reads one navigation map for the runtime. Regions and links go by numbers, as JavaScript would round their RIDs.

const Watch := preload("map_watch.gd")

var _map: RID
var _results: PackedFloat64Array
var _regions := Watch.new(NavigationServer3D.map_get_regions, NavigationServer3D.region_get_iteration_id)
var _links := Watch.new(NavigationServer3D.map_get_links, NavigationServer3D.link_get_iteration_id)
## Each region's transform at its latest row.
var _transforms: Dictionary[int, Transform3D] = {}
var _query := NavigationPathQueryParameters3D.new()
var _answer := NavigationPathQueryResult3D.new()
var _obstacles := PackedFloat64Array()


func _init(map: RID, results: PackedFloat64Array) -> void:
	_map = map
	_results = results
	_query.map = map
	_query.metadata_flags = 0
	# The default cap makes a long route look the same as no route.
	_query.path_search_max_polygons = 0


## Returns the map's iteration, or -1 if it is gone. The results are how many regions and links await `take`.
func scan(is_thorough: bool) -> int:
	if _map not in NavigationServer3D.get_maps():
		return -1
	_results[0] = _regions.scan(_map, is_thorough)
	_results[1] = _links.scan(_map, is_thorough)
	return NavigationServer3D.map_get_iteration_id(_map)


## The results are its edge margin, the size of the cells in which edges merge, its link radius, and whether it builds on a thread.
func settings() -> void:
	var has_margin := NavigationServer3D.map_get_use_edge_connections(_map)
	_results[0] = NavigationServer3D.map_get_edge_connection_margin(_map) if has_margin else 0.0
	_results[1] = NavigationServer3D.map_get_cell_size(_map) * NavigationServer3D.map_get_merge_rasterizer_cell_scale(_map)
	_results[2] = NavigationServer3D.map_get_link_connection_radius(_map)
	_results[3] = float(NavigationServer3D.map_get_use_async_iterations(_map))


## A row for each region that has changed. One that has gone, or is disabled, has zeros after its number.
func take_regions(most: int) -> PackedByteArray:
	var rows := PackedFloat64Array()
	for number in _regions.take(most):
		var region := _regions.rid_of(number)
		var before: Variant = _transforms.get(number)
		_transforms.erase(number)
		if not region.is_valid() or not NavigationServer3D.region_get_enabled(region):
			rows.append_array([number, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
			continue
		var bounds := NavigationServer3D.region_get_bounds(region)
		_transforms[number] = NavigationServer3D.region_get_transform(region)
		var mesh := _mesh_of(number)
		rows.append_array([
			number, 1, NavigationServer3D.region_get_navigation_layers(region),
			NavigationServer3D.region_get_travel_cost(region), NavigationServer3D.region_get_enter_cost(region),
			float(NavigationServer3D.region_get_use_edge_connections(region)),
			mesh.get_polygon_count() if mesh else -1, float(before != null and before != _transforms[number]),
			bounds.position.x, bounds.position.y, bounds.position.z, bounds.end.x, bounds.end.y, bounds.end.z,
		])
	return rows.to_byte_array()


## A row for each link that has changed. One that has gone has zeros after its number.
func take_links(most: int) -> PackedByteArray:
	var rows := PackedFloat64Array()
	for number in _links.take(most):
		var link := _links.rid_of(number)
		if not link.is_valid():
			rows.append_array([number, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
			continue
		var start := NavigationServer3D.link_get_start_position(link)
		var end := NavigationServer3D.link_get_end_position(link)
		rows.append_array([
			number, 1, NavigationServer3D.link_get_navigation_layers(link),
			NavigationServer3D.link_get_travel_cost(link), NavigationServer3D.link_get_enter_cost(link),
			float(NavigationServer3D.link_get_enabled(link)), float(NavigationServer3D.link_is_bidirectional(link)), 0,
			start.x, start.y, start.z, end.x, end.y, end.z,
		])
	return rows.to_byte_array()


func node_of_link(number: int) -> Node3D:
	var link := _links.rid_of(number)
	var is_alive := link in NavigationServer3D.map_get_links(_map)
	return instance_from_id(NavigationServer3D.link_get_owner_id(link)) as Node3D if is_alive else null


func set_link_layers(number: int, layers: int) -> void:
	NavigationServer3D.link_set_navigation_layers(_links.rid_of(number), layers)


## In world space. Null if its mesh cannot be had.
func vertices_of(number: int) -> Variant:
	var mesh := _mesh_of(number) if _is_alive(number) else null
	return _transforms[number] * mesh.get_vertices() if mesh else null


## Three vertices for each triangle.
func indices_of(number: int) -> PackedByteArray:
	var mesh := _mesh_of(number)
	var indices := PackedInt32Array()
	for polygon: PackedInt32Array in mesh.polygons:
		for corner in range(2, polygon.size()):
			indices.push_back(polygon[0])
			indices.push_back(polygon[corner - 1])
			indices.push_back(polygon[corner])
	return indices.to_byte_array()


## With the number -1, on the whole map. The results are the point.
func closest_point(number: int, x: float, y: float, z: float) -> bool:
	if number >= 0 and not _is_alive(number):
		return false
	var near := Vector3(x, y, z)
	var region := _regions.rid_of(number)
	var point := NavigationServer3D.region_get_closest_point(region, near) if number >= 0 else NavigationServer3D.map_get_closest_point(_map, near)
	_results[0] = point.x
	_results[1] = point.y
	_results[2] = point.z
	return true


func is_baking(number: int) -> bool:
	var mesh := _mesh_of(number) if _is_alive(number) else null
	return mesh != null and NavigationServer3D.is_baking_navigation_mesh(mesh)


## Hands the server the region's mesh again.
func resubmit(number: int) -> void:
	if _is_alive(number):
		NavigationServer3D.region_set_navigation_mesh(_regions.rid_of(number), _mesh_of(number))


func find_path(
	from_x: float, from_y: float, from_z: float, to_x: float, to_y: float, to_z: float, layers: int
) -> PackedVector3Array:
	_query.start_position = Vector3(from_x, from_y, from_z)
	_query.target_position = Vector3(to_x, to_y, to_z)
	_query.navigation_layers = layers
	NavigationServer3D.query_path(_query, _answer)
	return _answer.path


## Null while nothing has changed. Each is its position, radius, height, layers and count of vertices, and then those.
func obstacles() -> Variant:
	var rows := PackedFloat64Array()
	for obstacle in NavigationServer3D.map_get_obstacles(_map):
		if not NavigationServer3D.obstacle_get_avoidance_enabled(obstacle):
			continue
		var at := NavigationServer3D.obstacle_get_position(obstacle)
		var vertices := NavigationServer3D.obstacle_get_vertices(obstacle)
		rows.append_array([
			at.x, at.y, at.z, NavigationServer3D.obstacle_get_radius(obstacle), NavigationServer3D.obstacle_get_height(obstacle),
			NavigationServer3D.obstacle_get_avoidance_layers(obstacle), vertices.size(),
		])
		for vertex in vertices:
			rows.append_array([at.x + vertex.x, at.y, at.z + vertex.z])
	if rows == _obstacles:
		return null
	_obstacles = rows
	return rows.to_byte_array()


## A region or GridMap in that viewport's world that is on some other map.
func stray_in(viewport: Viewport) -> Node:
	for node in viewport.find_children("*", "NavigationRegion3D", true, false) + viewport.find_children("*", "GridMap", true, false):
		var map: RID = node.get_navigation_map()
		if map.is_valid() and map != _map and node.get_world_3d() == viewport.find_world_3d():
			return node
	return null


func serves(map: RID) -> bool:
	return map == _map


## The game may have freed it since the last scan.
func _is_alive(number: int) -> bool:
	return number in _transforms and _regions.rid_of(number) in NavigationServer3D.map_get_regions(_map)


func _mesh_of(number: int) -> NavigationMesh:
	var region := _regions.rid_of(number)
	var node := instance_from_id(NavigationServer3D.region_get_owner_id(region))
	if node is NavigationRegion3D and node.get_rid() == region:
		return node.navigation_mesh
	if node == null or not node.is_class("GridMap") or node.mesh_library == null or not node.is_inside_tree():
		return null
	# A cell's region lies at the cell, moved by its item's own transform.
	var local: Transform3D = node.global_transform.affine_inverse() * _transforms[number]
	var items: PackedInt32Array = [node.get_cell_item(node.local_to_map(local.origin + Vector3.ONE * 1e-3))] + Array(node.mesh_library.get_item_list())
	for item in items:
		if item < 0:
			continue
		var origin: Vector3 = (local * node.mesh_library.get_item_navigation_mesh_transform(item).affine_inverse()).origin
		var cell: Vector3i = node.local_to_map(origin + Vector3.ONE * 1e-2)
		if node.get_cell_item(cell) == item and node.map_to_local(cell).distance_to(origin) < 0.05:
			return node.mesh_library.get_item_navigation_mesh(item)
	return null
