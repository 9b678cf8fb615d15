@abstract
extends Node
## What goals and tree tasks written in GDScript share. Extend [MobmindGoal] or [MobmindTask].

enum Status { RUNNING = 1, SUCCESS = 2, FAILURE = 3 }
enum { MOVE = 1, LOOK = 2, JUMP = 4, TARGET = 8, HANDS = 16 }

const _Mob := preload("../nodes/mob.gd")

## What it needs to itself while it runs.
@export_flags("Move", "Look", "Jump", "Target", "Hands") var channels := 0

## The Mob that this copy belongs to.
var mob: _Mob:
	get:
		# An array's cast checks no item, which lets in a Mob that is written in TypeScript.
		return (_mobmind_mob as Array[_Mob])[0]
	set(value):
		_mobmind_mob[0] = value
## What explain() says when a hook has just said no.
var reason := ""

var _mobmind_mob := [null]


## Returns false, and tells explain() why.
func decline(why: String) -> bool:
	reason = why
	return false


## Returns FAILURE, and tells explain() why.
func fail(why: String) -> Status:
	reason = why
	return Status.FAILURE
