extends Node

@onready var _torch: Node3D = $"../Player/Torch"
@onready var _noise: Node3D = $"../Player/Noise"


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match event.physical_keycode:
		KEY_N:
			_noise.call("emit_sound")
			get_tree().call_group("effects", "show_burst", _noise.global_position, 2.0, Color.WHITE)
		KEY_T:
			_torch.visible = not _torch.visible
			_torch.set("lit", _torch.visible)
