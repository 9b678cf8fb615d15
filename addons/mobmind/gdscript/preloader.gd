@tool
class_name MobmindPreloader
extends ResourceFormatLoader
## Loads the project's TypeScript behaviours on the main thread, as GodotJS may crash if another is the first to.
##
## It handles no format. It is a ResourceFormatLoader because Godot makes one of each as a game starts.

## By path. A script that nothing holds would be loaded afresh.
static var _scripts := {}


func _init() -> void:
	for entry in ProjectSettings.get_global_class_list():
		var is_plain: bool = entry.language != &"GodotJSScript" or ClassDB.class_exists(entry.base)
		if is_plain or entry.path in _scripts or entry.path.begins_with("res://addons/mobmind/"):
			continue
		# An export may have left it out.
		if not ResourceLoader.exists(entry.path):
			continue
		_scripts[entry.path] = load(entry.path)
		# Loading only reads the text. Asking this runs it.
		_scripts[entry.path].can_instantiate()
