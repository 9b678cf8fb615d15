extends RefCounted
## Finds the nodes that make up a World2D's walls and floor, and lists those that have come, gone or changed.

const LevelNode := preload("level_node.gd")
const Outlines := preload("outlines.gd")
const Plane2D := preload("plane.gd")

## In a large level, looking at everything is spread over up to this many steps.
const _ROUND := 12
const _CELLS_PER_STEP := 4000
const _BYTES_PER_CELL := 12
const _FEWEST_PER_STEP := 16
const _MOST_PER_STEP := 128

var _results: PackedFloat64Array
var _world: World2D
var _tree: SceneTree
var _by_node: Dictionary[Node, LevelNode] = {}
var _by_number: Dictionary[int, LevelNode] = {}
var _layers: Dictionary[LevelNode, bool] = {}
var _restless: Dictionary[LevelNode, bool] = {}
## The rest of this round.
var _turns: Array[LevelNode] = []
var _arrivals: Dictionary[Node, bool] = {}
var _changed: Dictionary[int, bool] = {}
var _count := 0
var _step := 0


func _init(viewport: Viewport, results: PackedFloat64Array) -> void:
	_results = results
	_world = viewport.find_world_2d()
	_tree = viewport.get_tree()
	_tree.node_added.connect(_note_arrival)
	_tree.node_removed.connect(_note_departure)
	for type: String in ["TileMapLayer", "StaticBody2D", "NavigationRegion2D", "NavigationObstacle2D"]:
		for node in _tree.root.find_children("*", type, true, false):
			_arrivals[node] = true


func close() -> void:
	_tree.node_added.disconnect(_note_arrival)
	_tree.node_removed.disconnect(_note_departure)
	_world = null
	for one: LevelNode in _by_number.values():
		one.close()
	for list: Variant in [_by_node, _by_number, _layers, _restless, _turns, _arrivals]:
		list.clear()


## Returns the numbers of those that have changed, or null for none.
func scan(is_thorough: bool) -> Variant:
	_step += 1
	for node in _arrivals:
		_admit(node)
	_arrivals.clear()
	for layer in _layers:
		if is_thorough or _step >= layer.due:
			_look_at(layer)
			layer.due = _step + clampi(ceili(layer.cells.size() / float(_BYTES_PER_CELL * _CELLS_PER_STEP)), 1, _ROUND)
	for layer: LevelNode in _layers.keys():
		# A scene tile's script may take another layer away.
		if layer in _layers:
			layer.solidify()
	for one: LevelNode in _restless.keys():
		_look_at(one)
	if is_thorough or _turns.is_empty():
		_turns = _by_number.values()
	var share := clampi(ceili(_by_number.size() / float(_ROUND)), _FEWEST_PER_STEP, _MOST_PER_STEP)
	for turn in _turns.size() if is_thorough else mini(share, _turns.size()):
		var one: LevelNode = _turns.pop_back()
		if one.number in _by_number and one not in _layers:
			_look_at(one)
	if _changed.is_empty():
		return null
	var numbers := PackedInt32Array(_changed.keys())
	_changed.clear()
	return numbers.to_byte_array()


## Null for a TileMapLayer that has cells.
func outlines_of(number: int) -> Variant:
	var one: LevelNode = _by_number.get(number)
	var outlines := Outlines.new()
	if one == null or not one.is_in_force():
		pass
	elif not one.cells.is_empty():
		return null
	elif one.node is StaticBody2D:
		outlines.add_body(one.node)
	elif one.node is NavigationRegion2D:
		outlines.add_region(one.node)
	elif one.node is NavigationObstacle2D:
		outlines.add_obstacle(one.node)
	return outlines.rows.to_byte_array()


func cells_of(number: int) -> PackedByteArray:
	return _by_number[number].cells.slice(2)


## Returns its revision. The results are the middles of the cells (0, 0), (1, 0), (0, 1), (1, 1), (2, 0) and (0, 2).
func grid_of(number: int) -> int:
	var layer: TileMapLayer = _by_number[number].node
	var at := 0
	for cell: Vector2i in [Vector2i(0, 0), Vector2i(1, 0), Vector2i(0, 1), Vector2i(1, 1), Vector2i(2, 0), Vector2i(0, 2)]:
		# In doubles, as an error here grows with each cell.
		var local := layer.map_to_local(cell)
		var pose := layer.global_transform
		_results[at] = (pose.origin.x + pose.x.x * local.x + pose.y.x * local.y) / Plane2D.pixels_per_metre
		_results[at + 1] = (pose.origin.y + pose.x.y * local.x + pose.y.y * local.y) / Plane2D.pixels_per_metre
		at += 2
	return _by_number[number].revision


func tile_of(number: int, source: int, x: int, y: int, alternative: int) -> PackedByteArray:
	var outlines := Outlines.new()
	outlines.add_tile(_by_number[number].node, source, Vector2i(x, y), alternative)
	return outlines.rows.to_byte_array()


## A region or a layer with tile navigation that is on some other map.
func stray_from(map: RID) -> Node:
	for node in _by_node:
		if node.has_method("get_navigation_map") and node is not NavigationObstacle2D and node.get_navigation_map() != map:
			return node
	return null


func _admit(node: Node2D) -> void:
	if node.get_world_2d() != _world or _is_of_creature(node):
		return
	var one := LevelNode.new(node, _count)
	_count += 1
	_by_node[node] = one
	_by_number[one.number] = one
	if node is TileMapLayer:
		_layers[one] = true
	else:
		_look_at(one)


func _is_of_creature(node: Node) -> bool:
	while node != null and node is not CharacterBody2D and node is not RigidBody2D and not node.is_in_group(&"players"):
		node = node.get_parent()
	return node != null


func _look_at(one: LevelNode) -> void:
	if one.look(_step):
		_changed[one.number] = true
	if one.is_restless(_step):
		_restless[one] = true
	else:
		_restless.erase(one)


func _note_arrival(node: Node) -> void:
	if node is StaticBody2D or node is TileMapLayer or node is NavigationRegion2D or node is NavigationObstacle2D:
		_arrivals[node] = true


func _note_departure(node: Node) -> void:
	_arrivals.erase(node)
	var one: LevelNode = _by_node.get(node)
	if one == null:
		return
	one.close()
	_by_node.erase(node)
	_by_number.erase(one.number)
	_layers.erase(one)
	_restless.erase(one)
	_changed[one.number] = true
