extends SceneTree
## The eleven-node tree in Beehave or LimboAI. Their classes are reached by name, as either may be absent.

const Measure := preload("measure.gd")
const BEEHAVE := "res://addons/beehave/nodes/"


class Actor:
	extends Node
	var need := 0
	var chosen := -1


var _options := Measure.options()
var _leaves := {}


func _initialize() -> void:
	await process_frame
	var is_limbo: bool = _options.kind == "limboai"
	if is_limbo and not ClassDB.class_exists("BTSequence"):
		Measure.report({"absent": true})
		return quit()
	var shared: Resource = _limbo_tree() if is_limbo else null
	var memory := Measure.memory()
	var started := Time.get_ticks_usec()
	var actors: Array[Actor] = []
	var trees := []
	for index in int(_options.count):
		var actor := Actor.new()
		root.add_child(actor)
		actors.append(actor)
		trees.append(shared.instantiate(actor, ClassDB.instantiate("Blackboard"), actor, actor) if is_limbo else _beehave_tree(actor))
	var result := {"spawnMs": (Time.get_ticks_usec() - started) / 1e3, "samples": [], "choices": 0}
	for round in int(_options.steps):
		for index in actors.size():
			actors[index].need = (index + round) % 4
		var at := Time.get_ticks_usec()
		if is_limbo:
			for tree in trees:
				tree.update(0.05)
		else:
			for tree in trees:
				tree.tick()
		result.samples.append((Time.get_ticks_usec() - at) / 1e3)
		for actor in actors:
			result.choices = (result.choices * 31 + actor.chosen + 1) % 1000003
	result.megabytes = Measure.memory() - memory
	Measure.report(result)
	quit()


func _leaf(source: String, branch: int) -> Object:
	if source not in _leaves:
		_leaves[source] = GDScript.new()
		_leaves[source].source_code = source
		_leaves[source].reload()
	var leaf: Object = _leaves[source].new()
	leaf.branch = branch
	return leaf


func _limbo_tree() -> Resource:
	const HEAD := "\n@export var branch := 0\nfunc _tick(_delta: float) -> Status:\n\t"
	var selector: Resource = ClassDB.instantiate("BTSelector")
	for branch in 4:
		var parent: Resource = ClassDB.instantiate("BTSequence") if branch < 3 else selector
		if branch < 3:
			selector.add_child(parent)
			parent.add_child(_leaf("extends BTCondition" + HEAD + "return SUCCESS if agent.need == branch else FAILURE", branch))
		parent.add_child(_leaf("extends BTAction" + HEAD + "agent.chosen = branch\n\treturn SUCCESS", branch))
	var tree: Resource = ClassDB.instantiate("BehaviorTree")
	tree.set_root_task(selector)
	return tree


func _beehave_tree(actor: Node) -> Node:
	const HEAD := "\nvar branch := 0\nfunc tick(actor: Node, _blackboard) -> int:\n\t"
	var selector: Node = load(BEEHAVE + "composites/selector.gd").new()
	for branch in 4:
		var parent: Node = load(BEEHAVE + "composites/sequence.gd").new() if branch < 3 else selector
		if branch < 3:
			selector.add_child(parent)
			parent.add_child(_leaf("extends ConditionLeaf" + HEAD + "return SUCCESS if actor.need == branch else FAILURE", branch))
		parent.add_child(_leaf("extends ActionLeaf" + HEAD + "actor.chosen = branch\n\treturn SUCCESS", branch))
	var tree: Node = load(BEEHAVE + "beehave_tree.gd").new()
	tree.add_child(selector)
	actor.add_child(tree)
	tree.set_physics_process(false)
	return tree
