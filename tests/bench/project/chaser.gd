extends CharacterBody3D
## The baseline: Godot's own NavigationAgent3D, with avoidance, repathing four times a second.

var target: Node3D
var speed := 0.0
var _agent := NavigationAgent3D.new()
var _until_repath := randf() * 0.25


func _ready() -> void:
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.shape.radius = 0.4
	shape.shape.height = 1.8
	shape.position.y = 0.9
	add_child(shape)
	collision_layer = 2
	_agent.avoidance_enabled = true
	_agent.radius = 0.4
	_agent.max_speed = speed
	_agent.velocity_computed.connect(_move)
	add_child(_agent)


func _physics_process(delta: float) -> void:
	_until_repath -= delta
	if _until_repath <= 0:
		_until_repath += 0.25
		_agent.target_position = target.global_position
	var ahead := _agent.get_next_path_position() - global_position
	_agent.velocity = Vector3(ahead.x, 0, ahead.z).normalized() * speed


func _move(safe: Vector3) -> void:
	var falling := 0.0 if is_on_floor() else velocity.y - 9.8 * get_physics_process_delta_time()
	velocity = Vector3(safe.x, falling, safe.z)
	move_and_slide()
