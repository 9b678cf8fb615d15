@tool
class_name MobmindPreloader
extends ResourceFormatLoader
## Loads Mobmind's scripts on the main thread, as GodotJS may crash if another thread is the first to.
##
## It handles no format. It is a ResourceFormatLoader because Godot makes one of each as a game
## starts, before any autoload or scene, and in the editor even while the plugin is off.

const _ADDON := "res://addons/mobmind/"
const _SETTING := "mobmind/preload_scripts"

# Static, as the editor makes a new preloader whenever a script is saved.
## By path. A script that nothing holds would be loaded afresh.
static var _scripts := {}
static var _has_complained := false


static func has_godotjs() -> bool:
	return ClassDB.class_exists("GodotJSScript")


func _init() -> void:
	if not has_godotjs():
		_complain()
	elif Engine.is_editor_hint() or ProjectSettings.get_setting(_SETTING, true):
		for path in _addon_scripts() + _derived_scripts():
			_hold(path)


func _complain() -> void:
	if _has_complained:
		return
	_has_complained = true
	push_error(
		"Mobmind needs the GodotJS build of Godot 4.6, and this Godot cannot run JavaScript. "
		+ "Open the project with the editor from https://github.com/godotjs/GodotJS/releases."
	)


func _hold(path: String) -> void:
	# An export may have left it out.
	if path in _scripts or not ResourceLoader.exists(path):
		return
	var script: Script = load(path)
	# Loading only reads the text. Asking this runs it.
	script.can_instantiate()
	_scripts[path] = script


func _addon_scripts() -> PackedStringArray:
	var folders := ["nodes/", "resources/"]
	# The editor's help reads every script, on a thread.
	if Engine.is_editor_hint():
		folders += ["", "lib/", "lib/editor/"]
	var paths := PackedStringArray()
	for folder: String in folders:
		for file in ResourceLoader.list_directory(_ADDON + folder):
			if file.ends_with(".js"):
				paths.append(_ADDON + folder + file)
	return paths


## The project's own classes, but for those that plainly extend an engine class.
func _derived_scripts() -> PackedStringArray:
	var own := {}
	for entry in ProjectSettings.get_global_class_list():
		if entry.language == &"GodotJSScript" and not entry.path.begins_with(_ADDON):
			own[entry["class"]] = entry
	var paths := PackedStringArray()
	for entry: Dictionary in own.values():
		var base: StringName = entry.base
		# Counted, as two classes may name each other.
		for step in own.size():
			if base not in own:
				break
			base = own[base].base
		if not ClassDB.class_exists(base):
			paths.append(entry.path)
	return paths
