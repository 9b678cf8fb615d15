@tool
class_name MobmindOldPaths
extends ResourceFormatLoader
## Opens the files that name a script of version 1 and that no upgrade can rewrite: a player's, or a compressed one.

static var _is_added := false


func _init() -> void:
	# Godot makes one of each loader by itself, but puts it behind the one for JavaScript.
	if not _is_added:
		_is_added = true
		ResourceLoader.add_resource_format_loader(self, true)


func _recognize_path(path: String, _type: StringName) -> bool:
	var folder := path.get_base_dir().trim_prefix("res://addons/mobmind/")
	return path.ends_with(".js") and folder in ["nodes", "resources"] and ResourceLoader.exists(_shell_for(path))


func _exists(path: String) -> bool:
	return _recognize_path(path, &"")


## A subclass, as Godot gives what it loads the path that was asked for.
func _load(path: String, _original: String, _use_threads: bool, _cache_mode: int) -> Variant:
	var script := GDScript.new()
	script.source_code = '@tool\nextends "%s"\n' % _shell_for(path)
	var error := script.reload()
	return script if error == OK else error


func _shell_for(path: String) -> String:
	return path.get_basename() + ".gd"
