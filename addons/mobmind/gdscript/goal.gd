@icon("../icons/goal.tres")
@abstract
class_name MobmindGoal
extends "behavior_node.gd"
## A goal in GDScript. Put it under a GoalSelector, a TargetSelector or a task of a tree.
##
## Define any of _can_use, _can_continue, _start, _tick, _stop and _is_interruptible.

## A smaller number takes channels from a larger one.
@export_range(0, 20, 1, "or_greater") var priority := 5
