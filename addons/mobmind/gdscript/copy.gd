extends RefCounted
## Owns one copy of a user's behaviour, so that a copy that is a Node is freed with it.

const BASE_VARIABLES := ["mob", "reason"]

var instance: Object


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_valid(instance) and instance is Node:
		instance.free()


## Changes when one of the original's exported values does.
func fingerprint(original: Object) -> int:
	return _names(original, true).map(original.get).hash()


func copy_from(original: Object, blank: Object, mob: Node) -> void:
	instance = blank
	instance.mob = mob
	for name in _names(original, true):
		var value: Variant = original.get(name)
		instance.set(name, value.duplicate(true) if value is Array or value is Dictionary else value)


func state_names() -> PackedStringArray:
	return PackedStringArray(_names(instance, false))


func restore(name: String, value: Variant) -> void:
	var current: Variant = instance.get(name)
	# A typed array refuses a plain one, but takes its items.
	if current is Array and value is Array:
		current.assign(value)
	else:
		instance.set(name, value)


func _names(object: Object, exported: bool) -> Array:
	var names := []
	for property: Dictionary in object.get_script().get_script_property_list():
		var is_variable: bool = property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE
		var is_exported: bool = property.usage & PROPERTY_USAGE_STORAGE
		if is_variable and is_exported == exported and property.name not in BASE_VARIABLES:
			names.append(property.name)
	return names
