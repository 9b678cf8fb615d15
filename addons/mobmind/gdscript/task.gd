@icon("../icons/task.tres")
@abstract
class_name MobmindTask
extends "behavior_node.gd"
## A leaf of a behaviour tree in GDScript.
##
## Define _tick, and any of _can_use, _can_continue, _start, _stop and _is_interruptible.
