@tool
extends EditorPlugin
## The plugin's entry point. It is in GDScript so that a Godot with no JavaScript can say so.

const _Preloader := preload("preloader.gd")


func _enter_tree() -> void:
	_Preloader.new()
	if _Preloader.has_godotjs():
		add_child(load("res://addons/mobmind/plugin.js").new())
