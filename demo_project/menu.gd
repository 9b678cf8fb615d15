extends ColorRect

const SCENES := {
	"cow": "Goals, and a goal of your own",
	"zombie": "A state machine that hunts",
	"dolphin": "Swimming and leaping",
	"bat": "Flying and hovering",
}


func _ready() -> void:
	for scene: String in SCENES:
		var button := Button.new()
		button.text = "%s\n%s" % [scene.capitalize(), SCENES[scene]]
		button.custom_minimum_size = Vector2(290, 76)
		button.pressed.connect(get_tree().change_scene_to_file.bind("res://scenes/%s.tscn" % scene))
		%Scenes.add_child(button)
	%Scenes.get_child(0).grab_focus()
