@tool
extends EditorPlugin
## The plugin's entry point. It is in GDScript so that a Godot with no JavaScript can say so.

const _Bridge := preload("bridge.gd")


func _enter_tree() -> void:
	if _Bridge.open():
		add_child(load("res://addons/mobmind/plugin.js").new())
