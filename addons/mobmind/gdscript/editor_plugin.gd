@tool
extends EditorPlugin
## The plugin's entry point. It is in GDScript so that a Godot with no JavaScript can say so.

const Preloader := preload("preloader.gd")

var _preloader: Preloader


func _enter_tree() -> void:
	_preloader = Preloader.new()
	if Preloader.has_godotjs():
		add_child(load("res://addons/mobmind/plugin.js").new())
