extends Node
## A game's own health and gun. The Mob's `supplier` points here, and it uses the methods that it finds.

const ARMOUR := 1.0
const MAGAZINE := 3

var _health := 24.0
var _rounds := MAGAZINE


func get_health() -> float:
	return _health


func hurt(amount: float, _attacker: Node3D) -> void:
	_health -= maxf(amount - ARMOUR, 0)


func get_ammo() -> int:
	return _rounds


func reload() -> void:
	_rounds = MAGAZINE


func fire(origin: Vector3, direction: Vector3) -> void:
	_rounds -= 1
	var mob: CharacterBody3D = get_parent()
	var end := origin + direction * 30
	var ray := PhysicsRayQueryParameters3D.create(origin, end, 0b11, [mob.get_rid()])
	var hit := mob.get_world_3d().direct_space_state.intersect_ray(ray)
	get_tree().call_group("effects", "show_tracer", origin, hit.get("position", end))
	if hit and hit.collider.has_method("hurt"):
		hit.collider.hurt(7, mob)
