extends RefCounted
## Owns one copy of a user's behaviour, so that a copy that is a Node is freed with it.

const _Bridge := preload("bridge.gd")
const _BASE_VARIABLES := ["mob", "reason", "_mobmind_mob"]

var _instance: Object


func _init(_results: PackedFloat64Array) -> void:
	pass


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_valid(_instance) and _instance is Node:
		_instance.free()


## Changes when one of the original's exported values does.
func fingerprint(handle: Variant) -> int:
	var original := _Bridge.from_js(handle)
	return _names(original, true).map(original.get).hash()


## Returns the copy's handle.
func copy_from(handle: Variant, mob: Node) -> Variant:
	var original := _Bridge.from_js(handle)
	_instance = original.get_script().new()
	_instance._mobmind_mob[0] = mob
	for name in _names(original, true):
		var value: Variant = original.get(name)
		_instance.set(name, value.duplicate(true) if value is Array or value is Dictionary else value)
	return _Bridge.to_js(_instance)


func defines(hook: StringName) -> bool:
	return _instance.has_method(hook)


func run(hook: StringName, ...args: Array) -> Variant:
	return _Bridge.to_js(_instance.callv(hook, args))


func take_reason() -> String:
	var reason: String = _instance.reason
	_instance.reason = ""
	return reason


func state_names() -> PackedStringArray:
	return PackedStringArray(_names(_instance, false))


func restore(name: String, value: Variant) -> void:
	var current: Variant = _instance.get(name)
	# A typed array refuses a plain one, but takes its items.
	if typeof(current) == TYPE_ARRAY and value is Array:
		current.assign(value)
	else:
		_instance.set(name, value)


func _names(object: Object, exported: bool) -> Array:
	var names := []
	for property: Dictionary in object.get_script().get_script_property_list():
		var is_variable: bool = property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE
		var is_exported: bool = property.usage & PROPERTY_USAGE_STORAGE
		if is_variable and is_exported == exported and property.name not in _BASE_VARIABLES:
			names.append(property.name)
	return names
