@icon("../icons/ai_consideration.tres")
@abstract
class_name MobmindConsideration
extends Resource
## A consideration in GDScript. It goes wherever an AIConsideration does.
##
## Define _score, and return a bool or a float from 0 to 1.

const _Mob := preload("../nodes/mob.gd")

## Where it serves as a condition, the least score that passes.
@export_range(0, 1) var threshold := 0.5

## The Mob that this copy belongs to.
var mob: _Mob:
	get:
		# An array's cast checks no item, which lets in a Mob that is written in TypeScript.
		return (_mobmind_mob as Array[_Mob])[0]
	set(value):
		_mobmind_mob[0] = value
## Set it in _score to tell explain() what it found.
var reason := ""

var _mobmind_mob := [null]
