extends Node
## Floats a label over each mob that says what it is doing, and topples the dead.

var _labels: Dictionary[Node3D, Label3D] = {}


func _ready() -> void:
	for body in owner.get_parent().find_children("*", "CharacterBody3D", true, false):
		_add_label(body)


func _process(_delta: float) -> void:
	for mob in _labels:
		var doing := ", ".join(mob.get_activity())
		var health: float = mob.get_health() / mob.max_health
		_labels[mob].text = "%s\n%s" % [mob.name, (doing if doing else "idle") if health > 0 else "dead"]
		_labels[mob].modulate = Color.TOMATO.lerp(Color.WHITE, health)


func _add_label(mob: Node3D) -> void:
	var label := Label3D.new()
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.fixed_size = true
	label.no_depth_test = true
	label.pixel_size = 0.00065
	label.render_priority = 2
	label.outline_render_priority = 1
	label.vertical_alignment = VERTICAL_ALIGNMENT_BOTTOM
	label.position.y = mob.get_node("Shape").position.y * 2 + 0.3
	mob.add_child(label)
	mob.add_to_group("mobs")
	mob.connect("died", _topple.bind(mob))
	mob.tree_exiting.connect(func() -> void: _labels.erase(mob))
	_labels[mob] = label


func _topple(mob: Node3D) -> void:
	mob.create_tween().tween_property(mob.get_node("Model"), "rotation:z", PI / 2, 0.3)
