extends SceneTree
## A world of 100 regions and 48,400 polygons. Times Mobmind's share of each step while the navmesh changes.

const Measure := preload("measure.gd")
const ADDON := "res://addons/mobmind/"
const SIDE := 100.0
const CELLS := 22


## Physics processing runs in order of priority, so two of these bracket Mobmind's.
class Clock extends Node:
	var time := 0

	func _physics_process(_delta: float) -> void:
		time = Time.get_ticks_usec()


var _clocks: Array[Clock] = [Clock.new(), Clock.new()]
var _mesh := _grid()


func _initialize() -> void:
	await process_frame
	for index in 2:
		_clocks[index].process_physics_priority = [-1_000_000_000, 1_000_000_000][index]
		root.add_child(_clocks[index])
	await _warm_up()
	var home := _region(0, 0)
	_solid(home, StaticBody3D.new(), Vector3(SIDE / 2, -0.5, SIDE / 2), Vector3(SIDE, 1, SIDE))
	for index in range(1, 100):
		_region(index % 10, floori(index / 10.0))
	await _dearest(100)

	var memory := Measure.memory()
	var mob := _spawn()
	var steps := {"The first mob is spawned": await _dearest(60)}
	var megabytes := Measure.memory() - memory
	var extra := _region(-1, 0)
	steps["A region is added"] = await _dearest(100)
	steps["A region moves"] = await _dearest(100, func() -> void: extra.position.x -= 0.02)
	extra.queue_free()
	steps["A region is removed"] = await _dearest(100)
	var wall := StaticBody3D.new()
	wall.set_script(load(ADDON + "nodes/destructible.gd"))
	_solid(home, wall, Vector3(80, 1, 20), Vector3(4, 2, 1))
	await _dearest(10)
	wall.call("hurt", 1e6)
	steps["A wall breaks"] = await _dearest(200)
	var started := Time.get_ticks_usec()
	NavigationServer3D.map_get_path(home.get_navigation_map(), mob.position, Vector3(90, 0, 90), true)
	steps["One path query, of the server alone"] = (Time.get_ticks_usec() - started) / 1e3
	Measure.report({"steps": steps, "megabytes": megabytes, "walked": mob.position.x - 5, "samples": [steps.values().max()]})
	quit()


## Loading the addon and compiling its code is the same in any world.
func _warm_up() -> void:
	var region := _region(0, 0)
	_solid(region, StaticBody3D.new(), Vector3(SIDE / 2, -0.5, SIDE / 2), Vector3(SIDE, 1, SIDE))
	await _dearest(20)
	var mob := _spawn()
	await _dearest(100)
	mob.free()
	region.free()


func _spawn() -> Node3D:
	var mob: Node3D = load(ADDON + "presets/blank.tscn").instantiate()
	mob.position = Vector3(5, 0, 5)
	root.add_child(mob)
	if Measure.options().walks:
		mob.call("move_to", Vector3(90, 0, 90))
	return mob


## In ms. The delay lets the server's threads keep up.
func _dearest(count: int, on_each := func() -> void: pass) -> float:
	var most := 0
	for step in count:
		on_each.call()
		OS.delay_msec(10)
		await process_frame
		most = maxi(most, _clocks[1].time - _clocks[0].time)
	return most / 1e3


func _region(column: int, row: int) -> NavigationRegion3D:
	var region := NavigationRegion3D.new()
	region.navigation_mesh = _mesh
	region.position = Vector3(column, 0, row) * SIDE
	root.add_child(region)
	return region


func _solid(parent: Node, body: StaticBody3D, at: Vector3, size: Vector3) -> void:
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = size
	body.add_child(collider)
	body.position = at
	parent.add_child(body)


func _grid() -> NavigationMesh:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var vertices := PackedVector3Array()
	for index in (CELLS + 1) ** 2:
		vertices.push_back(Vector3(index % (CELLS + 1), 0, floori(index / (CELLS + 1.0))) * SIDE / CELLS)
	mesh.vertices = vertices
	for index in CELLS ** 2:
		var first := index + floori(float(index) / CELLS)
		mesh.add_polygon([first, first + 1, first + CELLS + 2, first + CELLS + 1])
	return mesh
