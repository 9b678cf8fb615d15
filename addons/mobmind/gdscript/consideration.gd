@icon("../icons/ai_consideration.tres")
@abstract
class_name MobmindConsideration
extends Resource
## A consideration in GDScript. It goes wherever an AIConsideration does.
##
## Define _score, and return a bool or a float from 0 to 1.

const _MobmindMob := preload("../nodes/mob.gd")
const _Mobmind := preload("bridge.gd")

## Where it serves as a condition, the least score that passes.
@export_range(0, 1) var threshold := 0.5

## The Mob that this copy belongs to.
var mob: _MobmindMob:
	get:
		return _Mobmind.as_mob(mob_node)
## The same node with no script's type. Use this under a Mob that is written in TypeScript.
var mob_node: CharacterBody3D
## Set it in _score to tell explain() what it found.
var reason := ""
