extends SceneTree
## Saves a crowd of zombies in mid-chase, and loads it into a level that has none of them.

const Measure := preload("measure.gd")
const ZOMBIE := "res://addons/mobmind/presets/zombie.tscn"
const SAVER := "res://addons/mobmind/nodes/world_saver."


func _initialize() -> void:
	seed(1)
	await process_frame
	var arena := preload("arena.gd").new()
	arena.name = "Arena"
	root.add_child(arena)
	arena.build(false, 0)
	var player := CharacterBody3D.new()
	player.name = "Player"
	player.add_to_group("players")
	root.add_child(player)
	var saver := Node.new()
	saver.set_script(load(SAVER + ("gd" if ResourceLoader.exists(SAVER + "gd") else "js")))
	root.add_child(saver)
	var zombie: PackedScene = load(ZOMBIE)
	for index in int(Measure.options().count):
		var mob: Node3D = zombie.instantiate()
		mob.position = arena.random_place()
		arena.add_child(mob)
		mob.set_target(player)
	await _steps(120)

	var started := Time.get_ticks_usec()
	var text: String = saver.save_world()
	var result := {"saveMs": (Time.get_ticks_usec() - started) / 1e3, "megabytes": text.length() / 1e6}
	for mob in _mobs_in(arena):
		mob.queue_free()
	await _steps(60)
	started = Time.get_ticks_usec()
	saver.load_world(text)
	# Some of the work may be left for the next step.
	await _steps(1)
	result.loadMs = (Time.get_ticks_usec() - started) / 1e3
	result.chasing = _mobs_in(arena).filter(func(mob): return mob.get_target() == player).size()
	result.samples = [result.saveMs + result.loadMs]
	Measure.report(result)
	quit()


func _mobs_in(arena: Node) -> Array:
	return arena.get_children().filter(func(node): return node is CharacterBody3D)


func _steps(count: int) -> void:
	for step in count:
		await physics_frame
