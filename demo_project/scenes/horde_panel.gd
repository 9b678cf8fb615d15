extends Control
## Keeps the horde at the slider's count, and graphs the time of each physics step.

const SAMPLES := 240
const GRAPH := Rect2(0, 56, SAMPLES, 80)
const FULL_SCALE_MS := 33.3
const SPAWNS_PER_STEP := 200

var _times: Array[float] = []
var _began := 0

@onready var _horde: Node3D = $"../../Horde"
@onready var _slider: HSlider = $Count


func _ready() -> void:
	_horde.set_target($"../../Player")
	_horde.connect("agent_died", func(_place: Vector3) -> void: _slider.value -= 1)
	# After Mobmind's own node, which has priority 100.
	process_physics_priority = 1000
	get_tree().physics_frame.connect(_begin_step)


func _physics_process(_delta: float) -> void:
	_times.append((Time.get_ticks_usec() - _began) / 1e3)
	_times = _times.slice(-SAMPLES)
	var missing := int(_slider.value) - int(_horde.get_count())
	_horde.despawn(maxi(-missing, 0))
	for agent in mini(missing, SPAWNS_PER_STEP):
		_horde.spawn(Vector3(randf_range(32, 58), 0, 0).rotated(Vector3.UP, randf() * TAU))
	$Caption.text = "%d agents, %.1f ms a step" % [_horde.get_count(), _times[-1]]
	queue_redraw()


func _draw() -> void:
	draw_rect(GRAPH, Color(0, 0, 0, 0.55))
	for index in _times.size():
		var height := GRAPH.size.y * minf(_times[index] / FULL_SCALE_MS, 1)
		var color := Color.PALE_GREEN if _times[index] < FULL_SCALE_MS / 2 else Color.TOMATO
		draw_rect(Rect2(index, GRAPH.end.y - height, 1, height), color)
	var middle := GRAPH.get_center().y
	draw_line(Vector2(0, middle), Vector2(SAMPLES, middle), Color(1, 1, 1, 0.5))
	draw_string(get_theme_default_font(), Vector2(4, middle - 4), "16.7 ms", HORIZONTAL_ALIGNMENT_LEFT, -1, 12)


func _begin_step() -> void:
	_began = Time.get_ticks_usec()
