@abstract
extends RefCounted
## What the 2D and 3D body drivers share: the rows in which the runtime sends work for many bodies at once.

const ON_FLOOR := 1
const ON_WALL := 2

enum Way { BLOCKED, OPEN, TESTED }

## In m/s.
const _PACE_TOLERANCE := 0.5
## A slot, a position or a motion, a level velocity and a yaw.
const _ROW := 7

var _results: PackedFloat64Array
var _refused := PackedInt32Array()


func _init(results: PackedFloat64Array) -> void:
	_results = results


## Whether the game has changed the body since the runtime last saw or left it.
@abstract func is_disturbed(slot: int) -> bool


## Whether a walk is over level ground with nothing near.
@abstract func _is_open(slot: int, x: float, z: float) -> bool


## Returns how many of the rows' bodies are.
func find_disturbed(rows: PackedByteArray, count: int) -> int:
	var values := _take(rows, count)
	for at in range(0, values.size(), _ROW):
		var slot := int(values[at])
		if is_disturbed(slot):
			_refused.append(slot)
	return _refused.size()


## Returns how many of the walks are not open, or are of bodies that the game has changed.
func test_walks(rows: PackedByteArray, count: int) -> int:
	var values := _take(rows, count)
	for at in range(0, values.size(), _ROW):
		var slot := int(values[at])
		if is_disturbed(slot) or not _is_open(slot, values[at + 1], values[at + 3]):
			_refused.append(slot)
	return _refused.size()


func refused_slot(index: int) -> int:
	return _refused[index]


## Starts on new rows, of which none has been refused yet.
func _take(rows: PackedByteArray, count: int) -> PackedFloat64Array:
	_refused.clear()
	return rows.slice(0, count * _ROW * 8).to_float64_array()
