extends RefCounted
## Numbers a map's regions or its links, and lists those that have come, gone or changed.

## Up to this many are all looked at on every scan.
const _FEW := 256

var _list: Callable
var _iteration_of: Callable
var _rids: Array[RID] = []
var _iterations := []
var _numbers: Dictionary[RID, int] = {}
var _by_number: Dictionary[int, RID] = {}
var _changed: Dictionary[int, bool] = {}
var _count := 0


func _init(list: Callable, iteration_of: Callable) -> void:
	_list = list
	_iteration_of = iteration_of


## Returns how many changes await `take`.
func scan(map: RID, is_thorough: bool) -> int:
	var rids: Array[RID] = _list.call(map)
	var is_same_list := rids == _rids
	if is_same_list and not is_thorough and rids.size() > _FEW:
		return _changed.size()
	var iterations := rids.map(_iteration_of)
	if is_same_list and iterations == _iterations:
		return _changed.size()
	# Most keep their places in the list, and need no lookup.
	var moved: Array[int] = []
	var before := {}
	var shared := mini(rids.size(), _rids.size())
	for index in maxi(rids.size(), _rids.size()):
		if index < shared and rids[index] == _rids[index] and iterations[index] == _iterations[index]:
			continue
		if index < rids.size():
			moved.push_back(index)
		if index < _rids.size():
			before[_rids[index]] = _iterations[index]
	for index in moved:
		var rid := rids[index]
		if rid not in _numbers:
			_numbers[rid] = _count
			_by_number[_count] = rid
			_count += 1
		if before.get(rid, -1) != iterations[index]:
			_changed[_numbers[rid]] = true
		before.erase(rid)
	for rid: RID in before:
		_changed[_numbers[rid]] = true
		_by_number.erase(_numbers[rid])
		_numbers.erase(rid)
	_rids = rids
	_iterations = iterations
	return _changed.size()


func take(most: int) -> Array[int]:
	var numbers: Array[int] = []
	numbers.assign(_changed.keys().slice(0, most))
	for number in numbers:
		_changed.erase(number)
	return numbers


## Invalid for one that has gone.
func rid_of(number: int) -> RID:
	return _by_number.get(number, RID())
