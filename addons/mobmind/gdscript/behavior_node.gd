@abstract
extends Node
## What goals and tree tasks written in GDScript share. Extend [MobmindGoal] or [MobmindTask].

enum Status { RUNNING = 1, SUCCESS = 2, FAILURE = 3 }
enum { MOVE = 1, LOOK = 2, JUMP = 4, TARGET = 8, HANDS = 16 }

## What it needs to itself while it runs.
@export_flags("Move", "Look", "Jump", "Target", "Hands") var channels := 0

## The Mob that this copy belongs to.
var mob: CharacterBody3D
## What explain() says when a hook has just said no.
var reason := ""


## Returns false, and tells explain() why.
func decline(why: String) -> bool:
	reason = why
	return false


## Returns FAILURE, and tells explain() why.
func fail(why: String) -> Status:
	reason = why
	return Status.FAILURE
